const SHOWN_MS = 6000;

/** Say something in the corner of the page. An error stays until it is clicked or another message takes its place. */
export function toast(message, { error = false } = {}) {
  const note = document.createElement("p");
  note.className = error ? "toast error" : "toast";
  note.textContent = message;
  document.getElementById("toasts").replaceChildren(note);
  if (!error) setTimeout(() => note.remove(), SHOWN_MS);
}

for (const note of document.querySelectorAll("#toasts .toast:not(.error)")) setTimeout(() => note.remove(), SHOWN_MS);
