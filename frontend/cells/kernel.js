// One Python, in its sandbox. The code may be a teammate's, so nothing that comes back from there is trusted.

const BUILT = new URL(".", document.querySelector('script[src*="built/main"]').src);
const SANDBOX = "/cells/sandbox/";
const CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const KINDS = ["stdout", "stderr", "result", "error"];
const MOST_CHARACTERS = 24_500; // The runner cuts off sooner. Only code that got round it reaches this.

async function download(name) {
  const response = await fetch(new URL(name, BUILT)).catch(() => null);
  if (!response?.ok) throw new Error("The server did not send it. Try again.");
  return response;
}

async function downloadPython() {
  const entry = async (name) => [name, await (await download(`pyodide/${name}`)).arrayBuffer()];
  const packages = async () => {
    const lock = await (await download("pyodide/pyodide-lock.json")).json();
    return Promise.all(Object.values(lock.packages).map(({ file_name }) => entry(file_name)));
  };
  const script = async () => (await download("cell-worker.js")).text();
  const [source, ...entries] = await Promise.all([script(), Promise.all(CORE.map(entry)), packages()]);
  return { script: source, files: Object.fromEntries(entries.flat()) };
}

/** Add a piece to an output, joined to the last one where they are of one kind. */
function append({ pieces }, kind, text) {
  if (pieces.at(-1)?.kind === kind) pieces.at(-1).text += text;
  else pieces.push({ kind, text });
}

/** Runs cells one after another. Fires `change` when it starts and when it is shut down. */
export class Kernel extends EventTarget {
  #frame;
  #port;
  #queue = [];
  #room;

  get alive() {
    return Boolean(this.#frame);
  }

  /**
   * Queue a job, {text, number, code, onChange}. It is given a `state` (waiting, starting, running) and an `output`
   * that grows. Resolves to whether the cell ended well.
   */
  run(job) {
    return new Promise((finish) => {
      this.#queue.push(Object.assign(job, { state: "waiting", finish }));
      if (this.#queue.length === 1) this.#next();
    });
  }

  /** Busy WebAssembly cannot be interrupted from outside, so Python goes as a whole, with its variables. */
  shutDown(why = "Stopped. Python starts afresh with the next run, without its variables.") {
    this.#port?.close();
    this.#frame?.remove();
    this.#frame = this.#port = null;
    const jobs = this.#queue.splice(0);
    if (jobs[0]?.output) append(jobs[0].output, "error", why);
    else if (jobs[0]) jobs[0].remark = why;
    for (const job of jobs) job.finish(false);
    this.dispatchEvent(new Event("change"));
  }

  async #start() {
    const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", src: SANDBOX, hidden: true });
    const { port1, port2 } = new MessageChannel();
    this.#frame = frame;
    this.#port = port1;
    port1.onmessage = ({ data }) => this.#receive(data ?? {});
    const fail = (reason) => this.#frame === frame && this.shutDown(`Python could not start. ${reason}`);
    addEventListener("message", ({ source }) => source === frame.contentWindow && fail("This browser does not allow it."));
    const loaded = new Promise((resolve) => (frame.onload = resolve));
    document.body.append(frame);
    this.dispatchEvent(new Event("change"));
    try {
      const [python] = await Promise.all([downloadPython(), loaded]);
      frame.contentWindow?.postMessage(python, "*", [port2, ...Object.values(python.files)]);
    } catch (error) {
      fail(error.message);
    }
  }

  #next() {
    const [job] = this.#queue;
    if (!job) return;
    if (!this.alive) {
      job.state = "starting";
      this.#start();
    }
    this.#port.postMessage({ text: job.text, number: job.number, code: job.code });
    job.onChange();
  }

  #receive({ started, piece, ending, failure }) {
    const [job] = this.#queue;
    if (!job) return;
    if (failure) return this.shutDown(`Python has failed, and starts afresh with the next run. ${String(failure).slice(0, 300)}`);
    if (!job.output) {
      if (!started) return;
      Object.assign(job, { state: "running", output: { pieces: [], chart: null } });
      this.#room = MOST_CHARACTERS;
    } else if (ending) {
      job.output.chart = ending.chart ?? null;
      this.#queue.shift().finish(ending.ok === true);
      return this.#next();
    } else if (KINDS.includes(piece?.kind) && typeof piece.text === "string") {
      const text = piece.text.toWellFormed();
      this.#room -= [...text].length;
      if (this.#room < 0) return this.shutDown("Stopped: too much output.");
      append(job.output, piece.kind, text);
    }
    job.onChange();
  }
}
