// The list of a reading's claims and highlights. It is patched after every change, so what is open stays open.
import { openComment } from "../viewer/comment.ts";

export default function (ledger: HTMLElement): void {
  const entries = ledger.querySelector("[data-part=entries]");
  const refresh = () => entries?.dispatchEvent(new Event("ledger:stale"));

  ledger.addEventListener("click", ({ target }) => {
    const entry = (target as Element).closest("[data-comment]")?.closest(".ledger-entry");
    const [box, template] = [entry?.querySelector(".claim-comment"), entry?.querySelector("template")];
    if (box && template) openComment(box, () => document.importNode(template.content, true));
  });
  ledger.addEventListener("change", ({ target }) => {
    const pages = (target as Element).closest(".ledger-pages");
    if (pages) refresh();
  });
  const fillUnfolded = () => ledger.querySelector(".ledger-group[open] > ul:not(:has(li))") && refresh();
  ledger.addEventListener("toggle", fillUnfolded, true);
  fillUnfolded();
  // Pass 1's contributions and the comments can be changed while this list is hidden.
  ledger.closest(".panel")?.addEventListener("panel:shown", refresh);
  document.addEventListener("text:saved", (event) => {
    const isComment = (event as CustomEvent).detail.slot.startsWith("highlight.");
    if (isComment && ledger.checkVisibility() && !ledger.contains(event.target as Node)) refresh();
  });
  ledger.addEventListener("htmx:afterRequest", (event) => {
    const { target, detail } = event as CustomEvent;
    if (detail.successful && target instanceof HTMLFormElement && target.matches(".ledger-own")) target.reset();
  });
}
