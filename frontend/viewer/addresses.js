// Links into the paper: #page=3, #place=ID, #exhibit=ID, #section=limitations, #reference=12, #find=words
// #quote=words and a clip's #box=…. Each also works as a query, and from a link on the same page without a reload.

import { goToClip } from "./clips.ts";

const NAMES = ["box", "place", "exhibit", "section", "reference", "quote", "find", "page", "view"];

function wishesOf(url) {
  const wishes = [url.hash.slice(1), url.search].map((part) => new URLSearchParams(part));
  return wishes.find((wish) => NAMES.some((name) => wish.has(name)));
}

export function followAddresses(viewer, { layout, find, goToPlace, knowsPlace, goToExhibit }) {
  async function goToSection(name) {
    const { sections } = await layout();
    const section = sections.find(({ role }) => role === name) ?? sections.find(({ id }) => id === name);
    if (section) await viewer.jump([section], { lead: 0.08 });
    else viewer.say(`Found no ${/^\d+$/.test(name) ? "such" : name} section in this paper.`);
  }

  async function goToQuotation(quote, page) {
    const boxes = await viewer.paper.locate({ quote, page });
    if (boxes.length) return viewer.jump(boxes);
    if (page) await viewer.jumpToPage(page);
    else viewer.say("Those words are not in this version of the paper.");
  }

  async function go(wish, { quietly = false } = {}) {
    const page = Number.parseInt(wish.get("page"), 10) || undefined;
    viewer.say("");
    if (!quietly) viewer.root.dispatchEvent(new CustomEvent("viewer:wanted", { bubbles: true }));
    if (wish.has("place")) await goToPlace(wish.get("place"));
    else if (wish.has("box")) await goToClip(viewer, wish, (await layout()).exhibits);
    else if (wish.has("exhibit")) await goToExhibit(wish.get("exhibit"), wish.get("view"));
    else if (wish.has("section")) await goToSection(wish.get("section"));
    else if (wish.has("quote")) await goToQuotation(wish.get("quote"), page);
    else if (wish.has("find")) await find(wish.get("find"), page);
    else if (page) await viewer.jumpToPage(page);
    else if (wish.has("reference")) {
      const { references } = await layout();
      await viewer.jump(references.filter(({ number }) => String(number) === wish.get("reference")));
    } else if (viewer.panel(CSS.escape(wish.get("view")))) viewer.show(wish.get("view"));
  }

  function wishOfLink(url) {
    if (url.origin !== location.origin) return null;
    const [, place] = url.pathname.match(/\/places\/([\w-]+)\/$/) ?? [];
    if (knowsPlace(place)) return new URLSearchParams({ place });
    return [location.pathname, ...viewer.root.dataset.desk.split(" ")].includes(url.pathname) && wishesOf(url);
  }

  viewer.action("unfold", ({ value }) => go(new URLSearchParams(value ? { section: value } : { view: "paper" })));

  viewer.onDocument(
    "click",
    (event) => {
      const anchor = event.target.closest("a[href]");
      if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
      const wish = wishOfLink(new URL(anchor.getAttribute("href"), location.href));
      if (!wish) return;
      event.preventDefault();
      go(wish);
    },
    { capture: true },
  );

  function followLocation() {
    const url = new URL(location.href);
    const wish = wishesOf(url);
    if (!wish) return;
    // Once followed it is dropped, so that a reload returns to where the reader has got to since.
    url.hash = "";
    for (const name of NAMES) url.searchParams.delete(name);
    history.replaceState(history.state, "", url);
    go(wish);
  }
  function followPanel() {
    const wish = document.querySelector(".panel:not([hidden]) [data-shows]")?.dataset.shows;
    if (wish) go(new URLSearchParams(wish), { quietly: true });
  }
  viewer.onDocument("panel:added", followPanel);
  if (!wishesOf(new URL(location.href))) followPanel();
  addEventListener("hashchange", followLocation, { signal: viewer.signal });
  followLocation();
}
