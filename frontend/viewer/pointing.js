// Pointing at a mark previews it, and a click activates it.

import { Floating } from "./floating.js";
import { pin } from "./pins.ts";
import { previewsInView, previewTools } from "./previews.ts";

const BEFORE_SHOWING = 180;
const BEFORE_HIDING = 250;
// A line of type is far thinner than a finger.
const FINGERTIP = [[0, 0], [0, -6], [0, 6], [-8, 0], [8, 0], [0, -12], [0, 12]];

export function setUpPointing(viewer) {
  const preview = new Floating(viewer, "preview");
  let pointed = null;
  let timer;
  let press = null;
  let pinName = "";

  function markAt(event, byTouch = false) {
    const sheet = viewer.sheetUnder(event);
    if (!sheet || viewer.root.hasAttribute("data-dragging")) return null;
    const hits = (byTouch ? FINGERTIP : [[0, 0]]).map(([x, y]) => viewer.overlays.at(sheet, { clientX: event.clientX + x, clientY: event.clientY + y }));
    const hit = hits.find(Boolean);
    return hit ? { ...hit, page: sheet.page } : null;
  }

  async function show({ mark, page, box }) {
    const content = await mark.preview();
    if (pointed !== mark || !content) return;
    preview.element.replaceChildren(...content, previewTools(viewer, mark));
    pinName = mark.name ?? `From page ${JSON.parse(preview.element.querySelector("[data-drawn]")?.dataset.drawn ?? "{}").page ?? page}`;
    preview.open({ page, box });
  }

  function hide() {
    clearTimeout(timer);
    pointed = null;
    preview.close();
  }

  viewer.action("step-preview", ({ value: step }) => {
    const hits = previewsInView(viewer);
    const at = hits.findIndex(({ mark }) => mark === pointed);
    const hit = hits.at(at < 0 ? Math.min(step, 0) : (at + Number(step)) % hits.length);
    hide();
    viewer.say(hit ? "" : "Nothing in view has a preview.");
    pointed = hit?.mark;
    if (hit) show(hit);
  });
  viewer.action("pin-preview", () => pin(viewer, pinName, [...preview.element.childNodes].slice(0, -1)));
  viewer.on("pointermove", (event) => {
    if (event.pointerType === "touch") return;
    if (preview.element.contains(event.target)) return clearTimeout(timer);
    const hit = event.buttons ? null : markAt(event);
    viewer.root.toggleAttribute("data-pointing", Boolean(hit));
    if (hit?.mark === pointed) return;
    clearTimeout(timer);
    pointed = hit?.mark;
    timer = hit?.mark.preview ? setTimeout(show, BEFORE_SHOWING, hit) : setTimeout(hide, BEFORE_HIDING);
  });
  viewer.on("pointerdown", (event) => {
    press = { x: event.clientX, y: event.clientY, byTouch: event.pointerType === "touch" };
    if (!preview.element.contains(event.target)) hide();
  });
  viewer.on("click", (event) => {
    if (event.target.closest("a, .preview-tools button") && preview.element.contains(event.target)) return hide();
    const dragged = !press || Math.hypot(event.clientX - press.x, event.clientY - press.y) > (press.byTouch ? 24 : 4);
    const hit = !dragged && getSelection().isCollapsed && markAt(event, press.byTouch);
    if (!hit) return;
    // A finger can't point, so its tap shows the preview, which holds the link.
    if (press.byTouch && hit.mark.tapPreviews) {
      pointed = hit.mark;
      show(hit);
    } else hit.mark.activate(hit);
  });
  viewer.on("pointerleave", (event) => event.pointerType !== "touch" && hide());
  viewer.onDocument("keydown", (event) => event.key === "Escape" && hide());
}
