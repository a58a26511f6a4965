// What an editor says about its draft: the state in a few words, and both texts after a conflict.
function words({ state, stored, reason, formatted }) {
  const kept = stored ? "Your words are kept in this browser" : "Keep this page open: the browser can’t store your words";
  return {
    saved: formatted === false ? "Saved. Too slow to format, so shown as typed." : "Saved",
    saving: "Saving…",
    offline: `Offline. ${kept}, and are sent when the server is back.`,
    "signed-out": `You are logged out. ${kept}.`,
    refused: `Not saved. ${reason ?? "The server refused this text."} ${kept}.`,
    conflict: "Changed elsewhere. Choose what to keep.",
  }[state];
}

export function showStatus(editor, draft) {
  const status = editor.querySelector(".editor-status");
  editor.dataset.state = draft.state;
  if (status.textContent !== words(draft)) status.textContent = words(draft);
  editor.querySelector(".editor-login").hidden = draft.state !== "signed-out";
  if (draft.state === "conflict") showConflict(editor, draft);
  else editor.querySelector(".editor-conflict")?.remove();
}

function showConflict(editor, draft) {
  if (!editor.querySelector(".editor-conflict")) {
    editor.insertAdjacentHTML("beforeend", draft.theirs.panel);
    editor.querySelector(".editor-conflict").addEventListener("click", (event) => {
      const choices = { mine: draft.body, theirs: draft.theirs.body, both: `${draft.theirs.body}\n\n${draft.body}` };
      const choice = event.target.closest("[data-keep]")?.dataset.keep;
      if (choice) draft.settle(choices[choice]);
    });
  }
  if (draft.body !== draft.keptBody) editor.querySelector("[data-side=mine]").textContent = draft.body;
}
