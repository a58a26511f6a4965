// How the rest of a page reaches an editor: the events `text:insert` and `text:goto`.
import type { Surface } from "./surface.ts";

const surfaces = new WeakMap<Element, Surface>();
/** Each panel of the desk remembers its own editor. Elsewhere the page does. */
const lastUsed = new WeakMap<Element, HTMLElement>();

export function register(editor: HTMLElement, surface: Surface): void {
  surfaces.set(editor, surface);
  const remember = () => lastUsed.set(editor.closest("[data-panel]") ?? document.body, editor);
  editor.addEventListener("focusin", remember);
  if (surface.focused) remember();
}

function editorInUse(): HTMLElement | undefined {
  const home = document.querySelector(".panel[data-panel]:not([hidden])") ?? document.body;
  const shown = [...home.querySelectorAll<HTMLElement>(".editor")].filter((each) => each.checkVisibility());
  const last = lastUsed.get(home);
  return (
    shown.find((each) => each === last) ??
    shown.find((each) => each.dataset.url === last?.dataset.url) ?? // A swap has replaced it.
    shown.find((each) => each.closest("[data-takes-quotes]")) ??
    shown[0]
  );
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
// The event is cancelled when an editor took it.
document.addEventListener("text:insert", (event) => {
  const editor = (event.target instanceof Element && event.target.closest(".editor")) || editorInUse();
  const surface = editor && surfaces.get(editor);
  if (!surface) return;
  event.preventDefault();
  surface.focus();
  const [, caret] = surface.input.selection();
  const before = surface.input.read().slice(0, caret);
  const { markdown } = (event as CustomEvent<{ markdown: string }>).detail;
  if (/^(>|!\[|\$\$|```|\||#)/.test(markdown)) {
    const gap = !before || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
    surface.input.replace(caret, caret, `${gap}${markdown.trimEnd()}\n\n`);
  } else {
    surface.input.replace(caret, caret, /\S$/.test(before) ? ` ${markdown}` : markdown);
  }
});
