// How the rest of a page reaches an editor: the events `text:insert` and `text:goto`.
import type { Surface } from "./surface.ts";

/** Markdown, or a function that gives it once the editor that takes it is known. */
export type Insertion = string | ((editor: HTMLElement) => string);

const surfaces = new WeakMap<Element, Surface>();
/** Each panel of the desk remembers its own editor. Elsewhere the page does. */
const lastUsed = new WeakMap<Element, HTMLElement>();

export function register(editor: HTMLElement, surface: Surface): void {
  surfaces.set(editor, surface);
  const remember = () => lastUsed.set(editor.closest("[data-panel]") ?? document.body, editor);
  editor.addEventListener("focusin", remember);
  if (surface.focused) remember();
}

/** An editor's script may arrive after that of its user. */
export function whenReady(editor: HTMLElement): Promise<void> {
  return new Promise((resolve) => {
    if ("ready" in editor.dataset) return resolve();
    new MutationObserver(() => resolve()).observe(editor, { attributeFilter: ["data-ready"] });
  });
}

/** Until then the caret may stand in the wrong place, such as before a heading or on a cell's fence. */
export async function whenEquipped(editor: HTMLElement): Promise<void> {
  await whenReady(editor);
  await surfaces.get(editor)?.equip();
}

/** A picture or a displayed formula is no answer to whichever question comes first. */
function editorInUse(standsAlone: boolean): HTMLElement | undefined {
  const home = document.querySelector(".panel[data-panel]:not([hidden])") ?? document.body;
  const shown = [...home.querySelectorAll<HTMLElement>(".editor")].filter((each) => each.checkVisibility());
  const last = lastUsed.get(home);
  return (
    shown.find((each) => each === last) ??
    shown.find((each) => each.dataset.url === last?.dataset.url) ?? // A swap has replaced it.
    shown.find((each) => each.closest("[data-takes-quotes]")) ??
    shown.find((each) => !standsAlone || each.closest("[data-always-writing]"))
  );
}

/** The browser's own `focus` puts the caret at the start for a moment, and words that are put in at once go there. */
export function focusField(field: HTMLElement): void {
  const editor = field.closest(".editor");
  ((editor && surfaces.get(editor)) || field).focus();
}

/** As if by its keys, into a field that has the focus. The browser's own command loses words that follow a chip. */
export function typeInto(field: HTMLElement, words: string): void {
  const input = surfaces.get(field.closest(".editor") ?? field)?.input;
  if (input?.type) input.type(words);
  else document.execCommand("insertText", false, words);
}

// `text:goto` with {line}, dispatched on an editor, puts the caret at the start of that line.
document.addEventListener("text:goto", (event) => {
  const surface = surfaces.get(event.target as Element);
  if (!surface) return;
  const body = surface.input.read();
  const above = body.split("\n").slice(0, (event as CustomEvent<{ line: number }>).detail.line - 1);
  const offset = above.reduce((sum, line) => sum + line.length + 1, 0);
  surface.focus(Math.min(offset, body.length));
});

// `text:insert` with {markdown} goes to the caret of the editor that it was dispatched on, else of the one in use.
// A picture or an equation comes with its {part} of a summary, and one whose caret has not been placed may first move it there.
// The event is cancelled when an editor took it.
document.addEventListener("text:insert", async (event) => {
  const { markdown, part } = (event as CustomEvent<{ markdown: Insertion; part?: string }>).detail;
  const editor = (event.target instanceof Element && event.target.closest(".editor")) || editorInUse(Boolean(part));
  const surface = editor && surfaces.get(editor);
  if (!surface) return;
  event.preventDefault();
  surface.focus();
  await surface.equip();
  if (part) editor.dispatchEvent(new CustomEvent("text:inserting", { detail: { part } }));
  insertInto(editor, markdown);
});

/** At the caret of the editor that is, or holds, `field`. */
export function insertInto(field: Element, insertion: Insertion): void {
  const editor = field.closest<HTMLElement>(".editor");
  const surface = editor && surfaces.get(editor);
  if (!surface) return;
  const markdown = typeof insertion === "string" ? insertion : insertion(editor);
  const [, caret] = surface.input.selection();
  const before = surface.input.read().slice(0, caret);
  if (/^(>|\[?!\[|\$\$|```|\||#)/.test(markdown)) {
    const gap = !before || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
    surface.input.replace(caret, caret, `${gap}${markdown.trimEnd()}\n\n`);
  } else {
    surface.input.replace(caret, caret, /\S$/.test(before) ? ` ${markdown}` : markdown);
  }
}
