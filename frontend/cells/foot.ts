// What stands under a cell's code, at rest and in the editor: its buttons and its output.
import { isUnderWay, type Notebook, type Run } from "./notebook.ts";

const RUN_KEYS = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘ Enter" : "Ctrl+Enter";

/** The code of each of the text's cells as it stands, and which of them this is. */
export type Place = () => { codes: string[]; index: number };

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

export function button(words: string, className: string, act: () => void): HTMLButtonElement {
  const made = Object.assign(make("button", `quiet small ${className}`, words), { type: "button" });
  made.addEventListener("mousedown", (event) => event.preventDefault()); // Whoever is writing keeps the caret.
  made.addEventListener("click", act);
  return made;
}

export class Foot {
  readonly element: HTMLElement;
  #notebook: Notebook;
  #place: Place;
  #buttons;
  #status = Object.assign(make("span", "cell-status"), { role: "status" });
  #live = make("div", "cell-output cell-live");
  #saved: HTMLElement;
  #savedHtml: string;
  #progress: unknown[] = [];

  /** `element` is the one that the server made, if it did. */
  constructor(notebook: Notebook, place: Place, element = make("div", "cell-foot")) {
    [this.#notebook, this.#place, this.element] = [notebook, place, element];
    const shutDown = () => {
      if (this.element.contains(document.activeElement)) this.#buttons.run.focus();
      notebook.kernel.shutDown();
    };
    this.#buttons = {
      run: button("Run", "cell-run", () => notebook.run(place().codes, place().index)),
      all: button("Run all", "", () => notebook.runAll(place().codes)),
      restart: Object.assign(button("Restart", "", shutDown), { title: "Forget all variables" }),
      stop: button("Stop", "danger", shutDown),
    };
    this.#buttons.run.dataset.keys = RUN_KEYS;
    const bar = make("div", "cell-bar");
    bar.append(...Object.values(this.#buttons), this.#status);
    this.#saved = element.querySelector(".cell-saved") ?? make("div", "cell-output cell-saved");
    this.#savedHtml = this.#saved.innerHTML;
    element.replaceChildren(bar, this.#live, this.#saved);
    const follow = () => (element.isConnected ? this.show() : notebook.removeEventListener("change", follow));
    notebook.addEventListener("change", follow);
    this.show();
  }

  show(): void {
    const { codes, index } = this.#place();
    const run = this.#notebook.runOf(codes, index);
    const busy = isUnderWay(run);
    const words = run ? this.#statusOf(run, codes[index]) : "";
    if (this.#status.textContent !== words) this.#status.textContent = words;
    Object.assign(this.#buttons.run, { ariaLabel: `Run cell ${index + 1}`, ariaDisabled: String(busy) });
    this.#buttons.all.hidden = index > 0 || codes.length < 2;
    this.#buttons.restart.hidden = index > 0 || busy || this.#notebook.kernel.state === "off";
    this.#buttons.stop.hidden = !busy;

    const html = this.#notebook.savedFor(codes, index);
    if (html !== this.#savedHtml) this.#saved.innerHTML = this.#savedHtml = html;
    // The old output stays until there is a new one, so that the page does not jump with each run.
    const pending = busy || run?.state === "saving";
    this.#saved.hidden = Boolean(pending ? run?.output?.pieces.length : run?.output);
    this.#saved.classList.toggle("is-pending", pending);
    this.#showLive(run);
  }

  #statusOf({ state, remark, codes, index, output }: Run, code?: string): string {
    if (state === "running") return "Running…";
    if (state === "waiting")
      return remark || (this.#notebook.kernel.state === "ready" ? "Waiting…" : "Starting Python…");
    if (state === "over" && codes[index] !== code) return output ? "The code has changed since this ran." : "";
    return remark ?? "";
  }

  #showLive(run?: Run): void {
    const pieces = run?.output?.pieces ?? [];
    const progress = [run, pieces.length, pieces.at(-1)?.text.length, run?.drawn];
    if (progress.every((value, at) => value === this.#progress[at])) return;
    this.#progress = progress;
    const printed = Object.assign(make("pre", ""), { tabIndex: 0 });
    printed.append(...pieces.map(({ kind, text }) => make("samp", kind, text)));
    this.#live.innerHTML = run?.drawn ?? "";
    if (pieces.length) this.#live.prepend(printed);
  }
}
