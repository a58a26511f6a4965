// Where the keys go: to the paper at first, and to the worksheet on request, where the cursor was left.
import { focusField, type Insertion, insertInto, typeInto, whenEquipped } from "../editor/inserting.ts";
import { isTyping } from "../lib/keys.js";
import { showSide } from "./halves.ts";
import { EDITOR_INPUT, firstShown, openPanel, part } from "./parts.ts";
import type { Tabs } from "./tabs.ts";

const PATIENCE_MS = 3000;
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

  function field(): HTMLElement {
    showSide(desk, "worksheet");
    const panel = openPanel(desk);
    const first =
      firstShown(panel, `${EDITOR_INPUT}, .grid-frame input`) ?? firstShown(panel, "summary, button, a[href], select");
    return lastField(panel) ?? first ?? part(desk, ".worksheet");
  }

  /** In an empty editor the caret has only one place, so its script need not be waited for. */
  function editorToWaitFor(): HTMLElement | null {
    const input = field();
    return input instanceof HTMLTextAreaElement && !input.value ? null : input.closest(".editor");
  }

  /** Words that are typed while a panel or its editor is on its way wait in an unseen field, so that none goes astray. */
  async function writeOnArrival(chosen?: Promise<void>, markdown: Insertion = ""): Promise<void> {
    const early = Object.assign(document.createElement("textarea"), { className: "visually-hidden", tabIndex: -1 });
    early.ariaLabel = "What you type while the editor loads";
    desk.append(early);
    early.focus({ preventScroll: true });
    await chosen;
    await tabs.arrived;
    const editor = markdown ? field().closest<HTMLElement>(".editor") : editorToWaitFor();
    if (editor) await Promise.race([whenEquipped(editor), new Promise((done) => setTimeout(done, PATIENCE_MS))]);
    const active = document.activeElement as HTMLElement;
    if (markdown || early.value || early === active) focusField(field());
    if (markdown) insertInto(field(), markdown);
    if (early.value) typeInto(field(), early.value);
    early.remove();
    if (active === early) return;
    // The writer has left meanwhile, by Escape or a click.
    (document.activeElement as HTMLElement).blur();
    active.focus({ preventScroll: true });
  }

  part(desk, "[data-write]").addEventListener("click", () =>
    tabs.opening || editorToWaitFor() ? writeOnArrival() : field().focus(),
  );
  // `desk:write` with {chosen}, a promise that settles once the panel to write in has been asked for.
  desk.addEventListener("desk:write", (event) => writeOnArrival((event as CustomEvent).detail.chosen));

  // A grid has no text, so a quotation beside it goes into the paper's notes, with whatever is typed after it.
  // So does a clip, which says `orInNotes`, beside any panel with no text in view.
  document.addEventListener("text:insert", (event) => {
    const { markdown, orInNotes } = (event as CustomEvent).detail;
    if (event.defaultPrevented || !(orInNotes || firstShown(openPanel(desk), ".grid-frame input"))) return;
    event.preventDefault();
    const notes = new URL(part(document, "[data-tab=notes]").dataset.under ?? "", location.href);
    writeOnArrival(tabs.go(notes), markdown);
  });

  // After a click on a tab, typing goes on where it stopped. A key or a finger leaves the cursor at rest.
  part(document, ".desk-tabs").addEventListener("click", (event) => {
    const tab = (event.target as Element).closest("[data-tab]");
    if (!tab || (event as PointerEvent).pointerType !== "mouse") return;
    const isPass = tab.matches("[data-tab^=pass]");
    setTimeout(() => {
      if (tabs.opening && !isPass) writeOnArrival();
      if (tabs.opening) return;
      const panel = openPanel(desk);
      const last = lastField(panel) ?? (isPass ? undefined : firstShown(panel, EDITOR_INPUT));
      last?.focus({ preventScroll: true });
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
