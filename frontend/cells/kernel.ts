// One Python, in its sandbox. The code may be a teammate's, so nothing that comes back from there is trusted.

const SANDBOX = "/cells/sandbox/";
const CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const KINDS = ["stdout", "stderr", "result", "error"];
const MOST_CHARACTERS = 24_500; // The runner cuts off sooner. Only code that got round it reaches this.

export interface Output {
  pieces: { kind: string; text: string }[];
  charts: unknown[];
}

/** To run the cell `target` of a text. Python first runs those above it that it needs, and reports on each. */
export interface Job {
  text: string;
  /** The cells of the text that it may borrow from. They are numbered below 0. */
  base: string[];
  codes: string[];
  target: number;
  /** `output` grows while the cell runs. */
  onStart(index: number, output: Output): void;
  onEnd(well: boolean, borrowed: boolean): void;
}

interface Message {
  started?: unknown;
  piece?: { kind?: string; text?: unknown };
  ended?: { well?: unknown; borrowed?: unknown; charts?: unknown };
  finished?: unknown;
  failure?: unknown;
}

async function download(name: string): Promise<Response> {
  const main = document.querySelector('script[src*="built/main"]') as HTMLScriptElement;
  const response = await fetch(new URL(name, main.src)).catch(() => null);
  if (!response?.ok) throw new Error("The server did not send it. Try again.");
  return response;
}

async function downloadPython() {
  const entry = async (name: string) => [name, await (await download(`pyodide/${name}`)).arrayBuffer()] as const;
  const packages = async () => {
    const lock = await (await download("pyodide/pyodide-lock.json")).json();
    return Promise.all(Object.values<{ file_name: string }>(lock.packages).map(({ file_name }) => entry(file_name)));
  };
  const script = async () => (await download("cell-worker.js")).text();
  const [source, ...entries] = await Promise.all([script(), Promise.all(CORE.map(entry)), packages()]);
  return { script: source, files: Object.fromEntries(entries.flat()) };
}

/** Adds a piece to an output, joined to the last one where they are of one kind. */
function append({ pieces }: Output, kind: string, text: string): void {
  const last = pieces.at(-1);
  if (last?.kind === kind) last.text += text;
  else pieces.push({ kind, text });
}

/** Does one job after another. Fires `change` whenever there is something new to show. */
export class Kernel extends EventTarget {
  state: "off" | "starting" | "ready" = "off";
  #frame?: HTMLIFrameElement;
  #port?: MessagePort;
  #queue: (Job & { finish(interruption: string): void })[] = [];
  /** Of the cell that is running. */
  #output?: Output;
  #room = 0;

  /** Resolves to why the job was cut short, or to nothing. */
  run(job: Job): Promise<string> {
    return new Promise((finish) => {
      if (this.#queue.push({ ...job, finish }) === 1) this.#next();
    });
  }

  /** Busy WebAssembly cannot be interrupted from outside, so Python goes as a whole, with its variables. */
  shutDown(why = "Stopped."): void {
    this.#port?.close();
    this.#frame?.remove();
    this.#frame = this.#port = undefined;
    this.state = "off";
    if (this.#output) {
      append(this.#output, "error", why);
      this.#endCell(false);
    }
    for (const job of this.#queue.splice(0)) job.finish(why);
    this.dispatchEvent(new Event("change"));
  }

  async #start(): Promise<void> {
    const frame = Object.assign(document.createElement("iframe"), { src: SANDBOX, hidden: true });
    frame.sandbox.add("allow-scripts");
    const { port1, port2 } = new MessageChannel();
    [this.#frame, this.#port, this.state] = [frame, port1, "starting"];
    port1.onmessage = ({ data }) => {
      this.#receive(data ?? {});
      this.dispatchEvent(new Event("change"));
    };
    const fail = (reason: string) => this.#frame === frame && this.shutDown(`Python could not start. ${reason}`);
    addEventListener("message", ({ source }) => source === frame.contentWindow && fail("This browser forbids it."));
    const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
    document.body.append(frame);
    try {
      const [python] = await Promise.all([downloadPython(), loaded]);
      frame.contentWindow?.postMessage(python, "*", [port2, ...Object.values(python.files)]);
    } catch (error) {
      fail((error as Error).message);
    }
  }

  #next(): void {
    const [job] = this.#queue;
    if (!job) return;
    if (this.state === "off") this.#start();
    this.#port?.postMessage({ text: job.text, base: job.base, codes: job.codes, target: job.target });
  }

  #endCell(well: boolean, borrowed = false): void {
    this.#output = undefined;
    this.#queue[0]?.onEnd(well, borrowed);
  }

  #receive({ started, piece, ended, finished, failure }: Message): void {
    const [job] = this.#queue;
    if (!job) return;
    if (failure) {
      this.shutDown(`Python has failed, and starts afresh with the next run. ${String(failure).slice(0, 300)}`);
    } else if (this.#output && ended) {
      this.#output.charts = Array.isArray(ended.charts) ? ended.charts : [];
      this.#endCell(ended.well === true, ended.borrowed === true);
    } else if (this.#output) {
      if (!piece?.kind || !KINDS.includes(piece.kind) || typeof piece.text !== "string") return;
      const text = piece.text.replace(/\p{Surrogate}/gu, "\ufffd");
      this.#room -= [...text].length;
      if (this.#room < 0) this.shutDown("Stopped: too much output.");
      else append(this.#output, piece.kind, text);
    } else if (typeof started === "number" && started <= job.target && Number.isInteger(started)) {
      [this.#output, this.#room, this.state] = [{ pieces: [], charts: [] }, MOST_CHARACTERS, "ready"];
      job.onStart(started, this.#output);
    } else if (finished) {
      this.#queue.shift()?.finish("");
      this.#next();
    }
  }
}
