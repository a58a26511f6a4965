// Where the keys go: to the paper at first, and to the worksheet on request, where the cursor was left.
import { isTyping } from "../lib/keys.js";
import { showSide } from "./halves.ts";
import { EDITOR_INPUT, firstShown, openPanel, part } from "./parts.ts";
import type { Tabs } from "./tabs.ts";

const PAGING = ["PageDown", "PageUp"];
const SCROLLING = [...PAGING, "ArrowDown", "ArrowUp", "Home", "End", " "];

export function setUpCursor(desk: HTMLElement, tabs: Tabs): void {
  const lastUsed = new WeakMap<Element, Element>();
  desk.addEventListener("focusin", (event) => {
    const field = event.target as HTMLElement;
    const panel = field.closest(".panel");
    // An editor may exchange its input for another, so the editor is what is remembered.
    if (panel && isTyping(field)) lastUsed.set(panel, field.closest(".editor") ?? field);
  });

  function lastField(panel: HTMLElement): HTMLElement | undefined {
    const last = lastUsed.get(panel);
    if (!(last instanceof HTMLElement) || !last.checkVisibility()) return undefined;
    return last.matches(".editor") ? firstShown(last, EDITOR_INPUT) : last;
  }

  function write(): void {
    showSide(desk, "worksheet");
    const panel = openPanel(desk);
    const first =
      firstShown(panel, `${EDITOR_INPUT}, .grid-frame input`) ?? firstShown(panel, "summary, button, a[href], select");
    (lastField(panel) ?? first ?? part(desk, ".worksheet")).focus();
  }

  part(desk, "[data-write]").addEventListener("click", () => (tabs.opening ? tabs.arrived.then(write) : write()));

  // After a click on a tab, typing goes on where it stopped. A key or a finger leaves the cursor at rest.
  part(document, ".desk-tabs").addEventListener("click", (event) => {
    if ((event as PointerEvent).pointerType !== "mouse") return;
    setTimeout(async () => {
      await tabs.arrived;
      const panel = openPanel(desk);
      const field = lastField(panel) ?? (panel.dataset.pass ? undefined : firstShown(panel, EDITOR_INPUT));
      field?.focus({ preventScroll: true });
    });
  });

  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.defaultPrevented || target.closest("dialog") || isTyping(target)) return;
    const inWorksheet = Boolean(target.closest(".worksheet"));
    if (event.key === "Escape" && inWorksheet) target.blur();
    const keys = target === document.body || target.matches("[data-tab]") ? SCROLLING : inWorksheet ? [] : PAGING;
    // The browser then scrolls whatever has the focus.
    if (keys.includes(event.key) && desk.querySelector(".desk-pane")?.checkVisibility({ visibilityProperty: true })) {
      firstShown(desk, ".viewer-scroll, .no-pdf")?.focus({ preventScroll: true });
    }
  });
}
