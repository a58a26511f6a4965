// Small behaviours that any page can ask for with an attribute.
import { copy } from "./clipboard.ts";

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
  target.closest(".toast")?.remove();
  if (target.matches("dialog") || target.closest("[data-close]")) target.closest("dialog")?.close();
  const opener = target.closest("[data-open]");
  if (opener) document.getElementById(opener.dataset.open).showModal();
  if (target.closest("[data-print]")) print();
  const copier = target.closest("[data-copy]");
  if (copier) await copy(copier.dataset.copy);
});

// A fold whose summary has data-focuses opens with the cursor in its first field, before another key can be pressed.
document.addEventListener("click", (event) => {
  const fold = event.target.closest("summary[data-focuses]")?.parentElement;
  if (!fold || fold.open) return;
  event.preventDefault();
  fold.open = true;
  fold.querySelector("textarea, input:not([type=hidden])").focus();
});

document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector("details.menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// Choosing the same file again, as after it was refused and mended, would not count as a change.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-autosubmit] [type=file]")) target.value = "";
});

document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-autosubmit]")) target.form?.requestSubmit();
});

document.addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (!question || confirm(question)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// An address may point into a folded part, or into one that htmx has yet to load.
let revealed = null;
function revealTarget() {
  const target = location.hash !== revealed && document.getElementById(location.hash.slice(1));
  if (!target) return;
  revealed = location.hash;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  target.scrollIntoView({ block: "nearest" });
}
revealTarget();
addEventListener("hashchange", revealTarget);
document.addEventListener("panel:shown", () => {
  revealed = null;
  revealTarget();
});
document.addEventListener("htmx:afterSettle", revealTarget);
