// What an editor's chips are called. The server says, and leaves out what this reader may not see.
import { post } from "../lib/http.js";

const MOST_AT_ONCE = 2000;
const FRESH_MS = 60_000;

export class Names {
  /** Null for a target that leads nowhere. */
  #known = new Map<string, string | null>();
  #askedAt = new Map<string, number>();
  #url: string;

  constructor(url: string) {
    this.#url = url;
  }

  of(target: string): string | null | undefined {
    return this.#known.get(target);
  }

  /** A link to nothing may have got its note meanwhile. */
  doubtMissing(): void {
    for (const [target, name] of this.#known) if (name === null) this.#askedAt.delete(target);
  }

  /** Asks for those that are new, or may have been renamed. Resolves to whether it learnt anything. */
  async learn(targets: string[]): Promise<boolean> {
    const now = Date.now();
    const due = (target: string) => now - (this.#askedAt.get(target) ?? 0) > FRESH_MS;
    const wanted = [...new Set(targets)].filter(due).slice(0, MOST_AT_ONCE);
    if (!wanted.length) return false;
    for (const target of wanted) this.#askedAt.set(target, now);
    try {
      const { names } = await (await post(this.#url, { targets: wanted.join("\n") })).json();
      for (const target of wanted) this.#known.set(target, Object.hasOwn(names, target) ? names[target] : null);
      return true;
    } catch {
      // Offline, a chip goes by its label or its kind.
      addEventListener("online", () => this.#askedAt.clear(), { once: true });
      return false;
    }
  }
}
