// Citations, mentions of figures and tables, and the file's own links: each previews what it points at.

import { make } from "./dom.js";
import { union } from "./page-text.js";
import { boxPreview, clipOf, exhibitPreview, link } from "./previews.ts";

const GLIMPSE_HEIGHT = 0.17;

function referencePreview(reference) {
  const links = make("p", "preview-links", link(`#reference=${reference.number}`, "In the list"));
  if (reference.address) links.append(link(reference.address, new URL(reference.address).host, true));
  document.dispatchEvent(new CustomEvent("viewer:reference", { detail: { number: reference.number, links } }));
  const key = reference.key ? [make("b", "", `[${reference.key}] `)] : [];
  return make("div", "preview-reference", make("p", "", ...key, reference.raw), links);
}

export function markCrossReferences(viewer, { references, exhibits }) {
  // "[3–5]" is one marker for three references.
  const markers = new Map();
  for (const reference of references) {
    for (const boxes of reference.citations) {
      const key = JSON.stringify(boxes);
      if (!markers.has(key)) markers.set(key, { boxes, cited: [] });
      markers.get(key).cited.push(reference);
    }
  }
  const shared = { className: "mark-link", rank: 2, tapPreviews: true };
  viewer.overlays.set("cross-references", [
    ...[...markers.values()].map(({ boxes, cited }) => ({
      ...shared,
      boxes,
      name: cited.length > 1 ? "References" : `Reference ${cited[0].key ?? ""}`.trim(),
      preview: () => cited.map(referencePreview),
      activate: () => viewer.jump([cited[0]]),
    })),
    ...exhibits.flatMap((exhibit) =>
      exhibit.mentions.map((boxes) => ({
        ...shared,
        boxes,
        name: exhibit.name,
        clip: clipOf(exhibit),
        preview: () => exhibitPreview(exhibit),
        activate: () => viewer.jump([exhibit]),
      })),
    ),
  ]);
}

/** Links to equations, sections and footnotes, which only the file knows, are read as each page is drawn. */
export function markFileLinks(viewer) {
  const { paper } = viewer;
  const seen = new Set();

  async function glimpse(target) {
    const place = await paper.destination(target);
    if (!place) return null;
    const top = Math.min(Math.max(0, place.box[1] - 0.015), 1 - GLIMPSE_HEIGHT);
    return boxPreview(viewer, { page: place.page, box: [0.06, top, 0.94, top + GLIMPSE_HEIGHT] });
  }

  async function follow(target) {
    const place = await paper.destination(target);
    if (place) viewer.jump([place], { flash: false, lead: 0.1 });
  }

  function markOf({ rect, url, dest }, page) {
    const viewport = page.getViewport({ scale: 1 });
    const corners = [rect.slice(0, 2), rect.slice(2)].map((corner) => viewport.convertToViewportPoint(...corner));
    const box = union(corners.map(([x, y]) => [x / viewport.width, y / viewport.height, x / viewport.width, y / viewport.height]));
    const mark = { className: "mark-link", rank: 1, boxes: [{ page: page.pageNumber, box }] };
    if (dest) return { ...mark, tapPreviews: true, preview: () => glimpse(dest), activate: () => follow(dest) };
    return {
      ...mark,
      preview: () => [make("p", "preview-links", link(url, url, true))],
      activate: () => window.open(url, "_blank", "noopener,noreferrer"),
    };
  }

  viewer.on("sheet:drawn", async ({ detail: sheet }) => {
    if (seen.has(sheet.page)) return;
    seen.add(sheet.page);
    const page = await paper.page(sheet.page);
    const links = (await page.getAnnotations()).filter(({ subtype, url, dest }) => subtype === "Link" && (dest || /^(https?|mailto):/.test(url)));
    viewer.overlays.set(`links ${sheet.page}`, links.map((annotation) => markOf(annotation, page)));
  });
}
