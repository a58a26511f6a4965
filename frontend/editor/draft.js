// One text on its way to the server. It knows nothing of the page, and outlives an editor that htmx swaps away.
import { drafts } from "../lib/editors.js";
import { post } from "./server.js";
import * as shelf from "./shelf.js";

const PAUSE_MS = 500;
const LONGEST_WAIT_MS = 4000; // Someone who never pauses is saved this often.
const RETRY_MS = [1000, 2000, 4000, 8000];

/** Fires `change` whenever its body or state changes, and `saved` when the server has taken it. */
class Draft extends EventTarget {
  /** saved, saving, offline, signed-out, refused or conflict */
  state = "saved";
  stored = false;
  // Saves whose answer never came. Naming them lets the server tell our own earlier save from somebody else's.
  #attempts = [];
  #failures = 0;
  #timer;
  #dueBy;
  #sending;

  constructor({ url, account, body, version, html }) {
    super();
    Object.assign(this, { url, account, body, version, html, savedBody: body, key: shelf.keyFor(account, url) });
  }

  get dirty() {
    return this.body !== this.savedBody || this.#attempts.length > 0;
  }

  edit(body) {
    if (body === this.body) return;
    this.body = body;
    if (this.state === "saved" || this.state === "refused") this.state = "saving";
    this.#changed();
    if (this.state !== "saving") return;
    this.#dueBy ??= Date.now() + LONGEST_WAIT_MS;
    this.#sendIn(Math.min(PAUSE_MS, this.#dueBy - Date.now()));
  }

  catchUp({ body, version, html }) {
    Object.assign(this, { body, savedBody: body, version, html });
    this.#changed();
  }

  /** Takes over what an earlier page could not send. */
  recover() {
    const entry = shelf.entries(this.account).find(({ url }) => url === this.url);
    if (!entry) return;
    if (entry.body !== this.savedBody) {
      Object.assign(this, { body: entry.body, version: entry.version, savedBody: null, state: "saving" });
      this.#attempts = entry.attempts;
    }
    shelf.remove(entry.key);
    this.#changed();
    if (this.dirty) this.send();
  }

  /** Resolves when everything typed so far is saved, or cannot be for now. */
  send() {
    this.#sending ??= this.#sendAll().finally(() => (this.#sending = null));
    return this.#sending;
  }

  /** Ends a conflict with the body that the writer chose. Both sides stay in the history. */
  async settle(body) {
    const { theirs } = this;
    if (body === theirs.body && this.body !== this.keptBody) {
      await this.send(); // Words typed since the conflict go into the history first.
      if (this.state !== "conflict") return;
    }
    this.#attempts = [];
    Object.assign(this, { body, version: theirs.version, savedBody: theirs.body, html: theirs.html, state: "saving" });
    this.#changed();
    await this.send();
  }

  async #sendAll() {
    do {
      clearTimeout(this.#timer);
      this.#dueBy = null;
      if (this.dirty) await this.#sendOnce();
      else this.state = "saved";
      this.#changed();
    } while (this.state === "saving");
  }

  async #sendOnce() {
    const { account, body, version } = this;
    const after = this.#attempts.join(" ");
    // A retry of the same words keeps its name, so that a long outage does not grow the list.
    if (body !== this.attemptedBody || !after) this.#attempts.push(shelf.randomId());
    this.attemptedBody = body;
    this.#changed();
    const answer = await post(this.url, { account, body, version, attempt: this.#attempts.at(-1), after });
    this.state = answer.outcome;
    this.reason = answer.error;
    if (answer.outcome === "saved") {
      this.#attempts = [];
      this.#failures = 0;
      Object.assign(this, { savedBody: body, version: answer.version, html: answer.html, formatted: answer.formatted });
      if (this.dirty) this.state = "saving";
      this.dispatchEvent(new Event("saved"));
    } else if (answer.outcome === "conflict") {
      Object.assign(this, { theirs: answer, keptBody: body });
    } else if (answer.outcome !== "refused") {
      this.#sendIn(RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
    } else if (body !== this.body) {
      this.state = "saving";
    }
  }

  #sendIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  #changed() {
    const { url, body, version } = this;
    const needsWriter = this.state === "conflict";
    if (this.dirty) this.stored = shelf.put(this.key, { url, body, version, attempts: this.#attempts, needsWriter });
    else shelf.remove(this.key);
    this.dispatchEvent(new Event("change"));
  }
}

/** The draft for a text that the server has just put on the page. What this page knows of it may be newer. */
export function draftFor(text) {
  const known = drafts.get(text.url);
  if (known) {
    if (!known.dirty && known.version < text.version) known.catchUp(text);
    return known;
  }
  if (!drafts.size) setTimeout(() => shelf.sendAbandoned(text.account), RETRY_MS[0]);
  const draft = new Draft(text);
  drafts.set(text.url, draft);
  draft.recover();
  return draft;
}

function retryNow() {
  for (const draft of drafts.values()) if (["offline", "signed-out"].includes(draft.state)) draft.send();
}

addEventListener("online", retryNow);
addEventListener("focus", retryNow);
