// The cells of one text: what is running, and what each has put out. It outlives the elements that show it.
import { flushEditors } from "../lib/editors.js";
import { post } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { Kernel, type Output } from "./kernel.ts";

/** The other texts of a plan may use what the cells of this one define. */
const PLANS_CODE = "plan.code";

/** A run that is under way, or whose output the server does not have. It stands in for the saved output. */
export interface Run {
  /** The text's cells when it began, and which of them this is. */
  codes: string[];
  index: number;
  state: "waiting" | "running" | "saving" | "unsent" | "over";
  remark?: string;
  output?: Output;
  /** Whether it used what the plan's code defines. */
  borrowed?: boolean;
  /** The output's charts, as the server drew them. */
  drawn?: string;
}

interface Saved {
  code: string;
  html: string;
}

export const isUnderWay = (run?: Run) => run?.state === "waiting" || run?.state === "running";

/** Where cell `index` of `now` stood in `then`: in its place, unless cells have come or gone. */
function placeAmong(then: string[], now: string[], index: number): number {
  return then.length === now.length ? index : then.indexOf(now[index] ?? "");
}

/** Fires `change`, at most once a frame, when there is something new to show. */
export class Notebook extends EventTarget {
  readonly kernel: Kernel;
  /** Whether the reader may save outputs. */
  mine = false;
  /** Its cells as they stand. */
  codes: string[] = [];
  #name: string;
  #base?: Notebook;
  #saved: Saved[] = [];
  #runs: Run[] = [];
  #saving = Promise.resolve();
  #due = false;

  constructor(name: string, kernel: Kernel, base?: Notebook) {
    super();
    [this.#name, this.kernel, this.#base] = [name, kernel, base];
    kernel.addEventListener("change", () => this.#changed());
    addEventListener("online", () => {
      for (const run of this.#runs) if (run.state === "unsent") this.#save(run);
    });
  }

  /** Takes note of the outputs that the server has sent, one for each cell. */
  remember(saved: Saved[]): void {
    this.#saved = saved;
    this.#changed();
  }

  savedFor(codes: string[], index: number): string {
    const then = this.#saved.map(({ code }) => code);
    return this.#saved[placeAmong(then, codes, index)]?.html ?? "";
  }

  runOf(codes: string[], index: number): Run | undefined {
    return this.#runs.findLast((run) => run.index === placeAmong(run.codes, codes, index));
  }

  /** Resolves, once the output is saved, to whether the cell ended well. */
  async run(codes: string[], target: number): Promise<boolean> {
    if (!codes[target]?.trim()) return true;
    if (isUnderWay(this.runOf(codes, target))) return false;
    const asked = this.#begin(codes, target);
    let current = asked as Run | undefined;
    let lastEndedWell = false;
    const interruption = await this.kernel.run({
      text: this.#name,
      base: this.#base?.codes ?? [],
      codes,
      target,
      onStart: (index, output) => {
        if (index < 0) {
          [asked.remark, current] = ["Running the cells under Code first…", undefined];
          return;
        }
        asked.remark = index === target ? "" : `Running cell ${index + 1} first…`;
        current = Object.assign(index === target ? asked : this.#begin(codes, index), { state: "running", output });
      },
      onEnd: (well, borrowed) => {
        lastEndedWell = well;
        if (!current) return;
        current.borrowed = borrowed;
        if (this.mine) this.#save(current);
        else this.#showUnsaved(current, "over", "Ran in your browser. The author’s output is unchanged.");
      },
    });
    if (asked.output) return this.#saving.then(() => lastEndedWell);
    asked.state = "over";
    const needed = current ? `cell ${current.index + 1}` : "a cell under Code";
    asked.remark = interruption || `Not run, because it needs ${needed}, which failed.`;
    this.#changed();
    return false;
  }

  /** In order, until one fails. */
  async runAll(codes: string[]): Promise<void> {
    for (const index of codes.keys()) if (!(await this.run(codes, index))) return;
  }

  #begin(codes: string[], index: number): Run {
    const earlier = this.runOf(codes, index);
    if (!isUnderWay(earlier)) this.#drop(earlier);
    const run: Run = { codes, index, state: "waiting" };
    this.#runs.push(run);
    this.#changed();
    return run;
  }

  #drop(run?: Run): void {
    this.#runs = this.#runs.filter((each) => each !== run);
  }

  #save(run: Run): void {
    Object.assign(run, { state: "saving", remark: "" });
    this.#saving = this.#saving.then(() => this.#send(run));
  }

  async #send(run: Run): Promise<void> {
    await flushEditors();
    const base = run.borrowed ? PLANS_CODE : "";
    const fields = { index: run.index, code: run.codes[run.index], output: JSON.stringify(run.output), base };
    const response = await post(`/scopes/${this.#name.replace("/", "/cells/")}/`, fields).catch(() => null);
    const answer = response?.ok && (await response.json().catch(() => null));
    if (answer) this.remember(answer.cells);
    if (answer?.replaced) return this.#drop(run);
    if (answer) return this.#showUnsaved(run, "over", "The output from when it worked stays saved.");
    if (response?.status === 422) toast(await response.text(), { error: true });
    this.#showUnsaved(
      run,
      "unsent",
      navigator.onLine ? "Not saved. Run it again to save it." : "Saved when you are online.",
    );
  }

  /** The server draws from the numbers, so no markup of a cell's making enters the page. */
  async #showUnsaved(run: Run, state: Run["state"], remark: string): Promise<void> {
    Object.assign(run, { state, remark });
    this.#changed();
    if (!run.output?.charts.length) return;
    const response = await post("/cells/chart/", { output: JSON.stringify(run.output) }).catch(() => null);
    run.drawn = response?.ok ? await response.text() : "<p>The server did not draw the chart.</p>";
    this.#changed();
  }

  #changed(): void {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.dispatchEvent(new Event("change"));
    });
  }
}

// Each reading or note has a Python of its own, so that what one does to it cannot reach another.
const kernels = new Map<string, Kernel>();
const notebooks = new Map<string, Notebook>();

/** `name` is "SCOPE/SLOT". */
export function notebookOf(name: string): Notebook {
  const [scope = "", slot = ""] = name.split("/");
  const base =
    /^(plan|experiment)\./.test(slot) && slot !== PLANS_CODE ? notebookOf(`${scope}/${PLANS_CODE}`) : undefined;
  const kernel = kernels.get(scope) ?? new Kernel();
  const notebook = notebooks.get(name) ?? new Notebook(name, kernel, base);
  kernels.set(scope, kernel);
  notebooks.set(name, notebook);
  return notebook;
}
