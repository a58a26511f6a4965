// The cells of one text. The editor replaces their elements at each save, so what is under way is kept here.
import { flushEditors } from "../lib/editors.js";
import { post } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { codeOf, show } from "./display.js";

export class Notebook {
  /** The element that holds the cells now. */
  text;
  #kernel;
  #name;
  #due = false;
  #saving = Promise.resolve();
  // By the cell's index: jobs under way, and finished ones whose output the server does not have.
  #jobs = new Map();

  constructor(name, kernel) {
    this.#name = name;
    this.#kernel = kernel;
    kernel.addEventListener("change", () => this.#showSoon());
  }

  get #cells() {
    return [...this.text.querySelectorAll(".cell")];
  }

  /** Run one cell, or all of them in order until one fails. */
  async run(cell) {
    const only = cell && this.#cells.indexOf(cell);
    await flushEditors();
    for (const [index, code] of this.#cells.map(codeOf).entries()) {
      if (cell && index !== only) continue;
      if (this.#jobs.get(index)?.state || !(await this.#runOne(index, code))) return;
    }
  }

  shutDown() {
    this.#kernel.shutDown();
  }

  show() {
    this.#cells.forEach((cell, index) => {
      const job = this.#jobs.get(index);
      show(cell, job?.state || job?.code === codeOf(cell) ? job : {}, this.#kernel.alive);
    });
  }

  async #runOne(index, code) {
    const url = this.#cells[index]?.dataset.save;
    const job = { text: this.#name, number: index + 1, code, onChange: () => this.#showSoon() };
    this.#jobs.set(index, job);
    const running = this.#kernel.run(job);
    this.show();
    const endedWell = await running;
    job.state = "";
    if (job.output) job.remark = url ? "Saving…" : "Ran in your browser. The author’s output is unchanged.";
    if (job.output && url) this.#saving = this.#saving.then(() => this.#save(url, index, job));
    this.show();
    return endedWell;
  }

  async #save(url, index, job) {
    const response = await post(url, { index, code: job.code, output: JSON.stringify(job.output) }).catch(() => null);
    const answer = response?.ok && (await response.json().catch(() => null));
    job.remark = "Not saved. Run it again to save it.";
    if (answer) {
      this.#cells.forEach((cell, place) => {
        const saved = answer.cells[place];
        if (saved?.code === codeOf(cell)) cell.querySelector(".cell-saved").innerHTML = saved.html;
      });
      if (this.#jobs.get(index) === job) this.#jobs.delete(index);
    } else if (response?.headers.get("Content-Type")?.startsWith("text/plain")) {
      toast(await response.text(), { error: true });
    }
    this.show();
  }

  /** A cell that prints thousands of times is drawn once a frame. */
  #showSoon() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.show();
    });
  }
}
