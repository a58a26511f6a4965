// The tools above the summary. Each unfolds under its button, and one is open at a time.
import { part } from "../desk/parts.ts";

export class Drawers {
  readonly #top: HTMLElement;
  readonly #buttons: HTMLElement[];

  constructor(top: HTMLElement) {
    this.#top = top;
    this.#buttons = [...top.querySelectorAll<HTMLElement>("[aria-controls]")];
    top.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest("[aria-controls], [data-fold-up]");
      if (button?.matches("[aria-expanded=false]")) this.#show(button);
      else if (button) this.foldUp();
    });
    top.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !top.querySelector("[aria-expanded=true]")) return;
      event.preventDefault();
      this.foldUp();
    });
  }

  foldUp(): void {
    const open = this.#buttons.find((button) => button.ariaExpanded === "true");
    if (this.#top.contains(document.activeElement)) (open?.closest(".menu")?.querySelector("summary") ?? open)?.focus();
    this.#show(null);
  }

  #show(wanted: Element | null): void {
    part<HTMLDetailsElement>(this.#top, ".menu").open = false;
    for (const button of this.#buttons) {
      const drawer = part(this.#top, `#${button.getAttribute("aria-controls")}`);
      drawer.hidden = button !== wanted;
      button.ariaExpanded = String(!drawer.hidden);
      if (drawer.hidden) continue;
      drawer.dispatchEvent(new Event("summary:unfolded"));
      (drawer.querySelector("textarea") ?? drawer).focus({ preventScroll: true });
    }
  }
}
