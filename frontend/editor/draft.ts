// One text on its way to the server. It knows nothing of the page, and outlives an editor that htmx swaps away.
import { drafts } from "../lib/editors.js";
import { get } from "../lib/http.js";
import { applied, type Change, rebased } from "./changes.ts";
import { post } from "./server.js";
import * as shelf from "./shelf.js";

const PAUSE_MS = 500;
// Someone who never pauses is saved this often, and sooner where teammates may be watching.
const LONGEST_WAIT_MS = 4000;
const LONGEST_LIVE_WAIT_MS = 1200;
const RETRY_MS = [1000, 2000, 4000, 8000];
const ABANDONED_MS = 90_000; // An open page touches its entries on the shelf at every retry.

export type State = "saved" | "saving" | "offline" | "signed-out" | "refused" | "conflict";

/** A text as the server put it on the page. */
interface Served {
  url: string;
  account: string;
  body: string;
  version: number;
  html?: string;
  live?: boolean;
}

/** A save is sent again, unchanged, until it is answered. The server applies it once. */
interface Save {
  attempt: string;
  body: string;
}

interface Shelved {
  key: string;
  at: number;
  url: string;
  body: string;
  version: number;
  base?: string;
  unanswered?: Save;
  needsWriter: boolean;
}

interface Answer {
  outcome: Exclude<State, "saving">;
  error?: string;
  version: number;
  html: string;
  formatted: boolean;
  changes: Change[];
  panel: string;
}

/** Fires `change` whenever its body or state changes, and `saved` when the server has taken it. */
export class Draft extends EventTarget {
  readonly url: string;
  state: State = "saved";
  body: string;
  /** The last body that the server's text is known to include. It merges from there. */
  base: string | undefined;
  version: number;
  html: string | undefined;
  /** Whether the browser's storage holds the unsent words. */
  stored = false;
  answer: Partial<Answer> = {};
  /** What others wrote, as it was last worked into the body. */
  arrived: Change[] = [];
  #account: string;
  #key: string;
  #longestWait: number;
  #page = shelf.randomId();
  #saves = 0;
  #unanswered: Save | undefined;
  #choices: string[] = [];
  #behind = false;
  #failures = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #dueBy: number | undefined;
  #sending: Promise<void> | undefined;

