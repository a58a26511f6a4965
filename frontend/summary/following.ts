// Keeps the summary's editor and the server in step: an untouched draft follows the answers, and additions arrive.
import { part } from "../desk/parts.ts";
import { drafts } from "../lib/editors.js";

interface Text {
  version: number;
  body: string;
  html: string;
}

/** Calls `rewritten` with the first line that changed, when a request of the writer's has changed the text. */
export function followServer(
  desk: HTMLElement,
  editor: HTMLElement,
  rewritten: (sender: Element, line: number) => void,
): void {
  const draft = drafts.get(editor.dataset.url);
  const [offer, drafted] = [part(desk, "#summary-offer"), part(desk, "#summary-drafted")];
  let untouched = !draft.version && !draft.dirty;

  draft.addEventListener("change", () => {
    if (untouched && draft.dirty) drafted.dispatchEvent(new Event("summary:touched"));
    untouched = !draft.version && !draft.dirty;
  });

  desk.addEventListener("htmx:configRequest", (event) => {
    const { target, parameters } = (event as CustomEvent).detail;
    if (target === offer) parameters.version = draft.version;
  });

  offer.addEventListener("htmx:afterSwap", (event) => {
    const sent = offer.querySelector<HTMLElement>("[data-text]");
    if (!sent) return;
    sent.remove();
    const text: Text = JSON.parse(sent.dataset.text ?? "");
    // Words typed meanwhile are saved first, and the server then brings the two versions together.
    if (draft.dirty || text.version < draft.version) return;
    const before: string[] = draft.body.split("\n");
    part<HTMLInputElement>(drafted, "input[name=passages]").value = sent.dataset.passages ?? "";
    draft.catchUp(text);
    editor.dataset.version = draft.version;
    part(editor, ".editor-history").hidden = !draft.version;
    const changed = text.body.split("\n").findIndex((line, index) => line.trim() && line !== before[index]);
    const { verb, elt } = (event as CustomEvent).detail.requestConfig;
    if (verb === "post") rewritten(elt, Math.max(changed, 0) + 1);
  });
}
