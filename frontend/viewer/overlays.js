// What lies over the pages, in named layers. A mark is {boxes: [{page, box}], className, ...}.
// Marks take no pointer events, so the text under them stays selectable: they are found by position.

import { cover, make } from "./dom.js";
import { contains } from "./page-text.js";

export class Overlays {
  #layers = new Map();

  constructor(drawnSheets) {
    this.drawnSheets = drawnSheets;
  }

  set(layer, marks) {
    const byPage = new Map();
    for (const mark of marks) {
      for (const { page, box } of mark.boxes) {
        if (!byPage.has(page)) byPage.set(page, []);
        byPage.get(page).push({ mark, box });
      }
    }
    const before = this.#layers.get(layer);
    this.#layers.set(layer, byPage);
    for (const sheet of this.drawnSheets()) {
      if (byPage.has(sheet.page) || before?.has(sheet.page)) this.paint(sheet);
    }
  }

  #on(page) {
    return [...this.#layers.values()].flatMap((byPage) => byPage.get(page) ?? []);
  }

  paint(sheet) {
    const elements = this.#on(sheet.page).flatMap(({ mark, box }) =>
      sheet.coversOf(box).map((part) => {
        const element = cover(make("div", `pdf-mark ${mark.className}`), part);
        if (mark.kind) element.dataset.kind = mark.kind;
        return element;
      }),
    );
    sheet.overlay.replaceChildren(...elements);
  }

  /** The marks of a sheet that have a preview, as {mark, box}. */
  previewedOn(sheet) {
    return this.#on(sheet.page).filter(({ mark, box }) => mark.preview && sheet.shows(box));
  }

  /** The smallest mark under the pointer that does something, as {mark, box}. */
  at(sheet, event) {
    const point = sheet.pointOf(event);
    const area = ({ box: [x0, y0, x1, y1] }) => (x1 - x0) * (y1 - y0);
    return this.#on(sheet.page)
      .filter(({ mark, box }) => mark.activate && contains(box, ...point) && sheet.shows(box))
      .sort((a, b) => (b.mark.rank ?? 0) - (a.mark.rank ?? 0) || area(a) - area(b))[0];
  }
}
