// The pane: which view is open, its zoom and position, and jumps between places.
// The server renders its parts, marked with data-part, and its buttons, marked with data-action.

import { clamp, make, remembered } from "./dom.js";
import { Overlays } from "./overlays.js";
import { ReflowedSheet } from "./reflowed-sheet.ts";
import { Sheet } from "./sheet.js";
import { Stack } from "./stack.js";

const ZOOMS = [0.5, 0.67, 0.8, 1, 1.2, 1.45, 1.75, 2.2, 3, 4];

export class Viewer {
  #actions = new Map();
  #wayBack = [];
  #flash;
  stacks = {};
  view = null;

  constructor(root, paper, signal) {
    this.root = root;
    this.paper = paper;
    this.signal = signal;
    this.memory = remembered(`viewer:${root.dataset.memory}`);
    this.preferences = remembered("viewer");
    this.zoom = this.memory.get("zoom") ?? 1;
    const lastPage = Number(root.dataset.lastPage);
    if (lastPage && !this.memory.get("paper")) this.memory.set("paper", { index: lastPage - 1, y: 0 });
    this.overlays = new Overlays(() => this.drawnSheets());

    const pages = Array.from({ length: paper.pages }, (_, index) => new Sheet(paper, make("div"), { page: index + 1 }));
    this.part("pages").append(...pages.map((sheet) => sheet.element));
    this.#addStack("paper", pages);
    const [bands, reflowed] = [[], []];
    for (const element of root.querySelectorAll("[data-band]")) {
      const band = JSON.parse(element.dataset.band);
      reflowed.push(new ReflowedSheet(paper, { ...band, first: !bands.some(({ page }) => page === band.page) }));
      bands.push(new Sheet(paper, element, band));
      element.after(reflowed.at(-1).element);
    }
    if (bands.length) this.#addStack("skim", bands, reflowed);

    this.on("click", (event) => {
      const button = event.target.closest("[data-action]");
      if (button) this.#actions.get(button.dataset.action)?.(button);
    });
    this.action("view", (button) => this.show(button.value));
    this.action("back", () => this.goBack());
    this.#setUpZoom();
    this.part("page-count").textContent = paper.pages;
    this.part("page").addEventListener("change", ({ target }) => {
      this.jumpToPage(Number.parseInt(target.value, 10) || this.page);
      this.focus();
    });
  }

  part = (name) => this.root.querySelector(`[data-part="${name}"]`);
  action = (name, handler) => this.#actions.set(name, handler);
  on = (type, handler, options) => this.root.addEventListener(type, handler, options);
  onDocument = (type, handler, options) => document.addEventListener(type, handler, { ...options, signal: this.signal });
  emit = (type, detail) => this.root.dispatchEvent(new CustomEvent(type, { detail }));
  drawnSheets = () => Object.values(this.stacks).flatMap((stack) => stack.drawn);
  panel = (view) => this.root.querySelector(`[data-view="${view}"]`);
  focus = () => this.panel(this.view).focus({ preventScroll: true });

  get stack() {
    return this.stacks[this.view];
  }

  get page() {
    return this.stack?.sheetAt(0.35).page ?? 1;
  }

  sheetUnder({ target }) {
    return this.stack?.byElement.get(target.closest(".pdf-sheet"));
  }

  #addStack(view, sheets, reflowed = []) {
    const scroller = this.panel(view);
    const onDrawn = (sheet) => {
      this.overlays.paint(sheet);
      this.emit("sheet:drawn", sheet);
    };
    const printed = Number(this.root.dataset.printed);
    this.stacks[view] = new Stack({ scroller, sheets, reflowed, paper: this.paper, printed, onDrawn, signal: this.signal });
    scroller.addEventListener("scroll", () => this.view === view && this.#moved(), { passive: true });
  }

