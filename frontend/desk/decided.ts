// What the rest of the desk does when a decision bar comes back from the server.
import { onHtmx } from "../lib/htmx.ts";
import { openPanel } from "./parts.ts";

export function followDecisions(desk: HTMLElement): void {
  let hadFocus = false;
  onHtmx("beforeSwap", ({ target }) => {
    hadFocus ||= target.matches("[data-finished]") && target.contains(document.activeElement);
  });
  onHtmx("afterSwap", (_, event) => {
    const bar = event.target as HTMLElement;
    if (!bar.matches("[data-finished]")) return;
    const finished = bar.dataset.finished?.split(" ") ?? [];
    for (const time of document.querySelectorAll<HTMLElement>("[data-time-of]")) {
      const number = time.dataset.timeOf ?? "";
      time.toggleAttribute("data-stopped", !bar.dataset.asking?.split(" ").includes(number));
      document.querySelector(`[data-tab="pass${number}"]`)?.classList.toggle("finished", finished.includes(number));
    }
    if (!hadFocus || !openPanel(desk).contains(bar)) return;
    hadFocus = false;
    // The button that was pressed is gone, and a screen reader should hear what came of it.
    if (document.activeElement === document.body) bar.querySelector<HTMLElement>("[role=status]")?.focus();
  });
}
