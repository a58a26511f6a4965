// The card of one highlight. The reader's own opens at once from a blank one, and the server's answer completes it.
import { drafts } from "../lib/editors.js";
import { htmx } from "../lib/htmx.ts";
import { get } from "../lib/http.js";
import { patch } from "../lib/patch.ts";
import { openComment } from "./comment.ts";
import { make } from "./dom.js";
import { Floating } from "./floating.js";
import { footOf, type Highlight } from "./places.ts";
import type { Viewer } from "./viewer.js";

/** Stands for a highlight's ID in the blank card, and in the addresses that the page gives. */
export const NO_ID = "00000000-0000-0000-0000-000000000000";

const parsed = (html: string) => document.createRange().createContextualFragment(html);

export function gistOf({ gist, comment = "" }: Highlight): HTMLElement {
  if (!(gist instanceof Element)) return make("p", "prose", gist ?? comment);
  return make("div", "prose", ...gist.cloneNode(true).childNodes);
}

export class Card {
  readonly #viewer: Viewer;
  readonly #floating: Floating;
  readonly #element: HTMLElement;
  #highlight?: Highlight;
  #turn = 0;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.#floating = new Floating(viewer, "card");
    this.#element = this.#floating.element;
    viewer.onDocument("highlights:changed", () => this.#complete());
    viewer.onDocument("keydown", ({ key, defaultPrevented }: KeyboardEvent) => {
      if (key === "Escape" && !defaultPrevented && this.isOpen) this.#leave();
    });
    viewer.on("pointerdown", ({ target }: PointerEvent) => {
      if (!this.#element.contains(target as Node)) this.close();
    });
    viewer.on("viewer:menu", () => this.close());
    viewer.action("close-card", () => this.#leave());
    viewer.action("comment", () => this.comment());
  }

  get isOpen(): boolean {
    return this.#floating.isOpen;
  }

  /** `stored` says that the server knows the highlight already. */
  open(highlight: Highlight, { stored = true } = {}): void {
    this.#highlight = highlight;
    const head = (!highlight.reader && this.#blank(".highlight-head")) || make("div", "highlight-head");
    head.dataset.kind = highlight.kind;
    for (const option of head.querySelectorAll("option")) option.defaultSelected = option.value === highlight.kind;
    const words = highlight.comment ? [gistOf(highlight)] : [];
    this.#element.replaceChildren(head, make("div", "highlight-comment", ...words));
    htmx().process(head);
    this.#floating.open(footOf(highlight.boxes));
    if (stored) this.#complete();
  }

  comment(): void {
    const box = this.#element.querySelector(".highlight-comment");
    const editor = this.#blank(".editor");
    const textarea = editor?.querySelector("textarea");
    if (!box || !editor || !textarea) return;
    const written = drafts.get(editor.dataset.url);
    const { comment = "", version = 0 } = this.#highlight ?? {};
    const isNewer = written && written.version >= version;
    textarea.defaultValue = isNewer ? (written.base ?? "") : comment;
    editor.dataset.version = String(isNewer ? written.version : version);
    editor.querySelector(".editor-view")?.replaceChildren(textarea.defaultValue);
    openComment(box, () => editor);
  }

  close(): void {
    this.#floating.close();
  }

  #leave(): void {
    const { activeElement } = document;
    if (activeElement === document.body || this.#element.contains(activeElement)) this.#viewer.focus();
    this.close();
  }

  #blank(selector: string): HTMLElement | null {
    const html: string = this.#viewer.part("blank-card")?.innerHTML ?? "";
    return parsed(html.replaceAll(NO_ID, this.#highlight?.id ?? "")).querySelector(selector);
  }

  async #complete(): Promise<void> {
    const highlight = this.#highlight;
    if (!highlight || !this.isOpen) return;
    const turn = ++this.#turn;
    const response = await get(this.#viewer.root.dataset.card.replace(NO_ID, highlight.id)).catch(() => null);
    const card = response?.ok ? parsed(await response.text()) : null;
    if (!card || turn !== this.#turn || highlight !== this.#highlight) return;
    for (const selector of [".highlight-head", ".highlight-comment"]) {
      const [live, fresh] = [this.#element.querySelector(selector), card.querySelector(selector)];
      if (live && fresh && !live.querySelector(".editor")) patch(live, fresh);
    }
  }
}