  constructor({ url, account, body, version, html, live }: Served, key = shelf.keyFor(url)) {
    super();
    [this.url, this.body, this.base, this.version, this.html] = [url, body, body, version, html];
    [this.#account, this.#key] = [account, key];
    this.#longestWait = live ? LONGEST_LIVE_WAIT_MS : LONGEST_WAIT_MS;
  }

  get dirty(): boolean {
    return this.body !== this.base || this.#unanswered !== undefined;
  }

  edit(body: string): void {
    if (body === this.body) return;
    this.body = body;
    if (this.state === "saved" || this.state === "refused") this.state = "saving";
    this.#changed();
    if (this.state === "saving") this.#sendSoon();
  }

  /** Takes on a later text from a part of the page that was fetched since. */
  catchUp({ body, version, html }: Served): void {
    if (this.dirty || this.#sending || version < this.version) return;
    const isNew = body !== this.body;
    [this.body, this.base, this.version, this.html] = [body, body, version, isNew ? html : (html ?? this.html)];
    if (isNew) this.#changed();
  }

  /** Takes over what an earlier page could not send. */
  recover({ key, body, base, version, unanswered }: Shelved): void {
    shelf.remove(key);
    [this.body, this.base, this.version, this.#unanswered] = [body, base, version, unanswered];
    this.state = "saving";
    this.#changed();
    this.send();
  }

  /** Fetches what was written elsewhere. A save would bring it as well. */
  async refresh(): Promise<void> {
    if (this.state !== "saved") return;
    const latest = await get(`${this.url}version/`)
      .then((response) => response.json())
      .catch(() => null);
    if (this.state !== "saved" || !(latest?.version > this.version)) return;
    this.#behind = true;
    await this.send();
  }

  /** Resolves when everything typed so far is saved, or cannot be for now. */
  send(): Promise<void> {
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = undefined;
    });
    return this.#sending;
  }

  /** Settles one overlap of a conflict. Both sides stay in the history. */
  async keep(overlap: string, choice: string): Promise<void> {
    this.#choices.push(`${overlap}:${choice}`);
    await this.#sending;
    await this.send();
  }

  async #sendAll(): Promise<void> {
    do {
      clearTimeout(this.#timer);
      this.#dueBy = undefined;
      if (this.dirty || this.#behind) await this.#sendOnce();
      else this.state = "saved";
      this.#changed();
    } while (this.state === "saving");
  }

  async #sendOnce(): Promise<void> {
    const save = this.#unanswered ?? { attempt: `${this.#page}.${++this.#saves}`, body: this.body };
    if (this.dirty) this.#unanswered = save;
    this.#behind = false;
    this.#changed();
    const known = { account: this.#account, version: this.version, keep: this.#choices.join(" ") };
    const base = this.base === undefined ? {} : { base: this.base };
    const answer = (await post(this.url, { ...known, ...base, ...save })) as Answer;
    [this.answer, this.state] = [answer, answer.outcome];
    if (answer.outcome === "offline" || answer.outcome === "signed-out") {
      this.#sendIn(RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
      return;
    }
    [this.#unanswered, this.#failures] = [undefined, 0];
    if (answer.outcome === "saved") this.#saved(save.body, answer);
    else if (answer.outcome === "refused" && save.body !== this.body) this.state = "saving";
  }

  #saved(sent: string, { changes, version, html }: Answer): void {
    const arrived = rebased(changes, sent, this.body);
    [this.base, this.html, this.#choices] = [sent, html, []];
    // Where the changes meet what was typed meanwhile, the old version makes the next save merge them.
    if (arrived) {
      [this.base, this.body] = [applied(sent, changes), applied(this.body, arrived)];
      [this.version, this.arrived] = [version, arrived];
    }
    if (this.dirty) this.state = "saving";
    this.#changed();
    this.dispatchEvent(new Event("saved"));
  }

  #sendSoon(): void {
    this.#dueBy ??= Date.now() + this.#longestWait;
    this.#sendIn(Math.min(PAUSE_MS, this.#dueBy - Date.now()));
  }

  #sendIn(delay: number | undefined): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  #changed(): void {
    const { url, body, base, version } = this;
    const needsWriter = this.state === "conflict" || this.state === "refused";
    const entry = { url, body, base, version, unanswered: this.#unanswered, needsWriter };
    if (this.dirty) this.stored = shelf.put(this.#key, entry);
    else shelf.remove(this.#key);
    this.dispatchEvent(new Event("change"));
  }
}

let swept = false;

/** The draft for a text that the server has just put on the page. What this page knows of it may be newer. */
export function draftFor(text: Served): Draft {
  const known: Draft | undefined = drafts.get(text.url);
  known?.catchUp(text);
  if (known) return known;
  if (!swept) setTimeout(() => sendAbandoned(text.account), RETRY_MS[0]);
  swept = true;
  const draft = new Draft(text);
  drafts.set(text.url, draft);
  const entry = (shelf.entries() as Shelved[]).find(({ url }) => url === text.url);
  if (entry?.body === text.body) shelf.remove(entry.key);
  else if (entry) draft.recover(entry);
  return draft;
}

/** Sends what closed pages left behind. An entry that needs its writer waits until its text is opened again. */
function sendAbandoned(account: string): void {
  for (const entry of shelf.entries() as Shelved[]) {
    if (entry.needsWriter || Date.now() - entry.at < ABANDONED_MS) continue;
    new Draft({ ...entry, account }, entry.key).recover(entry);
  }
}

function retryNow(): void {
  for (const draft of drafts.values()) if (["offline", "signed-out"].includes(draft.state)) draft.send();
}

addEventListener("online", retryNow);
addEventListener("focus", retryNow);
