// One page, or a band across it. It holds a picture and text only while it is near the window.

import { cover, make } from "./dom.js";
import { contains, middle } from "./page-text.js";
import { isBlank } from "./trouble.ts";

const MOST_PIXELS = 12e6;

export class Sheet {
  #task = null;
  /** The text layer's spans, each with its run of the page's string. */
  runs = new Map();
  drawnAt = null;

  constructor(paper, element, { page, top = 0, bottom = 1, veils = [] }) {
    Object.assign(this, { paper, element, page, veils, band: [0, top, 1, bottom] });
    element.classList.add("pdf-sheet");
    element.dataset.page = page;
    element.style.setProperty("--top", top);
    element.style.setProperty("--share", bottom - top);
    this.face = make("div", "sheet-face");
    element.append(this.face);
    this.#resize(paper.usualSize);
  }

  #resize({ width, height, userUnit }) {
    this.element.style.setProperty("--width", width);
    this.element.style.setProperty("--height", height);
    this.element.style.setProperty("--user-unit", userUnit);
  }

  async measure() {
    const page = await this.paper.page(this.page);
    this.#resize(page.getViewport({ scale: 1 }));
    return page;
  }

  shows(box) {
    const point = middle(box);
    return contains(this.band, ...point) && !this.veils.some((veil) => contains(veil, ...point));
  }

  async draw(scale) {
    this.drawnAt = scale;
    const page = await this.measure();
    if (this.drawnAt !== scale) return;
    const { width, height } = page.getViewport({ scale: 1 });
    const sharpest = Math.sqrt(MOST_PIXELS / (width * height));
    const { canvas, task } = this.paper.draw(page, this.band, Math.min(scale * Math.max(devicePixelRatio, 2), sharpest));
    this.#task = task;
    await task.promise;
    if (this.drawnAt !== scale) return;
    this.#dropPicture();
    this.face.prepend(cover(canvas, this.band));
    if (!this.overlay) await this.#addText(page.getViewport({ scale }));
  }

  async #addText(viewport) {
    const text = await this.paper.text(this.page);
    const container = make("div", "sheet-text");
    const layer = new this.paper.pdfjs.TextLayer({ textContentSource: text.content, container, viewport });
    await layer.render();
    if (this.drawnAt === null) return;
    layer.textDivs.forEach((span, index) => {
      // Folded words must not slip into a selection that passes over them.
      if (this.shows(text.boxOf(text.runs[index]))) this.runs.set(span, text.runs[index]);
      else span.remove();
    });
    container.append(make("div", "sheet-end"));
    this.overlay = make("div", "sheet-marks");
    this.face.append(this.overlay, ...this.veils.map((veil) => cover(make("div", "sheet-veil"), veil)), container);
    this.element.dataset.drawn = "";
    if (text.text.trim() || !isBlank(this.face.querySelector("canvas"))) return;
    this.face.append(make("p", "sheet-fault", `Page ${this.page} is blank.`));
    // A later page may be meant to be.
    if (this.page === 1) this.element.dispatchEvent(new CustomEvent("sheet:fault", { bubbles: true, detail: 1 }));
  }

  #dropPicture() {
    const canvas = this.face.querySelector("canvas");
    // Browsers free a canvas's memory late unless it is shrunk first.
    if (canvas) canvas.width = canvas.height = 0;
    canvas?.remove();
  }

  release() {
    if (this.drawnAt === null) return;
    this.drawnAt = this.overlay = null;
    this.#task?.cancel();
    this.#dropPicture();
    this.face.replaceChildren();
    this.runs.clear();
    delete this.element.dataset.drawn;
    this.paper.page(this.page).then((page) => page.cleanup());
  }

  /** The parts of the face that show a box of the page. */
  coversOf(box) {
    return [box];
  }

  boxesOf(text, start, end) {
    return text.boxes(start, end);
  }

  /** A point of the window in fractions of the page. */
  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.face.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  /** A box of the page as a rectangle of the window. */
  rectangleOf([x0, y0, x1, y1]) {
    const { left, top, width, height } = this.face.getBoundingClientRect();
    return new DOMRect(left + x0 * width, top + y0 * height, (x1 - x0) * width, (y1 - y0) * height);
  }
}