  #moved() {
    if (this.stack?.scroller.clientWidth) {
      if (document.activeElement !== this.part("page")) this.part("page").value = this.page;
      this.memory.set(this.view, this.stack.position);
    }
    this.emit("viewer:moved");
  }

  /** Opens the view that the reader left. A change of pass turns to what that pass reads, unless the whole paper is open. */
  resume() {
    const pass = this.root.closest(".desk").querySelector(".panel:not([hidden])").dataset.pass;
    const left = this.view ?? this.memory.get("view");
    const stays = this.panel(left) && (left === "paper" || !pass || pass === this.memory.get("pass"));
    if (pass) this.memory.set("pass", pass);
    this.show(stays ? left : pass ? this.root.dataset.views.split(" ")[pass - 1] : this.root.dataset.showing);
  }

  show(view) {
    if (view === this.view) return;
    this.view = this.root.dataset.showing = view;
    this.memory.set("view", view);
    for (const panel of this.root.querySelectorAll("[data-view]")) panel.hidden = panel.dataset.view !== view;
    for (const tab of this.root.querySelectorAll("[data-action=view][aria-pressed]")) tab.ariaPressed = tab.value === view;
    const position = this.memory.get(view);
    this.stack?.fit(this.zoom);
    if (this.stack && position) this.stack.position = position;
    this.emit("viewer:view");
    this.#moved();
  }

  #setUpZoom() {
    const zoomTo = (zoom) => {
      this.zoom = clamp(zoom, ZOOMS[0], ZOOMS.at(-1));
      this.memory.set("zoom", this.zoom);
      this.part("zoom").textContent = `${Math.round(100 * this.zoom)}%`;
      this.stack?.fit(this.zoom);
    };
    zoomTo(this.zoom);
    this.action("zoom-in", () => zoomTo(ZOOMS.find((zoom) => zoom > this.zoom) ?? this.zoom));
    this.action("zoom-out", () => zoomTo(ZOOMS.findLast((zoom) => zoom < this.zoom) ?? this.zoom));
    this.action("zoom-fit", () => zoomTo(1));
    // A pinch on a touchpad arrives as a wheel turn with Ctrl held.
    const pinch = (event) => {
      if (!event.ctrlKey || !this.stack) return;
      event.preventDefault();
      zoomTo(this.zoom * Math.exp(-clamp(event.deltaY, -20, 20) / 150));
    };
    this.on("wheel", pinch, { passive: false });
  }

  /** Shows [{page, box}], in the skim view if that is open and has it, else in the whole paper. */
  async jump(boxes, { flash = true, wayBack = true, lead = 0.25, view } = {}) {
    const [first] = boxes;
    if (!first || first.page > this.paper.pages) return;
    if (wayBack) this.leaveWayBack();
    this.show(view ?? (this.stack?.sheetShowing(first) ? this.view : "paper"));
    await this.stack.reveal(this.stack.sheetShowing(first) ?? this.stack.sheets[first.page - 1], first.box, lead);
    this.#moved();
    if (!flash) return;
    this.overlays.set("flash", [{ boxes, className: "mark-flash" }]);
    clearTimeout(this.#flash);
    this.#flash = setTimeout(() => this.overlays.set("flash", []), 2400);
  }

  jumpToPage(page) {
    return this.jump([{ page: clamp(page, 1, this.paper.pages), box: [0, 0, 0, 0] }], { flash: false, lead: 0, view: "paper" });
  }

  leaveWayBack() {
    const name = this.view === "paper" ? `page ${this.page}` : `the ${this.view}`;
    this.#wayBack.push({ view: this.view, position: this.memory.get(this.view), name });
    this.#offerWayBack();
  }

  goBack() {
    const { view, position } = this.#wayBack.pop();
    this.show(view);
    if (this.stack) this.stack.position = position ?? { index: 0, y: 0 };
    this.#offerWayBack();
    this.focus();
  }

  #offerWayBack() {
    const last = this.#wayBack.at(-1);
    this.part("back").hidden = !last;
    this.part("back-to").textContent = last?.name ?? "";
  }

  /** Tells the reader something until the next message, or their next move. */
  say(message) {
    this.part("message").textContent = message;
  }
}
