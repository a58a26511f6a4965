// The sandboxed frame only starts the worker, which inherits its policy and has no document to navigate or submit.
addEventListener("message", ({ source, data: { script, files }, ports }) => {
  if (source !== parent) return;
  // From an opaque origin, Chromium starts a module worker by a data: address but not by a blob: one.
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" });
  worker.onerror = (event) => {
    event.preventDefault();
    if (!event.message) parent.postMessage("unstarted", "*"); // One with a message is a cell's own stray error.
  };
  worker.postMessage(files, [...ports, ...Object.values(files)]);
});
