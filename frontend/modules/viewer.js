// The left half of the reading desk: the paper as a skim, as a gallery of its figures, or whole.

import { followAddresses } from "../viewer/addresses.js";
import { setUpArea } from "../viewer/area.js";
import { setUpClips } from "../viewer/clips.ts";
import { markCrossReferences, markFileLinks } from "../viewer/cross-references.js";
import { fetchJson } from "../viewer/dom.js";
import { openFindBar, setUpFind } from "../viewer/find.js";
import { setUpGallery } from "../viewer/gallery.js";
import { Highlights } from "../viewer/highlights.ts";
import { markMatchedNumbers } from "../viewer/matched-numbers.ts";
import { setUpMaths } from "../viewer/maths/index.ts";
import { setUpMenu } from "../viewer/menu.ts";
import { openPaper } from "../viewer/paper.js";
import { setUpPins } from "../viewer/pins.ts";
import { setUpPointing } from "../viewer/pointing.js";
import { cannotOpen, setUpTrouble } from "../viewer/trouble.ts";
import { Viewer } from "../viewer/viewer.js";

function closeMenusOnUse(viewer) {
  const close = (keep) => viewer.root.querySelectorAll(".viewer-drop[open]").forEach((menu) => keep(menu) || (menu.open = false));
  viewer.onDocument("click", ({ target }) => close((menu) => menu.contains(target) && !target.closest("a")));
  viewer.onDocument("keydown", ({ key }) => key === "Escape" && close(() => false));
}

export default async function (root) {
  const life = new AbortController();
  root.addEventListener("htmx:beforeCleanupElement", ({ target }) => target === root && life.abort());
  const { pdf: url, size, worker } = root.dataset;
  setUpTrouble(root);
  // The gallery shows no marks, so there they do not hold up the rest.
  let marks = root.dataset.showing === "figures" ? null : fetchJson(root.dataset.marks);
  marks?.catch(() => {});
  document.addEventListener("highlights:changed", () => (marks = null), { signal: life.signal });
  // The find bar takes its words while the file is still loading.
  root.querySelector("[data-action=find]").addEventListener("click", () => openFindBar(root));

  let paper;
  try {
    paper = await openPaper({ url, size: Number(size), workerUrl: worker }, life.signal);
  } catch (error) {
    return cannotOpen(root, error);
  }

  const viewer = new Viewer(root, paper, life.signal);
  let layout;
  let exhibits = [];
  function loadLayout() {
    layout = fetchJson(root.dataset.layout).catch(() => ({ sections: [], exhibits: [], references: [] }));
    layout.then((parts) => {
      ({ exhibits } = parts);
      markCrossReferences(viewer, parts);
    });
  }
  loadLayout();
  for (const type of ["exhibits:changed", "maths:changed"]) viewer.onDocument(type, loadLayout);

  const highlights = new Highlights(viewer, marks ?? fetchJson(root.dataset.marks));
  const offerArea = setUpMenu(viewer, highlights, setUpMaths(viewer, highlights), () => exhibits);
  const parts = { layout: () => layout, askForBox: setUpArea(viewer, offerArea), find: setUpFind(viewer) };
  Object.assign(parts, { goToPlace: highlights.goTo, knowsPlace: highlights.knows });
  parts.goToExhibit = setUpGallery(viewer, parts);
  markFileLinks(viewer);
  markMatchedNumbers(viewer);
  setUpPointing(viewer);
  setUpClips(viewer);
  setUpPins(viewer);
  closeMenusOnUse(viewer);
  viewer.on("pointerdown", () => root.hasAttribute("data-dragging") || viewer.say(""));
  viewer.resume();
  viewer.onDocument("panel:shown", () => viewer.resume());
  followAddresses(viewer, parts);
  root.dataset.state = "ready";
}
