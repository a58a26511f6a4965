// How the paper and the worksheet share the screen: side by side, or one at a time where it is narrow.
import { Drawer } from "../lib/drawer.ts";
import { openPanel, part } from "./parts.ts";

const NARROWEST = 25;
const WIDEST = 75;
// A grid needs more room than prose, so it has a width of its own.
const SPLITS = {
  prose: { key: "prose", percent: 58 },
  grid: { key: "grid", percent: 42 },
};
const STEPS: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2 };

export function setUpDivider(desk: HTMLElement): void {
  const divider = part(desk, ".divider");
  const current = () => (openPanel(desk).dataset.panel === "table" ? SPLITS.grid : SPLITS.prose);
  const chosen = new Drawer<number>("split");
  const split = (percent: number) => {
    desk.style.setProperty("--split", `${percent}%`);
    divider.ariaValueNow = String(percent);
  };
  const restore = () => split(chosen.get(current().key) ?? current().percent);
  const move = (percent: number) => {
    const bounded = Math.round(Math.min(WIDEST, Math.max(NARROWEST, percent)));
    chosen.put(current().key, bounded);
    split(bounded);
  };
  restore();
  desk.addEventListener("panel:shown", restore);

  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", (event) => {
    if (divider.hasPointerCapture(event.pointerId)) move((100 * event.clientX) / desk.clientWidth);
  });
  divider.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (step) move(Number(divider.ariaValueNow) + step);
  });
}

export function showSide(desk: HTMLElement, side: string): void {
  desk.dataset.showing = side;
  for (const button of desk.querySelectorAll<HTMLElement>("[data-show]")) {
    button.ariaPressed = String(button.dataset.show === side);
  }
}

export function setUpSides(desk: HTMLElement): void {
  for (const button of desk.querySelectorAll<HTMLElement>("[data-show]")) {
    button.addEventListener("click", () => showSide(desk, button.dataset.show ?? "paper"));
  }
  // Addresses such as #page=3 name a place in the paper; any other names a part of the worksheet.
  const followHash = () => {
    if (location.hash) showSide(desk, /^#(?!cell=).*=/.test(location.hash) ? "paper" : "worksheet");
  };
  showSide(desk, desk.dataset.showing ?? "paper");
  followHash();
  addEventListener("hashchange", followHash);
  desk.addEventListener("viewer:wanted", () => showSide(desk, "paper"));
  document.addEventListener("checklists:changed", (event) => {
    if ((event as CustomEvent).detail?.open) showSide(desk, "worksheet");
  });
  // A quotation can only go into an editor that is in view.
  document.addEventListener("text:insert", () => showSide(desk, "worksheet"), { capture: true });
}
