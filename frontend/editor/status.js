// What an editor says about its draft: the state in a few words, and both texts after a conflict.
function words({ state, stored, reason, formatted }) {
  const kept = stored ? "Your words are kept in this browser" : "Keep this page open: the browser can’t store your words";
  return {
    saved: formatted === false ? "Saved. Too slow to format, so shown as typed." : "Saved",
    saving: "Saving…",
    offline: reason
      ? `${reason} ${kept}, and saving goes on by itself.`
      : `Offline. ${kept}, and saving goes on when the server is back.`,
    "signed-out": `${reason ?? "Your login has expired."} ${kept}.`,
    refused: `Not saved. ${reason ?? "The server refused this text."} ${kept}.`,
    conflict: "Changed elsewhere. Choose what to keep.",
  }[state];
}

export function showStatus(editor, draft) {
  const status = editor.querySelector(".editor-status");
  editor.dataset.state = draft.state;
  if (status.textContent !== words(draft)) status.textContent = words(draft);
  if (draft.state === "signed-out") offerLogin(editor, status);
  else editor.querySelector(".editor-login")?.remove();
  if (draft.state === "conflict") showConflict(editor, draft);
  else editor.querySelector(".editor-conflict")?.remove();
}

// Any page asks for the login. In a tab of its own, so that this one stays as it is.
function offerLogin(editor, status) {
  if (editor.querySelector(".editor-login")) return;
  const link = { className: "editor-login", href: "/", target: "_blank", textContent: "Sign in again" };
  status.after(Object.assign(document.createElement("a"), link));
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
