// Links, embeds and images show as chips with their names. The text keeps its Markdown, so copying and undo need nothing.
import { type EditorState, type Extension, Prec, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, ViewPlugin, WidgetType } from "@codemirror/view";
import { flushEditors } from "../lib/editors.js";
import { Names } from "./names.ts";
import { pictureAt } from "./pictures.ts";
import { scanned } from "./scanning.ts";
import { type LinkSpan, spansOf, withoutIds } from "./spans.ts";

const BY_ID = /^([a-z]+):[0-9a-f-]{32,36}/i;
const KINDS: Record<string, string> = { paper: "A paper", note: "A note", exhibit: "A figure or table" };
const DOUBLE_CLICK_MS = 300;
const ATTACHMENT = /^\/attachments\/[0-9a-f-]{36}\/$/;
const WIDTH = /\\?\|\s*(\d+)(?:x\d+)?$/;

class Chip extends WidgetType {
  readonly name: string;
  readonly kind: string;
  readonly target: string;

  constructor(name: string, kind: string, target: string) {
    super();
    [this.name, this.kind, this.target] = [name, kind, target];
  }

  override eq(other: Chip): boolean {
    return other.name === this.name && other.kind === this.kind && other.target === this.target;
  }

  toDOM(view: EditorView): HTMLElement {
    const chip = Object.assign(document.createElement("span"), { className: "editor-chip", textContent: this.name });
    chip.dataset.kind = this.kind;
    chip.classList.toggle("is-short", this.name.length < 16);
    chip.title = "To change it, double-click or press Alt+Enter";
    if (this.kind === "image" && ATTACHMENT.test(this.target)) {
      const picture = Object.assign(new Image(), { src: this.target, alt: "" });
      picture.addEventListener("error", () => picture.remove());
      chip.prepend(picture);
    }
    chip.addEventListener("dblclick", () => open(view, view.posAtDOM(chip) + 1));
    return chip;
  }

  override ignoreEvent(event: Event): boolean {
    return event.type === "mousedown" && (event as MouseEvent).detail > 1;
  }
}

/** A picture that links somewhere, as a clip does. It is shown whole, and not as a thumbnail. */
class PictureChip extends Chip {
  readonly width: string;

  constructor({ label, target }: LinkSpan, address: string) {
    const page = /#page=(\d+)/.exec(address)?.[1];
    super(`${label.replace(WIDTH, "") || "Image"}${page ? `, p. ${page}` : ""}`, "address", target);
    this.width = WIDTH.exec(label)?.[1] ?? "";
  }

  override eq(other: PictureChip): boolean {
    return super.eq(other) && other.width === this.width;
  }

  override toDOM(view: EditorView): HTMLElement {
    const [chip, picture] = [super.toDOM(view), pictureAt(this.target)];
    if (this.width) picture.style.setProperty("--natural-width", `${this.width}px`);
    picture.addEventListener("load", () => view.requestMeasure());
    chip.classList.add("is-clip");
    chip.prepend(picture);
    return chip;
  }
}

class Ellipsis extends WidgetType {
  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: "editor-chip", textContent: "…" });
  }
}

const HIDDEN_ID = Decoration.replace({ widget: new Ellipsis() });
const namesLearnt = StateEffect.define();

const linksOf = (state: EditorState) => state.field(scanned).spans.filter((span) => span.kind !== "formula");
const linkAt = (state: EditorState, position: number) =>
  linksOf(state).find(({ from, to }) => from <= position && position <= to);
const needsName = (link: LinkSpan) => link.kind === "link" || link.kind === "embed";

/** The attached image that is all of a link's words, as in a clip. */
function pictureIn({ kind, label }: LinkSpan): LinkSpan | undefined {
  const [inner] = kind === "address" && label.startsWith("![") ? spansOf(label) : [];
  return inner?.kind === "image" && inner.to === label.length && ATTACHMENT.test(inner.target) ? inner : undefined;
}

function chipFor(link: LinkSpan, names: Names): Chip {
  const { kind, target, label } = link;
  const picture = pictureIn(link);
  if (picture) return new PictureChip(picture, target);
  if (!needsName(link))
    return new Chip(withoutIds(label.replace(WIDTH, "") || (kind === "image" ? "Image" : target)), kind, target);
  const name = names.of(target);
  const byId = BY_ID.exec(target)?.[1];
  const unnamed = !byId ? target : name === null ? "Removed, or not shared with you" : (KINDS[byId] ?? "A table");
  return new Chip(withoutIds(label || name || unnamed), name === null ? "missing" : kind, target);
}

