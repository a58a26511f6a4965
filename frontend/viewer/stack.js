// A scrolling column of sheets: it draws those near the window, nearest first, and frees the others.

import { make } from "./dom.js";

// Pixels to the point: ten-point type is fitted no larger than 17 pixels.
const LARGEST_FIT = 1.7;
const REFLOWED_BELOW = 560;

export class Stack {
  #near = new Set();
  #drawing = false;
  #zoom = 1;
  #redraw;
  scale = 1;

  /**
   * `printed` is the share of a page's width that must show; wide margins are trimmed to make the type larger.
   * `reflowed` sheets, if there are any, take the others' place in a narrow pane.
   */
  constructor({ scroller, sheets, reflowed, paper, printed, onDrawn, signal }) {
    Object.assign(this, { scroller, sheets, typeset: sheets, reflowed, paper, printed, onDrawn });
    scroller.style.setProperty("--printed", printed);
    scroller.style.setProperty("--usual-width", paper.usualSize.width);
    this.byElement = new Map([...sheets, ...reflowed].map((sheet) => [sheet.element, sheet]));
    const nearness = new IntersectionObserver((entries) => this.#moved(entries), { root: scroller, rootMargin: "100% 400%" });
    for (const element of this.byElement.keys()) nearness.observe(element);
    const size = new ResizeObserver(() => this.fit());
    size.observe(scroller);
    signal.addEventListener("abort", () => [nearness, size].forEach((observer) => observer.disconnect()));
  }

  get drawn() {
    return this.sheets.filter((sheet) => sheet.overlay);
  }

  #moved(entries) {
    for (const { target, isIntersecting } of entries) {
      this.#near[isIntersecting ? "add" : "delete"](this.byElement.get(target));
    }
    const { anchorNode } = getSelection();
    for (const sheet of this.byElement.values()) {
      if (!this.#near.has(sheet) && !sheet.element.contains(anchorNode)) sheet.release();
    }
    this.#drawNext();
  }

  async #drawNext() {
    if (this.#drawing) return;
    const frame = this.scroller.getBoundingClientRect();
    const distance = ({ element }) => {
      const { top, bottom } = element.getBoundingClientRect();
      return Math.max(top - frame.top - frame.height / 3, frame.top + frame.height / 3 - bottom, 0);
    };
    const [sheet] = [...this.#near].filter(({ drawnAt }) => drawnAt !== this.scale).sort((a, b) => distance(a) - distance(b));
    if (!sheet) return;
    this.#drawing = true;
    try {
      await sheet.draw(this.scale);
      if (sheet.overlay) this.onDrawn(sheet);
    } catch (error) {
      if (error.name !== "RenderingCancelledException") {
        sheet.face.replaceChildren(make("p", "sheet-fault", `Page ${sheet.page} cannot be drawn.`));
        // Other errors come from the network, or from this browser.
        if (error.name === "UnknownErrorException") sheet.element.dispatchEvent(new CustomEvent("sheet:fault", { bubbles: true, detail: sheet.page }));
      }
    }
    this.#drawing = false;
    this.#drawNext();
  }

  /** Sizes the sheets to the pane's width times the zoom, keeping the same line at the top. */
  fit(zoom = this.#zoom) {
    this.#zoom = zoom;
    const { clientWidth } = this.scroller;
    if (!clientWidth) return;
    const room = clientWidth - (clientWidth < 500 ? 0 : 32);
    const narrow = this.reflowed.length > 0 && clientWidth < REFLOWED_BELOW;
    const sheets = narrow ? this.reflowed : this.typeset;
    const scale = zoom * Math.min(room / (this.printed * this.paper.usualSize.width), narrow ? Infinity : LARGEST_FIT);
    this.scroller.style.setProperty("--room", `${room}px`);
    if (scale === this.scale && sheets === this.sheets) return;
    const position = this.scroller.scrollTop ? this.position : null;
    Object.assign(this, { scale, sheets });
    for (const sheet of this.reflowed) sheet.zoom = zoom;
    this.scroller.toggleAttribute("data-reflowed", narrow);
    this.scroller.style.setProperty("--scale", scale);
    if (position) this.position = position;
    this.scroller.scrollLeft = (this.scroller.scrollWidth - clientWidth) / 2;
    // The old picture stretches meanwhile, so dragging the divider doesn't redraw at every step.
    clearTimeout(this.#redraw);
    this.#redraw = setTimeout(() => this.#drawNext(), 150);
  }

  /** The last sheet that starts above a line this far down the pane. */
  sheetAt(share) {
    const line = this.scroller.getBoundingClientRect().top + share * this.scroller.clientHeight + 1;
    let [low, high] = [0, this.sheets.length - 1];
    while (low < high) {
      const index = Math.ceil((low + high) / 2);
      if (this.sheets[index].element.getBoundingClientRect().top <= line) low = index;
      else high = index - 1;
    }
    return this.sheets[low];
  }

  /** What is at the top of the pane, in terms that outlast a zoom. */
  get position() {
    const sheet = this.sheetAt(0);
    const { top, height } = sheet.face.getBoundingClientRect();
    return { index: this.sheets.indexOf(sheet), y: (this.scroller.getBoundingClientRect().top - top) / height };
  }

  set position({ index, y }) {
    const face = this.sheets[index]?.face.getBoundingClientRect();
    if (face) this.scroller.scrollTop += face.top + y * face.height - this.scroller.getBoundingClientRect().top;
  }

  sheetShowing({ page, box }) {
    return this.sheets.find((sheet) => sheet.page === page && sheet.shows(box));
  }

  /** Scrolls a box into view, `lead` of the pane's height from its top. */
  async reveal(sheet, box, lead) {
    await sheet.measure();
    const frame = this.scroller.getBoundingClientRect();
    const target = sheet.rectangleOf(box);
    this.scroller.scrollTop += target.top - frame.top - Math.max(12, Math.min(lead * frame.height, (frame.height - target.height) / 2));
    if (target.left < frame.left || target.right > frame.right) this.scroller.scrollLeft += target.left - frame.left - 24;
  }
}
