// The dashboard's list: ticking rows, and following the papers as they arrive.
import { get } from "../lib/http.js";
import { patch } from "../lib/patch.ts";

const WHILE_BUSY_MS = 1000;
const AFTER_A_FAILURE_MS = 5000;

export default function (shelf: HTMLElement): void {
  const boxes = () => [...shelf.querySelectorAll<HTMLInputElement>("input[name=paper]")];
  const ticked = () => boxes().filter((box) => box.checked);
  const suggestions = new Suggestions();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let asking: AbortController | undefined;

  function showTicks(): void {
    shelf.querySelector("[data-ticked]")?.replaceChildren(`${ticked().length} ticked`);
    const all = shelf.querySelector<HTMLInputElement>("[data-tick-all]");
    if (all) all.checked = ticked().length > 0 && ticked().length === boxes().length;
  }

  function refreshAfter(milliseconds: number): void {
    clearTimeout(timer);
    timer = setTimeout(refresh, milliseconds);
  }

  async function refresh(): Promise<void> {
    if (document.hidden) return;
    asking?.abort();
    asking = new AbortController();
    const { signal } = asking;
    const url = new URL(shelf.dataset.url ?? "", location.href);
    for (const box of ticked()) url.searchParams.append("ticked", box.value);
    const fresh = document.createElement("template");
    try {
      const response = await get(url, { signal });
      if (!response.ok) return response.status >= 500 ? refreshAfter(AFTER_A_FAILURE_MS) : undefined;
      fresh.innerHTML = await response.text();
    } catch {
      if (!signal.aborted) refreshAfter(AFTER_A_FAILURE_MS);
      return;
    }
    const list = fresh.content.getElementById(shelf.id);
    if (list) patch(shelf, list);
    showTicks();
    suggestions.show(fresh.content.getElementById("read-next"));
    if ("busy" in shelf.dataset) refreshAfter(WHILE_BUSY_MS);
  }

  shelf.addEventListener("change", (event) => {
    const box = event.target;
    if (!(box instanceof HTMLInputElement && box.type === "checkbox")) return;
    // Keeps "tick all" from submitting the filters that it stands among.
    event.stopPropagation();
    if ("tickAll" in box.dataset) for (const each of boxes()) each.checked = box.checked;
    showTicks();
  });
  // Whoever has ticked some papers means those, by either button and by the key.
  shelf.addEventListener("submit", (event) => {
    if ((event.target as Element).id !== "triage" || !ticked().length) return;
    event.preventDefault();
    shelf.querySelector<HTMLElement>("[data-triage-ticked]")?.click();
  });
  for (const name of ["papers:changed", "work:followed", "visibilitychange"]) {
    document.addEventListener(name, () => refreshAfter(0));
  }
  showTicks();
  if ("busy" in shelf.dataset) refreshAfter(WHILE_BUSY_MS);
}

/** Read next. Its order changes as papers arrive, so it waits while the reader is choosing from it. */
class Suggestions {
  #waiting: Element | null = null;

  constructor() {
    for (const name of ["pointerover", "focusin"]) document.addEventListener(name, () => this.show(this.#waiting));
    // What a dismissal answers is newer than what waits here.
    document.addEventListener("htmx:afterSwap", () => {
      this.#waiting = null;
    });
  }

  show(fresh: Element | null): void {
    const live = fresh && document.getElementById(fresh.id);
    this.#waiting = live?.matches(":hover, :has(:focus-visible)") ? fresh : null;
    if (live && !this.#waiting) patch(live, fresh);
  }
}
