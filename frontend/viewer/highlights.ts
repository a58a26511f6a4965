// The reader's highlights, their teammates', and the hedged sentences on offer.
// A new highlight gets its ID here and is drawn at once. The outbox takes it to the server.
import { post, waitingChanges } from "../keeping/outbox.ts";
import { Card, gistOf, NO_ID } from "./card.ts";
import { fetchJson, make } from "./dom.js";
import { type Hedge, type Highlight, newId, type PageBox, type Place, sameBoxes } from "./places.ts";
import type { Viewer } from "./viewer.js";

interface Marks {
  labels: Record<string, string>;
  highlights: Highlight[];
  hedges: Hedge[];
}

const BARE = "quote";
const LONGEST_SEARCH_MS = 30;
const REPAINT_MS = 500;

export class Highlights {
  readonly card: Card;
  readonly #viewer: Viewer;
  readonly #relocated = new Map<string, Promise<PageBox[]>>();
  #marks: Marks = { labels: {}, highlights: [], hedges: [] };
  #loading: Promise<unknown>;
  #turn = 0;

  constructor(viewer: Viewer, firstAnswer: Promise<Marks>) {
    this.#viewer = viewer;
    this.card = new Card(viewer);
    for (const name of ["show-hedges", "show-teammates", "dark-pages"]) {
      const box = viewer.part(name);
      box.checked = viewer.preferences.get(name) ?? box.checked;
      box.addEventListener("change", () => {
        viewer.preferences.set(name, box.checked);
        this.#paint();
      });
    }
    viewer.onDocument("highlights:changed", () => this.#reload());
    viewer.onDocument("outbox:refused", () => this.#reload());
    viewer.onDocument("outbox:added", () => this.#showWaiting());
    viewer.onDocument("text:saved", ({ target, detail: { slot, body, version } }: CustomEvent) => {
      const highlight = slot.startsWith("highlight.") && this.#find(slot.replace("highlight.", ""));
      if (!highlight) return;
      Object.assign(highlight, { comment: body, version, gist: (target as Element).querySelector(".editor-view") });
      this.#paint();
    });
    this.#loading = this.#load(firstAnswer);
  }

  /** Marking the very same place again changes its kind, and makes no second highlight. */
  mark(place: Place, kind: string): Highlight {
    const known = this.own.find(({ boxes }) => sameBoxes(boxes, place.boxes));
    const id = known?.id ?? newId();
    const { add, file } = this.#viewer.root.dataset;
    post(add, { id, kind, selection: JSON.stringify({ ...place, file }) });
    return this.#find(id) as Highlight;
  }

  /** Sets fields of one of the reader's own. */
  change({ id }: Highlight, fields: Record<string, string>): void {
    post(this.#viewer.root.dataset.change.replace(NO_ID, id), fields);
  }

  get own(): Highlight[] {
    return this.#marks.highlights.filter(({ reader }) => !reader);
  }

  addressOf = ({ id }: Highlight): string => this.#viewer.root.dataset.place.replace(NO_ID, id);

  knows = (id: string): boolean => this.#find(id) !== undefined;

  goTo = async (id: string): Promise<void> => {
    await this.#loading;
    // A place that another part of the page has just made is not in the last answer yet.
    if (!this.knows(id)) await this.#reload();
    const highlight = this.#find(id);
    if (!highlight) return this.#viewer.say("That place has been removed, or is not shared with you.");
    const boxes = await this.#boxesOf(highlight);
    if (boxes.length) return this.#viewer.jump(boxes);
    this.#viewer.say(`These words are not in this version of the paper: “${highlight.words?.quote.slice(0, 120)}”`);
    if (highlight.words?.page) await this.#viewer.jumpToPage(highlight.words.page);
  };

  #find(id: string): Highlight | undefined {
    return this.#marks.highlights.find((highlight) => highlight.id === id);
  }

  #reload(): Promise<unknown> {
    this.#loading = this.#load(fetchJson(this.#viewer.root.dataset.marks));
    return this.#loading;
  }

  async #load(answer: Promise<Marks>): Promise<void> {
    const turn = ++this.#turn;
    // What is delivered while the answer is on its way may be missing from both.
    const waiting = waitingChanges();
    const fresh = await answer.catch(() => undefined);
    if (turn !== this.#turn) return;
    if (fresh) this.#marks = fresh;
    else {
      this.#viewer.say("The highlights could not be loaded.");
      addEventListener("online", () => this.#reload(), { once: true, signal: this.#viewer.signal });
    }
    this.#showWaiting([...waiting, ...waitingChanges()]);
    this.#relocate(turn);
  }

  #showWaiting(changes = waitingChanges()): void {
    for (const { url, fields } of changes) {
      const { id, kind, selection, removed, starred } = Object.fromEntries(fields);
      if (url === this.#viewer.root.dataset.add && id && kind && selection) {
        const { boxes, area, equation, file } = JSON.parse(selection);
        const known = this.#find(id);
        if (known && kind !== BARE) known.kind = kind;
        if (!known && file === this.#viewer.root.dataset.file)
          this.#marks.highlights.push({ id, kind, boxes, area, equation });
      } else if (kind || removed === "on" || starred) {
        const changed = this.#marks.highlights.find((highlight) => url.includes(highlight.id));
        if (changed && starred) changed.starred = starred === "on";
        else if (changed) changed.kind = kind ?? BARE;
      }
    }
    this.#paint();
  }

  /** A highlight made in another version of the file, or in none, is found again by its words. */
  async #boxesOf(highlight: Highlight): Promise<PageBox[]> {
    if (!highlight.words) return highlight.boxes;
    const search = this.#relocated.get(highlight.id) ?? this.#viewer.paper.locate(highlight.words);
    this.#relocated.set(highlight.id, search);
    highlight.boxes = await search;
    return highlight.boxes;
  }

  async #relocate(turn: number): Promise<void> {
    const moved = this.#marks.highlights.filter(({ kind, words }) => words && kind !== BARE);
    let [rested, painted] = [performance.now(), performance.now()];
    for (const highlight of moved) {
      await this.#boxesOf(highlight);
      if (performance.now() - rested < LONGEST_SEARCH_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      if (turn !== this.#turn) return;
      rested = performance.now();
      if (rested - painted < REPAINT_MS) continue;
      painted = rested;
      this.#paint();
    }
    if (moved.length) this.#paint();
  }

  #paint(): void {
    const viewer = this.#viewer;
    const isOn = (name: string) => viewer.part(name).checked;
    const hedges = this.#marks.hedges.map((hedge) => ({
      ...hedge,
      className: "mark-hedge",
      rank: -2,
      activate: () => viewer.emit("hedge:chosen", hedge),
    }));
    viewer.overlays.set("hedges", isOn("show-hedges") ? hedges : []);
    const drawable = this.#marks.highlights.filter(({ kind }) => kind !== BARE);
    const own = drawable.filter(({ reader }) => !reader);
    const theirs = drawable.length - own.length;
    viewer.part("teammates-count").textContent = theirs ? `(${theirs})` : "";
    const shown = isOn("show-teammates") ? drawable : own;
    viewer.overlays.set(
      "highlights",
      shown.map((highlight) => this.#markOf(highlight)),
    );
    viewer.emit("highlights:painted");
  }

  #markOf(highlight: Highlight) {
    const { kind, boxes, area, reader, comment = "" } = highlight;
    const preview = () => {
      const heading = [reader, this.#marks.labels[kind]].filter(Boolean).join(" · ");
      return !this.card.isOpen && [make("p", "preview-kind", heading), gistOf(highlight)];
    };
    return {
      boxes,
      kind,
      className: `mark-highlight ${area ? "mark-area" : ""} ${reader ? "mark-teammate" : ""} ${comment ? "mark-commented" : ""}`,
      rank: reader ? -1 : 0,
      activate: () => this.card.open(highlight),
      preview: reader || comment ? preview : null,
    };
  }
}
