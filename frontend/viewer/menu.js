// The menu of what a selection can become. Its buttons post with htmx, and the place goes along as JSON.

import { Floating } from "./floating.js";
import { union } from "./page-text.js";
import { areaPlace, selectedPlace } from "./selection.js";

/** The part of a place on its last page, as one box to hang something from. */
export function footOf(boxes) {
  const { page, box: last } = boxes.at(-1);
  const column = boxes.filter((line) => line.page === page && line.box[0] < last[2] && line.box[1] <= last[1]);
  return { page, box: union([last, ...column.map(({ box }) => box)]) };
}

export function setUpMenu(viewer, layout) {
  const menu = new Floating(viewer, "menu");
  const field = menu.element.elements.selection;
  let pressed = false;
  let fromSelection = false;
  let turn = 0;

  function open(place, hedge = "") {
    field.value = JSON.stringify({ ...place, page: place.boxes[0].page, file: viewer.root.dataset.file });
    menu.element.dataset.for = place.area ? "area" : hedge ? "hedge" : place.boxes.length === 1 ? "line" : "text";
    menu.element.dataset.suggests = viewer.part("suggestion").textContent = hedge;
    fromSelection = !place.area && !hedge;
    const className = place.area ? "mark-dragged" : "mark-offered";
    viewer.overlays.set("offer", fromSelection ? [] : [{ boxes: place.boxes, className }]);
    viewer.emit("viewer:menu");
    menu.open(footOf(place.boxes));
  }

  function close() {
    turn++;
    menu.close();
    viewer.overlays.set("offer", []);
  }

  function dismiss() {
    if (!menu.isOpen) return;
    if (menu.element.contains(document.activeElement)) viewer.focus();
    close();
    if (fromSelection) getSelection().removeAllRanges();
  }

  async function followSelection() {
    if (pressed) return;
    const mine = ++turn;
    const place = await selectedPlace(viewer, (await layout()).exhibits);
    if (mine !== turn) return;
    if (place) open(place);
    else if (fromSelection && !menu.element.contains(document.activeElement)) close();
  }

  viewer.on("pointerdown", (event) => {
    if (menu.element.contains(event.target)) return;
    close();
    pressed = event.pointerType === "mouse" && Boolean(viewer.sheetUnder(event));
    viewer.root.toggleAttribute("data-selecting", pressed);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    viewer.onDocument(type, () => {
      if (!pressed) return;
      pressed = false;
      viewer.root.removeAttribute("data-selecting");
      followSelection();
    });
  }
  viewer.onDocument("selectionchange", followSelection);
  viewer.onDocument("keydown", (event) => event.key === "Escape" && dismiss());
  viewer.on("viewer:view", close);
  viewer.on("copy", (event) => {
    if (!menu.isOpen || !fromSelection) return;
    event.clipboardData.setData("text/plain", JSON.parse(field.value).quote);
    event.preventDefault();
  });
  menu.element.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  // After a failure the selection stays, so that the reader can try again.
  menu.element.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (!detail.successful) return;
    dismiss();
    const { boxes } = JSON.parse(detail.requestConfig.parameters.selection);
    if (target.dataset.kind) viewer.emit("highlight:made", { boxes, kind: target.dataset.kind });
    if (target === viewer.part("quote")) insert(JSON.parse(detail.xhr.response).markdown);
  });

  async function insert(markdown) {
    const untaken = document.dispatchEvent(new CustomEvent("text:insert", { detail: { markdown }, cancelable: true }));
    if (!untaken) return;
    const copied = await navigator.clipboard?.writeText(markdown).then(() => true, () => false);
    viewer.say(copied ? "No answer is open, so the quotation was copied. Paste it into one." : "Open an answer first, then quote.");
  }

  return {
    offerHedge: ({ sentence, boxes, kind }) => open({ quote: sentence, prefix: "", suffix: "", area: false, boxes }, kind),
    offerArea: async (page, box) => open(await areaPlace(viewer.paper, page, box)),
  };
}
