// A text that reads as prose, and is written in place. Its input never leaves the tab order: at rest it is only unseen.

import { applied, difference } from "../editor/changes.ts";
import { completion } from "../editor/completion.js";
import { copyPastedAttachments } from "../editor/copies.ts";
import { draftFor } from "../editor/draft.ts";
import { followCaret } from "../editor/following.js";
import { acceptImages } from "../editor/images.js";
import { register } from "../editor/inserting.ts";
import { unlinkRefusedClips } from "../editor/pictures.ts";
import { afterClick, clickedOffset } from "../editor/pointer.js";
import { status } from "../editor/status.ts";
import { Surface } from "../editor/surface.ts";
import { watch } from "../editor/watching.ts";
import { typeset } from "../lib/math.js";
import "../lib/previews.js";

export default function (editor: HTMLElement): void {
  const part = <Part extends HTMLElement>(selector: string) => editor.querySelector(selector) as Part;
  const textarea = part<HTMLTextAreaElement>("textarea");
  const [box, view, history] = [part(".editor-input"), part(".editor-view"), part(".editor-history")];
  const { url = "", account = "", slot } = editor.dataset;
  const served = textarea.defaultValue;
  const version = Number(editor.dataset.version);
  // Without the server's rendering, an editor shows its source.
  let shownHtml = view.childElementCount ? view.innerHTML : undefined;
  const draft = draftFor({ url, account, body: served, version, html: shownHtml, live: "live" in editor.dataset });
  typeset(view);

  // Words typed before this script arrived join those that were recovered.
  if (textarea.value !== served) draft.edit(draft.dirty ? `${draft.body}\n\n${textarea.value}` : textarea.value);
  const surface = new Surface(editor, textarea, () => {
    draft.edit(surface.input.read());
    complete();
  });
  const complete = completion(editor, surface);
  const showStatus = status(editor, draft, () => surface.focus());
  register(editor, surface);
  watch(editor, draft);
  Object.defineProperty(editor, "markdown", { get: () => surface.input.read() });
  const alwaysWriting = Boolean(editor.closest("[data-always-writing]"));

  function layOut(): void {
    const empty = !draft.body.trim();
    const showsSource = alwaysWriting || surface.focused || draft.dirty || (!empty && draft.html === undefined);
    editor.classList.toggle("is-writing", showsSource || empty);
    editor.classList.toggle("is-empty", empty);
    if (showsSource) surface.wake();
    // Beside the source, the preview scrolls by itself.
    if (showsSource && editor.classList.contains("is-long")) view.tabIndex = 0;
    else if (view !== document.activeElement) view.removeAttribute("tabindex");
    if (draft.html === undefined || draft.html === shownHtml) return;
    view.innerHTML = shownHtml = draft.html;
    (window as { htmx?: { process(element: Element): void } }).htmx?.process(view);
    view.dispatchEvent(new CustomEvent("htmx:load", { bubbles: true, detail: { elt: view } })); // starts embeds' modules
    typeset(view).then(() => surface.focused && followCaret(view, surface.input));
  }

  function update(): void {
    const shown = surface.input.read();
    if (shown !== draft.body) {
      const exact = applied(shown, draft.arrived) === draft.body && draft.arrived.every(({ to }) => to <= shown.length);
      surface.input.follow(exact ? draft.arrived : [difference(shown, draft.body)]);
    }
    showStatus();
    afterClick(layOut);
  }

  // The draft outlives an editor that is swapped away, and must then let go of it.
  function onDraft(name: string, listener: () => void): void {
    const heard = () => (editor.isConnected ? listener() : draft.removeEventListener(name, heard));
    draft.addEventListener(name, heard);
  }

  onDraft("change", update);
  onDraft("saved", () => {
    const detail = { slot, url, version: draft.version, body: draft.base };
    editor.dataset.version = String(draft.version);
    history.hidden = false;
    editor.dispatchEvent(new CustomEvent("text:saved", { bubbles: true, detail }));
  });

  box.addEventListener("focusin", layOut);
  box.addEventListener("focusout", () => {
    if (draft.state === "saving") draft.send();
    queueMicrotask(() => afterClick(layOut));
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) surface.input.element.blur();
    if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      draft.send();
    }
  });
  for (const name of ["keyup", "click"]) box.addEventListener(name, () => followCaret(view, surface.input));
  view.addEventListener("click", (event) => {
    if ((event.target as Element).closest("a, button, summary, .embedded") || !getSelection()?.isCollapsed) return;
    const offset = clickedOffset(event, view, draft.body);
    editor.classList.add("is-writing");
    surface.focus(offset);
  });
  // History stands before the input, and is a stop only for Shift+Tab from within.
  editor.addEventListener("focusin", () => history.removeAttribute("tabindex"));
  editor.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget !== history) history.tabIndex = -1;
  });
  function report(problem: string): void {
    part(".editor-problem").textContent = problem;
    box.addEventListener("keydown", () => part(".editor-problem").replaceChildren(), { once: true });
  }
  acceptImages(editor, surface, report);
  copyPastedAttachments(editor, surface, report);
  unlinkRefusedClips(editor, surface);

  if (draft.dirty || draft.body !== surface.input.read()) update();
  if (editor.hasAttribute("data-autofocus") && !surface.focused) surface.focus(draft.body.length);
  layOut();
  editor.dataset.ready = "";
}
