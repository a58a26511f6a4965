// The grid as the reader sees it: what the server last said, and over that the edits that it has not yet acknowledged.
// Those wait in the browser's storage, so they survive a reload, a lapsed login and a stopped server.
import { Drawer } from "../lib/drawer.ts";
import { drafts } from "../lib/editors.js";
import { post } from "../lib/http.js";
import { applied, composed, inverse, newKey } from "./patches.js";

const PAUSE_MS = 400;
const RETRY_MS = 3000;
const TIMEOUT_MS = 60_000;

const drawer = new Drawer("unsent-cells");

export class Store {
  /** saved, saving, offline, signed-out or refused */
  state = "saved";
  reason = "";
  stored = true;
  undone = [];
  done = [];
  #queue = [];
  #inFlight = null;
  #sending = null;
  #timer;

  constructor(url, answer, onChange) {
    Object.assign(this, { url, answer, onChange });
    const prefix = `${url}:`;
    this.key = prefix + newKey(); // Two tabs never write over each other's edits.
    this.#adopt(prefix);
    this.#layOver();
    drafts.set(url, this);
  }

  get dirty() {
    return this.#queue.length > 0;
  }

  /** Edits with the same `gesture`, such as the keystrokes in one cell, are undone together. */
  edit(patch, gesture = null) {
    const back = inverse(this.document, patch);
    const last = this.done.at(-1);
    if (gesture && last?.gesture === gesture) last.patches.unshift(back);
    else this.done.push({ gesture, patches: [back] });
    this.undone = [];
    this.#enqueue([patch]);
  }

  undo() {
    this.#travel(this.done, this.undone);
  }

  redo() {
    this.#travel(this.undone, this.done);
  }

  /** Resolves once everything is sent, or sending has failed. */
  send() {
    clearTimeout(this.#timer);
    return (this.#sending ??= this.#drain().finally(() => (this.#sending = null)));
  }

  /** Has the server change the whole grid. Resolves to the reason why not, if it did not. */
  async reshape(url, fields) {
    await this.send();
    if (this.dirty) return "Your last edits are not saved yet, so this was not done.";
    const before = this.document;
    const { state, reason, answer } = await request(url, fields);
    if (!answer) return reason ?? (state === "offline" ? "The server does not answer." : "You are logged out.");
    const gone = (part) => Object.fromEntries(Object.keys(answer.document[part]).map((id) => [id, null]));
    this.done.push({ patches: [{ rows: gone("rows"), columns: gone("columns") }, before] });
    this.undone = [];
    this.#accept(answer);
  }

  discard() {
    [this.#queue, this.done, this.undone] = [[], [], []];
    this.#accept(this.answer);
  }

  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    let document = this.document;
    const patches = step.patches.map((patch) => {
      const back = inverse(document, patch);
      document = applied(document, patch);
      return back;
    });
    to.push({ patches: patches.reverse() });
    this.#enqueue(step.patches);
  }

  #enqueue(patches) {
    for (const patch of patches) {
      const tail = this.#queue.at(-1);
      const both = tail && tail !== this.#inFlight && composed(tail, patch);
      if (both) this.#queue.splice(-1, 1, both);
      else this.#queue.push(patch);
      this.document = applied(this.document, patch);
    }
    if (this.state === "saved" || this.state === "refused") this.state = "saving";
    this.#keep();
    this.#later(PAUSE_MS);
    this.onChange();
  }

  async #drain() {
    while (this.dirty) {
      this.#inFlight = this.#queue[0];
      const fields = { patch: JSON.stringify(this.#inFlight), version: this.answer.version };
      const { state, reason, answer } = await request(this.url, fields);
      this.#inFlight = null;
      if (!answer) {
        Object.assign(this, { state, reason });
        if (state !== "refused") this.#later(RETRY_MS);
        return this.onChange();
      }
      this.#queue.shift();
      this.#accept(answer);
    }
  }

  #accept(answer) {
    this.answer = answer;
    this.state = this.dirty ? "saving" : "saved";
    this.#layOver();
    this.#keep();
    this.onChange();
    document.body.dispatchEvent(new Event("grid:saved"));
  }

  #layOver() {
    this.document = this.#queue.reduce(applied, this.answer.document);
  }

  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  #keep() {
    const entry = { patches: this.#queue, version: this.answer.version, at: Date.now() };
    if (this.dirty) this.stored = drawer.put(this.key, entry);
    else drawer.remove(this.key);
  }

  /** Takes over what earlier pages left unsent. Their version goes along, so the server keeps what they overwrite. */
  #adopt(prefix) {
    const found = drawer.entries(prefix);
    const left = [...found.values()].sort((a, b) => a.at - b.at);
    if (!left.length) return;
    this.#queue = left.flatMap((entry) => entry.patches);
    this.answer.version = Math.min(...left.map((entry) => entry.version));
    this.state = "saving";
    this.#later(0);
    this.#keep();
    if (this.stored) for (const key of found.keys()) drawer.remove(key);
  }
}

async function request(url, fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  try {
    const response = await post(url, form, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { status } = response;
    if (response.ok) return { answer: await response.json() };
    if (status === 401) return { state: "signed-out" };
    if (status >= 500 || status === 429) return { state: "offline" };
    const reasons = { 403: "You may no longer change this table.", 404: "This table is no longer there." };
    return { state: "refused", reason: status === 422 ? await response.text() : (reasons[status] ?? "That is too large for the server.") };
  } catch {
    return { state: "offline" };
  }
}
