// What waits in the browser's storage. Storage can be full or forbidden, so nothing here throws.

/** The entries of one kind that belong to the signed-in account. `tab` keeps them for this tab alone. */
export class Drawer<Entry> {
  readonly prefix: string;
  readonly #storage: () => Storage;

  constructor(kind: string, { account = document.body.dataset.account, tab = false } = {}) {
    this.prefix = `threepass:${kind}:${account}:`;
    this.#storage = () => (tab ? sessionStorage : localStorage);
  }

  /** False where it could not be stored. */
  put(key: string, entry: Entry): boolean {
    try {
      this.#storage().setItem(this.prefix + key, JSON.stringify(entry));
      return true;
    } catch {
      return false;
    }
  }

  remove(key: string): void {
    try {
      this.#storage().removeItem(this.prefix + key);
    } catch {
      // Nothing was stored either.
    }
  }

  get(key: string): Entry | undefined {
    try {
      return JSON.parse(this.#storage().getItem(this.prefix + key) ?? "");
    } catch {
      return undefined;
    }
  }

  /** Those whose key begins with `start`. */
  entries(start = ""): Map<string, Entry> {
    const found = new Map<string, Entry>();
    try {
      for (const name of Object.keys(this.#storage())) {
        const key = name.slice(this.prefix.length);
        const entry = name.startsWith(this.prefix + start) ? this.get(key) : undefined;
        if (entry) found.set(key, entry);
      }
    } catch {
      // Where storage is forbidden, nothing waits in it.
    }
    return found;
  }
}
