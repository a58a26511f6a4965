// The desk's tabs. Each has an address of its own, and its panel stays in the page once it has been opened.
import { htmx } from "../lib/htmx.ts";
import { toast } from "../lib/toast.js";
import { showSide } from "./halves.ts";
import { fetchPanel, keepSpare } from "./panels.ts";
import { openPanel, part } from "./parts.ts";

// A reader who only glances at a paper costs the server no further requests.
const SPARES_AFTER_MS = 5000;
// The second form may also name a reading, and then the server sends the reader on to it.
const NOTE = /^\/(?:notes|scopes)\/([0-9a-f-]{36}\/)$/;

export class Tabs {
  readonly #desk: HTMLElement;
  readonly #worksheet = part(document, ".worksheet");
  readonly #links = [...document.querySelectorAll<HTMLAnchorElement>("[data-tab]")];
  readonly #scrolled = new WeakMap<Element, number>();
  #turn = 0;
  /** Settles when the tab that was last asked for is open, or cannot be. */
  arrived: Promise<void> = Promise.resolve();
  opening = false;

  constructor(desk: HTMLElement) {
    this.#desk = desk;
    document.addEventListener("click", (event) => this.#follow(event));
    document.addEventListener("desk:open", (event) =>
      this.go(new URL((event as CustomEvent).detail.url, location.href)),
    );
    document.addEventListener("htmx:oobAfterSwap", () => this.#retitle());
    addEventListener("popstate", () => {
      if (location.pathname !== openPanel(desk).dataset.url) this.go(new URL(location.href), { remember: false });
    });
    setTimeout(() => this.#keepSpares(), SPARES_AFTER_MS);
  }

  go(url: URL, { remember = true } = {}): Promise<void> {
    const note = url.pathname.match(NOTE)?.[1];
    if (note) url.pathname = this.#link("notes").dataset.under + note;
    url.search ||= location.search;
    const turn = ++this.#turn;
    this.opening = true;
    this.arrived = this.#open(url, turn, remember).finally(() => {
      if (turn === this.#turn) this.opening = false;
    });
    return this.arrived;
  }

  #follow(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLAnchorElement>(
      "a[href]:not([target], [download], [data-leaves])",
    );
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const url = new URL(link.href);
    if (url.origin !== location.origin || link.getAttribute("href")?.startsWith("#")) return;
    if (link.matches(".wikilink.missing")) {
      event.preventDefault();
      // The answer is `desk:open`, with the note that was created.
      htmx().ajax("POST", link.href, { source: this.#worksheet, swap: "none" });
    }
    if (!this.#tabOf(url) && !NOTE.test(url.pathname)) return;
    event.preventDefault();
    link.closest("dialog")?.close();
    this.go(url);
  }

  async #open(url: URL, turn: number, remember: boolean): Promise<void> {
    if (!this.#tabOf(url)) return location.assign(url);
    const html = this.#panel(url) ? "" : await fetchPanel(url).catch(() => undefined);
    if (turn !== this.#turn) return;
    if (html === undefined) return toast("The server does not answer, so that cannot be opened yet.", { error: true });
    if (html === null) return location.assign(url);

    if (remember && url.href !== location.href) history.pushState(null, "", url);
    const panel = this.#show(this.#panel(url) ?? html);
    this.#mark(panel);
    // On a narrow screen a pass's tab leaves the paper in view, since each pass begins with reading.
    if (!panel.dataset.pass || url.hash) showSide(this.#desk, "worksheet");
    const tell = (source: Element, type: string) =>
      source.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: { name: panel.dataset.panel } }));
    // What the server has only just sent is not stale, so the parts within a new panel are not told.
    tell(html ? this.#worksheet : panel, "panel:shown");
    if (html) tell(panel, "panel:added");
  }

  #show(panel: HTMLElement | string): HTMLElement {
    const left = openPanel(this.#desk);
    if (left === panel) return panel;
    this.#scrolled.set(left, left.scrollTop);
    left.hidden = true;
    if (typeof panel !== "string") {
      panel.hidden = false;
      panel.scrollTop = this.#scrolled.get(panel) ?? 0;
      return panel;
    }
    htmx().swap(this.#worksheet, panel, { swapStyle: "beforeend", settleDelay: 0 });
    const added = openPanel(this.#desk);
    // The parts of a grid have fixed IDs, so there is one at a time. Its unsent edits outlive it.
    if (added.dataset.panel === "table") this.#desk.querySelector("[data-panel=table][hidden]")?.remove();
    return added;
  }

  #mark(panel: HTMLElement): void {
    const { panel: name = "", url = "", pass } = panel.dataset;
    for (const link of this.#links) link.ariaCurrent = link.dataset.tab === name ? "page" : null;
    Object.assign(this.#link(name), { href: url, hidden: false });
    // Time at the summary, the notes or a table goes to the pass that the reader came from.
    for (const time of pass ? document.querySelectorAll<HTMLElement>("[data-time-of]") : []) {
      time.hidden = time.dataset.timeOf !== pass;
    }
    this.#retitle();
  }

  #retitle(): void {
    const tab = this.#link(openPanel(this.#desk).dataset.panel ?? "");
    document.title = `${tab.dataset.title}: ${part(document, "#desk-title a").textContent} · threepass`;
  }

  async #keepSpares(): Promise<void> {
    for (const link of this.#links) {
      const url = new URL(location.search, link.href);
      if (!link.hidden && !this.#panel(url)) await keepSpare(url);
    }
  }

  #tabOf = (url: URL) => this.#links.find(({ dataset }) => dataset.under && url.pathname.startsWith(dataset.under));
  #link = (name: string) => part<HTMLAnchorElement>(document, `[data-tab="${name}"]`);
  #panel = (url: URL) => this.#desk.querySelector<HTMLElement>(`.panel[data-url="${url.pathname}"]`);
}
