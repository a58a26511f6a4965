// An editor keeps up with what is written elsewhere: when its writer comes back to it, and in a team note all along.
import type { Draft } from "./draft.ts";

const BUSY_MS = 1000;
const QUIET_MS = 5000;
const QUIET_AFTER_MS = 120_000;

export function watch(editor: HTMLElement, draft: Draft): void {
  editor.addEventListener("focusin", ({ relatedTarget }) => {
    // On the first visit, the focus comes by way of the textarea that CodeMirror replaces.
    if (relatedTarget instanceof HTMLTextAreaElement || !editor.contains(relatedTarget as Node | null)) draft.refresh();
  });
  // A summary or note is looked at without a click, and another tab may have added to it.
  if (editor.closest("[data-always-writing]"))
    addEventListener("focus", () => editor.checkVisibility() && draft.refresh());
  if (!("live" in editor.dataset)) return;
  let stirredAt = Date.now();
  draft.addEventListener("saved", () => {
    stirredAt = Date.now();
  });
  async function look(): Promise<void> {
    if (!editor.isConnected) return;
    if (!document.hidden && editor.checkVisibility()) await draft.refresh();
    setTimeout(look, Date.now() - stirredAt < QUIET_AFTER_MS ? BUSY_MS : QUIET_MS);
  }
  setTimeout(look, BUSY_MS);
}
