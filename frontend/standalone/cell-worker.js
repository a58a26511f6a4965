// Python, in a worker of the sandboxed frame. It can reach no server, so the page hands it every file that it needs.
import runner from "../cells/runner.py";

const NOWHERE = "https://pyodide.invalid/";
const TYPES = { wasm: "application/wasm", mjs: "text/javascript" };

async function start(files) {
  const file = (name) => new Blob([files[name]], { type: TYPES[name.split(".").at(-1)] });
  const load = (name) => import(URL.createObjectURL(file(name)));
  // This is for Pyodide's loader, and is no guard: the frame's policy is what shuts the network.
  const { fetch } = self;
  self.fetch = async (url, options) => {
    const name = String(url).slice(NOWHERE.length);
    return String(url).startsWith(NOWHERE) && name in files ? new Response(file(name)) : fetch(url, options);
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const python = await loadPyodide({ indexURL: NOWHERE, createPyodideModule, packages: ["numpy"], stdin: () => null });
  self.fetch = fetch;
  const globals = python.toPy({});
  python.runPython(runner, { globals, filename: "<runner>" });
  return globals.get("run");
}

self.onmessage = ({ data: files, ports: [page] }) => {
  self.onmessage = null;
  const starting = start(files);
  page.onmessage = async ({ data: { text, number, code } }) => {
    try {
      const run = await starting;
      page.postMessage({ started: true });
      const ending = run(text, number, code, (kind, words) => page.postMessage({ piece: { kind, text: words } }));
      page.postMessage({ ending: JSON.parse(ending) });
    } catch (error) {
      page.postMessage({ failure: String(error?.message ?? error) });
    }
  };
};
