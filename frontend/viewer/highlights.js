// The reader's highlights, their teammates', and the hedged sentences on offer.

import { fetchJson, make } from "./dom.js";
import { Floating } from "./floating.js";
import { footOf } from "./menu.js";

export function setUpHighlights(viewer, offerHedge) {
  const card = new Floating(viewer, "card");
  const relocated = new Map();
  let marks = { highlights: [], hedges: [] };
  let loading;

  /** A highlight made in another version of the file, or in none, is found again by its words. */
  function boxesOf(highlight) {
    if (highlight.boxes.length) return highlight.boxes;
    if (!relocated.has(highlight.id)) relocated.set(highlight.id, viewer.paper.locate(highlight));
    return relocated.get(highlight.id);
  }

  async function openCard(highlight, anchor) {
    await htmx.ajax("GET", highlight.card, { source: card.element, target: card.element, swap: "innerHTML" });
    card.open(anchor);
  }

  function markOf(highlight, boxes) {
    const { kind, area, reader, comment, label } = highlight;
    const heading = make("p", "preview-kind", reader ? `${reader} · ${label}` : label);
    return {
      boxes,
      kind,
      className: `mark-highlight ${area ? "mark-area" : ""} ${reader ? "mark-teammate" : ""} ${comment ? "mark-commented" : ""}`,
      rank: reader ? -1 : 0,
      activate: () => openCard(highlight, footOf(boxes)),
      preview: reader || comment ? () => !card.isOpen && [heading, make("p", "", comment)] : null,
    };
  }

  const drawable = () => marks.highlights.filter(({ kind }) => kind !== "quote");
  const isOn = (name) => viewer.part(name)?.checked;

  function paint() {
    const hedges = marks.hedges.map((hedge) => ({ ...hedge, className: "mark-hedge", rank: -2, activate: () => offerHedge(hedge) }));
    viewer.overlays.set("hedges", isOn("show-hedges") ? hedges : []);
    const shown = drawable().filter(({ reader, found }) => found && (!reader || isOn("show-teammates")));
    const theirs = drawable().filter(({ reader }) => reader).length;
    viewer.part("teammates-count").textContent = theirs ? `(${theirs})` : "";
    viewer.overlays.set("highlights", shown.map((highlight) => markOf(highlight, highlight.found)));
  }

  async function load() {
    const request = (loading = fetchJson(viewer.root.dataset.marks));
    const fresh = await request;
    if (request !== loading) return;
    marks = fresh;
    for (const highlight of fresh.highlights) if (highlight.boxes.length) highlight.found = highlight.boxes;
    paint();
    for (const highlight of drawable().filter(({ found }) => !found)) {
      highlight.found = await boxesOf(highlight);
      paint();
    }
  }

  const reload = () => load().catch(() => viewer.say("The highlights could not be loaded. Reload the page to try again."));
  const find = async (id) => (await loading).highlights.find((highlight) => highlight.id === id);

  for (const name of ["show-hedges", "show-teammates", "dark-pages"]) {
    const box = viewer.part(name);
    if (!box) continue;
    box.checked = viewer.preferences.get(name) ?? box.checked;
    box.addEventListener("change", () => {
      viewer.preferences.set(name, box.checked);
      paint();
    });
  }

  function closeCard() {
    if (card.element.contains(document.activeElement)) viewer.focus();
    card.close();
  }

  viewer.onDocument("highlights:changed", reload);
  viewer.on("highlight:made", ({ detail }) => card.open(footOf(detail.boxes)));
  viewer.onDocument("keydown", (event) => event.key === "Escape" && card.isOpen && closeCard());
  viewer.on("pointerdown", (event) => card.element.contains(event.target) || card.close());
  viewer.on("viewer:menu", () => card.close());
  viewer.action("close-card", closeCard);
  viewer.action("comment", () => card.element.querySelector("textarea:not([hidden]), [contenteditable]")?.focus());
  reload();

  async function goToPlace(id) {
    // A place that another part of the page has just made is not in the last answer yet.
    const highlight = (await find(id)) ?? (await reload().then(() => find(id)));
    if (!highlight) return viewer.say("That place has been removed, or is not shared with you.");
    const boxes = await boxesOf(highlight);
    if (boxes.length) return viewer.jump(boxes);
    viewer.say(`These words are not in this version of the paper: “${highlight.quote.slice(0, 120)}”`);
    if (highlight.page) await viewer.jumpToPage(highlight.page);
  }

  return { goToPlace, knowsPlace: (id) => marks.highlights.some((highlight) => highlight.id === id) };
}
