// The bar over the equation that the reader points at, taps or steps to. Nothing lies over the equation itself.
import { isTyping } from "../../lib/keys.js";
import { float } from "../dom.js";
import { contains } from "../page-text.js";
import { footOf, type PageBox } from "../places.ts";
import type { Viewer } from "../viewer.js";
import type { EquationActions } from "./actions.ts";
import { inReadingOrder } from "./order.ts";
import type { PaperMaths } from "./paper-maths.ts";
import type { Formula } from "./pieces.ts";
import { frameOf, nameOf } from "./showing.ts";

const BEFORE_SHOWING = 200;
const BEFORE_HIDING = 350;
// What `float` leaves between an element and its anchor.
const GAP = 8;

export function setUpBar(viewer: Viewer, maths: PaperMaths, actions: EquationActions): void {
  const bar: HTMLElement = viewer.part("equation-bar");
  let displays: Formula[] = [];
  let [open, pointed, steppedTo]: (Formula | undefined)[] = [];
  /** A bar that was asked for stays when the pointer leaves. */
  let held = false;
  let timer: ReturnType<typeof setTimeout>;

  function place(): void {
    const anchor = open && footOf(open.boxes);
    const sheet = anchor && viewer.stack?.sheetShowing(anchor);
    if (!anchor || !sheet) return;
    const { left, top, width, bottom } = sheet.rectangleOf(anchor.box);
    const frame = viewer.stack.scroller.getBoundingClientRect();
    bar.hidden = bottom < frame.top || top > frame.bottom;
    if (bar.hidden) return;
    // The words below an equation explain it, so they stay uncovered if they can.
    const above = top - bar.offsetHeight - GAP / 2;
    float(bar, new DOMRect(left, (above > frame.top ? above : bottom) - GAP, width, 0));
  }

  function show(formula?: Formula, { hold = false } = {}): void {
    clearTimeout(timer);
    if (!formula && !open) return;
    if (!formula && bar.contains(document.activeElement)) viewer.focus();
    const wasOpen = formula === open;
    [open, held, bar.hidden] = [formula, hold, !formula];
    viewer.overlays.set("equation", formula ? [{ boxes: [frameOf(formula)], className: "mark-equation" }] : []);
    if (!formula) return;
    bar.dataset.equation = String(maths.known.formulas.indexOf(formula));
    bar.ariaLabel = nameOf(formula);
    // While the cursor is in a text, the bar's keys would be typed there.
    if (!wasOpen) bar.toggleAttribute("data-keyless", isTyping(document.activeElement));
    actions.offer(bar);
    place();
  }

  function under(event: MouseEvent): Formula | undefined {
    const sheet = viewer.sheetUnder(event);
    if (!sheet || viewer.root.hasAttribute("data-dragging") || !viewer.part("menu").hidden) return;
    const [x, y] = sheet.pointOf(event);
    const isUnder = ({ page, box }: PageBox) => page === sheet.page && contains(box, x, y) && sheet.shows(box);
    return displays.find((formula) => isUnder(frameOf(formula)));
  }

  /** From the last one that was stepped to, if its page is still in view, and else from the top of the pane. */
  function neighbour(by: number): Formula | undefined {
    const { index = 0, y = 0 } = (viewer.view === "paper" && viewer.stack.position) || {};
    const from = open ?? steppedTo;
    if (from && viewer.view === "paper" && Math.abs(footOf(from.boxes).page - viewer.page) <= (open ? 1 : 0)) {
      return displays[displays.indexOf(from) + by];
    }
    const isAhead = ({ boxes }: Formula) => footOf(boxes).page + footOf(boxes).box[1] >= index + 1 + y;
    return by > 0 ? displays.find(isAhead) : displays.findLast((formula) => !isAhead(formula));
  }

  viewer.action("step-equation", async ({ value }: HTMLButtonElement) => {
    await maths.load();
    const next = neighbour(Number(value));
    const none = `No ${Number(value) > 0 ? "later" : "earlier"} equation was found.`;
    viewer.say(next ? "" : maths.known.pending ? "The paper’s maths is still being read." : none);
    if (!next) return;
    const how = { flash: false, wayBack: !open, view: "paper" };
    await viewer.jump(next.boxes, how);
    steppedTo = next;
    show(next, { hold: true });
    bar.focus({ preventScroll: true });
  });

  viewer.on("pointermove", (event: PointerEvent) => {
    if (event.pointerType === "touch") return;
    const formula = bar.contains(event.target as Node) ? open : event.buttons ? undefined : under(event);
    if (formula === pointed) return;
    pointed = formula;
    clearTimeout(timer);
    if (formula === open || (held && !formula)) return;
    timer = setTimeout(show, formula ? BEFORE_SHOWING : BEFORE_HIDING, formula);
  });
  viewer.on("pointerleave", () => {
    pointed = undefined;
    if (!held) show();
  });
  viewer.on("pointerdown", ({ target }: PointerEvent) => bar.contains(target as Node) || show());
  viewer.on("click", (event: MouseEvent) => {
    const formula = getSelection()?.isCollapsed && under(event);
    if (formula) show(formula, { hold: true });
  });
  viewer.onDocument("keydown", ({ key }: KeyboardEvent) => key === "Escape" && show());
  viewer.onDocument("text:insert", () => show());
  for (const type of ["viewer:view", "viewer:menu"]) viewer.on(type, () => show());
  viewer.on("viewer:moved", place);
  new ResizeObserver(place).observe(bar);
  viewer.on("maths:loaded", () => {
    show();
    steppedTo = undefined;
    const all = maths.known.formulas.filter(({ displayed }) => displayed);
    const order = inReadingOrder(all.map(({ boxes }) => footOf(boxes)));
    displays = all.sort((one, other) => order(footOf(one.boxes)) - order(footOf(other.boxes)));
  });
}