/** A link with the caret inside it shows its Markdown, less any UUID. */
function decorate(state: EditorState, names: Names): DecorationSet {
  const { head } = state.selection.main;
  const closed = linksOf(state).filter(({ from, to }) => head <= from || head >= to);
  const ranges: Range<Decoration>[] = closed.map((link) =>
    Decoration.replace({ widget: chipFor(link, names) }).range(link.from, link.to),
  );
  let next = 0;
  for (const { from, to } of state.field(scanned).ids) {
    while ((closed[next]?.to ?? Infinity) <= from) next++;
    if ((closed[next]?.from ?? Infinity) > from) ranges.push(HIDDEN_ID.range(from, to));
  }
  return Decoration.set(ranges, true);
}

/** Puts the caret at the end of the words of the link at `position`. */
function open(view: EditorView, position: number): boolean {
  const link = linkAt(view.state, position);
  if (!link) return false;
  const source = view.state.sliceDoc(link.from, link.to);
  const end = pictureIn(link) ? source.indexOf("](") : source.lastIndexOf(needsName(link) ? "]]" : "](");
  view.dispatch({ selection: { anchor: link.from + end } });
  view.focus();
  return true;
}

export function chips(editor: HTMLElement): Extension {
  const names = new Names(`${editor.dataset.url}names/`);
  const field = StateField.define({
    create: (state) => decorate(state, names),
    update: (shown, { docChanged, selection, effects, state }) =>
      docChanged || selection || effects.some((effect) => effect.is(namesLearnt)) ? decorate(state, names) : shown,
    provide: (own) => [EditorView.decorations.from(own), EditorView.atomicRanges.of((view) => view.state.field(own))],
  });

  async function learn(view: EditorView): Promise<void> {
    const { head } = view.state.selection.main;
    const finished = linksOf(view.state).filter((link) => needsName(link) && (head <= link.from || head >= link.to));
    if (await names.learn(finished.map(({ target }) => target))) view.dispatch({ effects: namesLearnt.of(null) });
  }

  /** Clicks the link's twin in the rendered text, whose address the server has chosen and checked. */
  function follow({ state }: EditorView, position: number): boolean {
    const link = linkAt(state, position);
    if (link?.kind !== "link" && link?.kind !== "address") return false;
    flushEditors().then(() => {
      const anchors = [...editor.querySelectorAll<HTMLAnchorElement>(".editor-view a:not(.embedded a)")];
      if (link.kind === "address") {
        const address = (href: string | null) => URL.parse(href ?? "", location.href)?.href;
        return anchors.find((each) => address(each.getAttribute("href")) === address(link.target))?.click();
      }
      const { name } = chipFor(link, names);
      const namesakes = linksOf(state).filter((each) => each.kind === "link" && chipFor(each, names).name === name);
      anchors.filter((each) => each.matches(".wikilink") && each.text === name)[namesakes.indexOf(link)]?.click();
    });
    return true;
  }

  // A text that is never shown at rest has no other links to click than its chips.
  let clicked: ReturnType<typeof setTimeout> | undefined;
  const clicks = EditorView.domEventHandlers({
    click({ target, detail, shiftKey }, view) {
      clearTimeout(clicked);
      const chip = (target as Element).closest("[data-always-writing] .editor-chip[data-kind]");
      if (!chip || detail > 1 || shiftKey) return;
      const position = view.posAtDOM(chip) + 1;
      clicked = setTimeout(() => follow(view, position), DOUBLE_CLICK_MS);
    },
  });

  return [
    field,
    clicks,
    Prec.highest(keymap.of([{ key: "Mod-Enter", run: (view) => follow(view, view.state.selection.main.head) }])),
    ViewPlugin.define((view) => {
      learn(view);
      editor.closest(".panel")?.addEventListener("panel:shown", () => {
        names.doubtMissing();
        if (editor.isConnected) learn(view);
      });
      return { update: (update) => update.transactions.length && learn(view) };
    }),
    keymap.of([{ key: "Alt-Enter", run: (view) => open(view, view.state.selection.main.head) }]),
  ];
}
