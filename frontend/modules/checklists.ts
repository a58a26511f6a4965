// Pass 2's checklists. Picking one, here or in the gallery, adds it and leaves the others as they are.
import { htmx } from "../lib/htmx.ts";
import { isTyping } from "../lib/keys.js";

const named = () => location.hash.match(/^#checklist-([\w-]+)$/)?.[1];

export default function (list: HTMLElement): void {
  function reveal(id: string | undefined): void {
    const checklist = list.querySelector<HTMLDetailsElement>(`#checklist-${id}`);
    if (!checklist) return;
    for (const fold of [checklist, list.closest("details")]) if (fold) fold.open = true;
    if (!isTyping(document.activeElement)) checklist.scrollIntoView({ block: "start" });
  }

  let loading = Promise.resolve();
  function load(wanted: string | undefined): void {
    const url = `${list.dataset.url}?open=${wanted ?? ""}`;
    loading = loading
      .then(() => htmx().ajax("GET", url, { source: list, swap: "patch" }))
      .then(
        () => reveal(wanted),
        () => addEventListener("online", () => load(wanted), { once: true }),
      );
  }

  list.setAttribute("hx-ext", "patch");
  document.addEventListener("checklists:changed", (event) => load((event as CustomEvent).detail?.open));
  list.closest(".panel")?.addEventListener("panel:shown", () => {
    for (const questions of list.querySelectorAll(".checklist [hx-get]:has(.prompt)")) {
      questions.dispatchEvent(new Event("checklist:stale"));
    }
    reveal(named());
  });
  load(named());
}
