// The gallery's keys act on one card at a time, and a crop is mended by dragging a box on its page.

import { clipIntoText } from "./clips.ts";
import { clamp } from "./dom.js";
import { pin } from "./pins.ts";
import { clipOf, exhibitPreview } from "./previews.ts";

export function setUpGallery(viewer, { layout, askForBox }) {
  const gallery = viewer.panel("figures");
  const cards = () => [...gallery.querySelectorAll("[data-exhibit]")];
  let current = viewer.memory.get("exhibit");

  function choose(card) {
    if (!card) return;
    current = card.dataset.exhibit;
    viewer.memory.set("exhibit", current);
    for (const other of cards()) {
      other.toggleAttribute("data-current", other === card);
      for (const button of other.querySelectorAll("[data-card-key]")) {
        if (other === card) button.dataset.key = button.dataset.cardKey;
        else delete button.dataset.key;
      }
    }
  }

  const cardOf = (id) => cards().find((card) => card.dataset.exhibit === id);
  const keep = () => choose(cardOf(current) ?? cards()[0]);

  function turnTo(card) {
    choose(card);
    if (card) gallery.scrollTop += card.getBoundingClientRect().top - gallery.getBoundingClientRect().top - 64;
  }

  function step(by) {
    const all = cards();
    turnTo(all[clamp(all.indexOf(cardOf(current)) + by, 0, all.length - 1)]);
  }

  const exhibitOf = async (id) => (await layout()).exhibits.find((exhibit) => exhibit.id === id);

  async function recrop(button) {
    const { exhibit: id, name } = button.closest("[data-exhibit]").dataset;
    const exhibit = await exhibitOf(id);
    if (exhibit) await viewer.jump([exhibit], { view: "paper" });
    else viewer.show("paper");
    askForBox(async (page, box) => {
      const values = { selection: JSON.stringify({ area: true, page, boxes: [{ page, box }], file: viewer.root.dataset.file }) };
      await htmx.ajax("POST", button.value, { source: gallery, values, swap: "none" });
      viewer.goBack();
    }, `Drag a box round ${name}, without its caption.`);
  }

  for (const type of ["pointerdown", "focusin"]) gallery.addEventListener(type, ({ target }) => choose(target.closest("[data-exhibit]")));
  // The keys must never act on a card that has been scrolled out of sight.
  gallery.addEventListener("scrollend", () => {
    const frame = gallery.getBoundingClientRect();
    const inSight = (card) => {
      const { top, bottom } = card.getBoundingClientRect();
      return bottom > frame.top + 120 && top < frame.bottom - 60;
    };
    if (cardOf(current) && !inSight(cardOf(current))) choose(cards().find(inSight));
  });
  gallery.addEventListener("htmx:afterSwap", keep);
  gallery.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (!detail.successful || !target.matches(".gallery-correct")) return;
    const fold = target.closest("details");
    if (target.elements.caption.value !== detail.requestConfig.parameters.caption) return;
    if (fold.contains(document.activeElement)) fold.firstElementChild.focus();
    fold.open = false;
  });
  viewer.on("viewer:view", () => viewer.view === "figures" && cardOf(current) !== cards()[0] && turnTo(cardOf(current)));
  viewer.onDocument("exhibits:changed", ({ detail }) => {
    if (detail?.key !== undefined) for (const field of document.querySelectorAll("[data-key-exhibit]")) field.value = detail.key;
    if (!detail?.added) return;
    current = detail.added;
    gallery.addEventListener("htmx:afterSettle", () => viewer.show("figures"), { once: true });
  });
  viewer.action("next-exhibit", () => step(1));
  viewer.action("previous-exhibit", () => step(-1));
  const withExhibit = (act) => async (button) => {
    const exhibit = await exhibitOf(button.closest("[data-exhibit]").dataset.exhibit);
    if (exhibit) act(exhibit);
    else viewer.say("Its place in the paper could not be loaded. Reload the page.");
  };
  viewer.action("clip-exhibit", withExhibit((exhibit) => clipIntoText(viewer, clipOf(exhibit))));
  viewer.action("pin-exhibit", withExhibit((exhibit) => pin(viewer, exhibit.name, exhibitPreview(exhibit))));
  viewer.action("recrop", recrop);
  viewer.action("add-exhibit", () => viewer.root.querySelector("[data-action=area]").click());
  keep();

  /** Shows an exhibit in the gallery or on its page: where asked, else in whichever of the two is open. */
  return async function goToExhibit(id, view) {
    const exhibit = await exhibitOf(id);
    const inGallery = view ? view === "figures" : viewer.view === "figures";
    if (exhibit && !inGallery) return viewer.jump([exhibit]);
    if (!cardOf(id)) return viewer.say("That figure or table is no longer listed.");
    if (viewer.view !== "figures") viewer.leaveWayBack();
    viewer.show("figures");
    turnTo(cardOf(id));
  };
}
