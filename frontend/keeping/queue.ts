// Changes on their way to the server, oldest first. It knows nothing of the page.
import type { Drawer } from "../lib/drawer.ts";
import type { Fields } from "./controls.ts";

export interface Change {
  /** Names the value that is set. A later change with the same key takes this one's place. */
  key: string;
  url: string;
  fields: Fields;
  library: string;
  at: number;
}

export type State = "saved" | "saving" | "offline" | "failing" | "signed-out";

export interface Answer {
  outcome: Exclude<State, "saving"> | "refused";
  reason?: string;
  /** Those that the server announced with it, by name. */
  events?: Record<string, unknown>;
}

export interface Surroundings {
  drawer: Pick<Drawer<Change>, "put" | "remove" | "entries">;
  deliver(change: Change): Promise<Answer>;
  refused(change: Change, reason: string): void;
  changed(): void;
  /** Runs the work while no other tab is sending. */
  inTurn(work: () => Promise<void>): Promise<unknown>;
}

const RETRY_MS = [1000, 2000, 4000, 8000];

export class Queue {
  state: State = "saved";
  reason = "";
  readonly #around: Surroundings;
  readonly #unstored = new Map<string, Change>();
  /** Keys of fields that are still being typed in. */
  readonly #unfinished = new Set<string>();
  #failures = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #sending: Promise<unknown> | undefined;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** Those of all the account's tabs. */
  get changes(): Change[] {
    const all = new Map([...this.#around.drawer.entries(), ...this.#unstored]);
    return [...all.values()].sort((a, b) => a.at - b.at);
  }

  get dirty(): boolean {
    return this.changes.length > 0;
  }

  get stored(): boolean {
    return this.#unstored.size === 0;
  }

  /** An unfinished change is kept, but this page does not send it until `finish`. */
  add(change: Omit<Change, "at">, { unfinished = false } = {}): void {
    const { key } = change;
    const dated = { ...change, at: Math.max(Date.now(), (this.changes.at(-1)?.at ?? 0) + 1) };
    this.#forget(key);
    if (!this.#around.drawer.put(key, dated)) this.#unstored.set(key, dated);
    if (unfinished) this.#unfinished.add(key);
    else this.send();
    this.#around.changed();
  }

  finish(): void {
    if (!this.#unfinished.size) return;
    this.#unfinished.clear();
    this.send();
  }

  /** Gives up the change that holds up the rest. */
  discardFirst(reason: string): void {
    const first = this.#next();
    if (!first) return;
    this.#forget(first.key);
    this.#around.refused(first, reason);
    this.send();
  }

  /** Resolves once everything is sent, or cannot be for now. */
  send(): Promise<unknown> {
    clearTimeout(this.#timer);
    if (this.state === "saved") this.state = "saving";
    this.#sending ??= this.#around
      .inTurn(() => this.#drain())
      .finally(() => {
        this.#sending = undefined;
        // Something was added between the last delivery and the end of the turn.
        return this.state === "saving" ? this.send() : undefined;
      });
    return this.#sending;
  }

  async #drain(): Promise<void> {
    for (let change = this.#next(); change; change = this.#next()) {
      const { key, at } = change;
      const { outcome, reason = "" } = await this.#around.deliver(change);
      if (outcome !== "saved" && outcome !== "refused") {
        this.#timer = setTimeout(() => this.send(), RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
        return this.#become(outcome, reason);
      }
      this.#failures = 0;
      if (this.changes.some((each) => each.key === key && each.at === at)) {
        this.#forget(key);
        if (outcome === "refused") this.#around.refused(change, reason);
      }
      this.#become("saving");
    }
    this.#become("saved");
  }

  #next(): Change | undefined {
    return this.changes.find(({ key }) => !this.#unfinished.has(key));
  }

  #forget(key: string): void {
    this.#around.drawer.remove(key);
    this.#unstored.delete(key);
    this.#unfinished.delete(key);
  }

  #become(state: State, reason = ""): void {
    this.state = state;
    this.reason = reason;
    this.#around.changed();
  }
}
