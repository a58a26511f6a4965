// What an editor says about its draft: the state in a few words, and after a conflict the passages to choose between.
import { toast } from "../lib/toast.js";
import type { Draft } from "./draft.ts";

function words({ state, stored, answer: { error, formatted } }: Draft): string {
  const kept = stored
    ? "Your words are kept in this browser"
    : "Keep this page open: the browser can’t store your words";
  return {
    saved: formatted === false ? "Saved. Too slow to format, so shown as typed." : "Saved",
    saving: "Saving…",
    offline: error
      ? `${error} ${kept}, and saving goes on by itself.`
      : `Offline. ${kept}, and saving goes on when the server is back.`,
    "signed-out": `${error ?? "Your login has expired."} ${kept}.`,
    refused: `Not saved. ${error ?? "The server refused this text."} ${kept}.`,
    conflict: "The same passage was changed elsewhere. Saving waits until you choose what to keep.",
  }[state];
}

/** Returns the function to call after each change of the draft. */
export function status(editor: HTMLElement, draft: Draft, resume: () => void): () => void {
  const notes = editor.querySelector(".editor-notes") as HTMLElement;
  const line = notes.querySelector(".editor-status") as HTMLElement;
  let shownPanel: string | undefined;

  notes.addEventListener("click", async ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-keep]");
    const overlap = button?.closest<HTMLElement>("[data-overlap]")?.dataset.overlap;
    if (!button?.dataset.keep || !overlap) return;
    await draft.keep(overlap, button.dataset.keep);
    const next = notes.querySelector<HTMLElement>("[data-keep]");
    if (next) next.focus();
    else resume();
  });

  return () => {
    const needsWriter = draft.state === "conflict" || draft.state === "refused";
    if (needsWriter && editor.dataset.state !== draft.state) callBack(editor);
    editor.dataset.state = draft.state;
    editor.classList.toggle("is-stuck", draft.state !== "saved" && draft.state !== "saving");
    if (line.textContent !== words(draft)) line.textContent = words(draft);
    const login = notes.querySelector(".editor-login");
    if (draft.state !== "signed-out") login?.remove();
    else if (!login) line.after(loginLink());
    const panel = draft.state === "conflict" ? draft.answer.panel : undefined;
    if (panel === shownPanel) return;
    shownPanel = panel;
    notes.querySelector(".editor-conflict")?.remove();
    if (panel) notes.insertAdjacentHTML("beforeend", panel);
  };
}

/** The writer may have moved on to another panel before the server answered. */
function callBack(editor: HTMLElement): void {
  const editors = [...document.querySelectorAll<HTMLElement>(".editor")];
  if (editors.some((each) => each.dataset.url === editor.dataset.url && each.checkVisibility())) return;
  const label = editor.querySelector(".editor-input [aria-label]")?.ariaLabel;
  toast(`“${label}” is not saved. Go back to it to see why.`, { error: true });
}

// Any page asks for the login. In a tab of its own, so that this one stays as it is.
function loginLink(): HTMLElement {
  const link = { className: "editor-login", href: "/", target: "_blank", textContent: "Sign in again" };
  return Object.assign(document.createElement("a"), link);
}
