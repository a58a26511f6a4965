// A text that reads as prose, and is written in place. Its input never leaves the tab order: at rest it is only unseen.
import { completion } from "../editor/completion.js";
import { draftFor } from "../editor/draft.js";
import { followCaret } from "../editor/following.js";
import { acceptImages } from "../editor/images.js";
import { afterClick, clickedOffset } from "../editor/pointer.js";
import { showStatus } from "../editor/status.js";
import { textareaSurface } from "../editor/textarea.js";
import { typeset } from "../lib/math.js";
import "../lib/previews.js";

const surfaces = new WeakMap();
let lastFocused;

async function surfaceFor(textarea, onEdit) {
  if (textarea.hidden) {
    const loaded = await import("../editor/codemirror.js").catch(() => null);
    if (loaded) return loaded.codemirrorSurface(textarea, onEdit);
    Object.assign(textarea, { hidden: false, ariaLabel: textarea.dataset.label });
  }
  return textareaSurface(textarea, onEdit);
}

export default async function (editor) {
  const textarea = editor.querySelector("textarea");
  const view = editor.querySelector(".editor-view");
  const { url, account, slot } = editor.dataset;
  const draft = draftFor({ url, account, body: textarea.defaultValue, version: Number(editor.dataset.version) });
  typeset(view);
  if (editor.classList.contains("is-long")) view.tabIndex = 0; // Beside the source it scrolls by itself.

  // Words typed before this script arrived join those that were recovered.
  if (textarea.value !== textarea.defaultValue) draft.edit(draft.dirty ? `${draft.body}\n\n${textarea.value}` : textarea.value);
  const surface = await surfaceFor(textarea, () => {
    draft.edit(surface.read());
    surface.fit();
    complete();
  });
  const complete = completion(editor, surface);
  surfaces.set(editor, surface);

  const focused = () => document.activeElement === surface.element;
  const alwaysWriting = Boolean(editor.closest("[data-always-writing]"));
  let shownHtml;

  function layOut() {
    editor.classList.toggle("is-writing", alwaysWriting || focused() || draft.dirty || !draft.body.trim());
    editor.classList.toggle("is-empty", !draft.body.trim());
    surface.fit();
    if (draft.html === shownHtml) return;
    view.innerHTML = shownHtml = draft.html;
    window.htmx?.process(view);
    view.dispatchEvent(new CustomEvent("htmx:load", { bubbles: true, detail: { elt: view } })); // starts embeds' modules
    typeset(view).then(() => focused() && followCaret(view, surface));
  }

  function update() {
    if (!editor.isConnected) return;
    if (surface.read() !== draft.body) surface.replace(0, surface.read().length, draft.body);
    showStatus(editor, draft);
    afterClick(layOut);
  }

  draft.addEventListener("change", update);
  draft.addEventListener("saved", () => {
    const detail = { slot, url, version: draft.version, body: draft.savedBody };
    editor.dataset.version = draft.version;
    editor.querySelector(".editor-history").hidden = false;
    editor.dispatchEvent(new CustomEvent("text:saved", { bubbles: true, detail }));
  });

  surface.element.addEventListener("focus", () => {
    lastFocused = editor;
    layOut();
  });
  surface.element.addEventListener("blur", () => {
    if (draft.state === "saving") draft.send();
    afterClick(layOut);
  });
  surface.element.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) surface.element.blur();
    if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      draft.send();
    }
  });
  for (const name of ["keyup", "click"]) surface.element.addEventListener(name, () => followCaret(view, surface));
  view.addEventListener("click", (event) => {
    if (event.target.closest("a, button, summary, .embedded") || !getSelection().isCollapsed) return;
    const offset = clickedOffset(event, view, draft.body);
    editor.classList.add("is-writing");
    surface.focus(offset);
  });
  acceptImages(editor, surface, (problem) => {
    editor.querySelector(".editor-problem").textContent = problem;
    surface.element.addEventListener("keydown", () => editor.querySelector(".editor-problem").replaceChildren(), { once: true });
  });

  if (surface.read() !== textarea.defaultValue && !draft.dirty) draft.edit(surface.read());
  if (draft.dirty || draft.body !== surface.read()) update();
  if (focused()) lastFocused = editor;
  else if (editor.hasAttribute("data-autofocus")) surface.focus(draft.body.length);
  layOut();
  editor.dataset.ready = "";
}

// `text:goto` with {line}, dispatched on an editor, puts the caret at the start of that line.
document.addEventListener("text:goto", ({ target, detail }) => {
  const surface = surfaces.get(target);
  if (!surface) return;
  const above = surface.read().split("\n").slice(0, detail.line - 1);
  target.classList.add("is-writing");
  surface.focus(Math.min(above.reduce((sum, line) => sum + line.length + 1, 0), surface.read().length));
});

// `text:insert` with {markdown} goes to the caret of the editor that it was dispatched on, else of the last one in use.
// The event is cancelled when an editor took it.
document.addEventListener("text:insert", (event) => {
  const candidates = [event.target.closest?.(".editor"), lastFocused, ...document.querySelectorAll(".editor")];
  const editor = candidates.find((each) => surfaces.has(each) && each.offsetParent);
  if (!editor) return;
  event.preventDefault();
  const surface = surfaces.get(editor);
  const end = surface.read().length;
  const [, caret] = editor === lastFocused ? surface.selection() : [end, end];
  const before = surface.read().slice(0, caret);
  const { markdown } = event.detail;
  const isBlock = /^(>|!\[|\$\$|```|\||#)/.test(markdown);
  const gap = isBlock ? before && "\n\n".slice(before.match(/\n{0,2}$/)[0].length) : /\S$/.test(before) ? " " : "";
  surface.focus();
  surface.replace(caret, caret, gap + (isBlock ? `${markdown.trimEnd()}\n\n` : markdown));
});
