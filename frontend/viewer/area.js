// Dragging a box over a page: to mark an area, or to crop a figure or table.

import { clamp, cover, make } from "./dom.js";
import { setUpKeyedBox } from "./keyed-box.ts";

const SMALLEST = 0.01;

/** Returns a function that asks for one box and hands it on. Holding Alt drags one for `onBox` at any time. */
export function setUpArea(viewer, onBox) {
  let waiting = null;
  const dropKeyedBox = setUpKeyedBox(viewer, take);

  function take(page, box) {
    const handler = waiting ?? onBox;
    ask(null);
    handler(page, box);
  }

  function ask(handler, hint) {
    waiting = handler;
    dropKeyedBox();
    viewer.root.toggleAttribute("data-dragging", Boolean(handler));
    viewer.root.querySelector("[data-action=area]").ariaPressed = Boolean(handler);
    viewer.say(handler ? `${hint}${matchMedia("(pointer: coarse)").matches ? "" : " The arrow keys also place one. Esc cancels."}` : "");
  }

  function drag(event) {
    const sheet = viewer.sheetUnder(event);
    if (!sheet || sheet.reflowed || event.button !== 0 || !(waiting || event.altKey)) return;
    event.preventDefault();
    getSelection().removeAllRanges();
    const [x, y] = sheet.pointOf(event);
    const band = make("div", "pdf-mark mark-dragged");
    const boxTo = (pointer) => {
      const [across, down] = sheet.pointOf(pointer).map((share) => clamp(share, 0, 1));
      return [Math.min(x, across), Math.min(y, down), Math.max(x, across), Math.max(y, down)];
    };
    const dragging = new AbortController();
    const listen = (type, handler) => sheet.element.addEventListener(type, handler, { signal: dragging.signal });
    sheet.face.append(cover(band, [x, y, x, y]));
    sheet.element.setPointerCapture(event.pointerId);
    listen("pointermove", (move) => cover(band, boxTo(move)));
    listen("lostpointercapture", () => {
      dragging.abort();
      band.remove();
    });
    listen("pointerup", (release) => {
      const box = boxTo(release);
      if (box[2] - box[0] < SMALLEST || box[3] - box[1] < SMALLEST) return;
      take(sheet.page, box);
    });
  }

  viewer.on("pointerdown", drag);
  viewer.onDocument("keydown", (event) => event.key === "Escape" && waiting && ask(null));
  viewer.action("area", () => {
    if (!viewer.stack) viewer.show("paper");
    else if (viewer.stack.sheets[0].reflowed) viewer.jumpToPage(viewer.page);
    ask(waiting ? null : onBox, "Drag a box round a formula, figure or table.");
  });
  return ask;
}
