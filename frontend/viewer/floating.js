import { dock, float } from "./dom.js";

/** An element that hangs from a box of the paper, and follows it as the pages scroll. */
export class Floating {
  #anchor = null;
  #docked = false;

  constructor(viewer, part) {
    this.viewer = viewer;
    this.element = viewer.part(part);
    viewer.on("viewer:moved", () => this.place());
    viewer.on("viewer:view", () => this.close());
    new ResizeObserver(() => this.place()).observe(this.element);
  }

  get isOpen() {
    return this.#anchor !== null;
  }

  open(anchor, { docked = false } = {}) {
    this.#docked = this.element.toggleAttribute("data-docked", docked);
    this.#anchor = anchor;
    this.place();
  }

  place() {
    const { stack } = this.viewer;
    if (!this.#anchor || !stack?.scroller.clientWidth) return;
    const sheet = stack.sheetShowing(this.#anchor) ?? stack.sheetAt(0.5);
    (this.#docked ? dock : float)(this.element, sheet.rectangleOf(this.#anchor.box));
  }

  close() {
    this.#anchor = null;
    this.element.hidden = true;
  }
}
