// A small spreadsheet: the cursor, the selection, and what keys and buttons do.
import { toast } from "../lib/toast.js";
import { formatCells, parseCells } from "./clipboard.js";
import { FIRST, Layout } from "./layout.js";
import { Settings } from "./settings.js";
import { Store } from "./store.js";
import { View } from "./view.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const span = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
/** Copying and pasting step over the line of kinds and the column of roles. */
const onward = (start, count) => span(start, start + count).filter((index) => index !== 1).slice(0, count);

export class Editor {
  at = [FIRST, 0];
  reach = this.at;
  /** ready: typing replaces the cell · typing: arrows still move between cells · changing: they move the caret */
  mode = "ready";

  constructor(root, onChange) {
    const { editUrl, reshapeUrl, maxRows, maxColumns, maxCharacters } = root.dataset;
    this.limits = { rows: Number(maxRows), columns: Number(maxColumns), characters: Number(maxCharacters) };
    this.reshapeUrl = reshapeUrl;
    this.onChange = onChange;
    this.view = new View(root.querySelector("table"), this.limits.characters);
    this.store = new Store(editUrl, JSON.parse(root.dataset.grid), () => this.refresh());
    const edit = (patch, gesture) => this.store.edit(patch, gesture);
    this.settings = new Settings(root.querySelector(".grid-settings"), this.limits.characters, edit);
    const events = ["keydown", "input", "mousedown", "mouseover", "dblclick", "focusin", "copy", "cut", "paste"];
    for (const name of events) this.view.table.addEventListener(name, (event) => this[name](event));
  }

  get area() {
    const [[top, bottom], [left, right]] = [0, 1].map((axis) => [this.at[axis], this.reach[axis]].sort((a, b) => a - b));
    return { top, bottom, left, right };
  }

  refresh() {
    const focused = this.view.table.contains(document.activeElement);
    const before = this.layout;
    this.layout = new Layout(this.store.document, this.store.answer);
    // The cursor stays with its row and column when others come or go, also through another window.
    const follow = (index, part) => {
      const now = this.layout[part].findIndex(({ id }) => id === before?.[part][index - FIRST]?.id);
      return now < 0 ? index : now + FIRST;
    };
    [this.at, this.reach] = [this.at, this.reach].map(([line, place]) =>
      this.#inside([follow(line, "rows"), follow(place, "columns")]),
    );
    this.view.draw(this.layout);
    this.#show(focused);
    this.onChange();
  }

  go(to, { extend = false } = {}) {
    this.mode = "ready";
    this.reach = this.#inside(to);
    if (!extend) this.at = this.reach;
    this.#show(true);
    this.view.cells[this.reach[0]][this.reach[1]].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  insert(part, index = this.#index(part) + 1) {
    if (!this.#fits(part, 1)) return;
    this.store.edit(this.layout.insert(part, index));
    this.go(part === "rows" ? [index + FIRST, 0] : [0, index + FIRST]);
  }

  move(part, step) {
    const from = this.#index(part);
    if (this.layout[part][from] && this.layout[part][from + step]) this.store.edit(this.layout.move(part, from, from + step));
    this.go(this.at);
  }

  remove(part) {
    const { top, bottom, left, right } = this.area;
    const [from, to] = part === "rows" ? [top, bottom] : [left, right];
    if (to < FIRST) toast(`Go to one of the ${part} first.`);
    else this.store.edit(this.layout.remove(part, Math.max(from - FIRST, 0), to - FIRST));
    this.go(this.at);
  }

  travel(way) {
    this.mode = "ready";
    this.store[way]();
  }

  async reshape(fields) {
    this.mode = "ready";
    return this.store.reshape(this.reshapeUrl, fields);
  }

  keydown(event) {
    if (event.isComposing) return;
    const action = this.#actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  input({ target }) {
    if (this.mode === "ready" && target === this.view.field) this.#begin("typing");
    const gesture = target === this.view.field ? this.gesture : null;
    this.store.edit(this.layout.write(...this.view.locate(target), target.value), gesture);
  }

  mousedown(event) {
    const to = this.view.locate(event.target);
    if (!to || event.button) return;
    if (event.target === this.view.field && this.mode !== "ready") return;
    // A second tap changes a cell, since a phone has no F2.
    if (event.target === this.view.field && event.target === document.activeElement) return this.#begin("changing");
    if (!event.target.closest("select")) event.preventDefault();
    this.go(to, { extend: event.shiftKey });
  }

  mouseover(event) {
    const to = this.view.locate(event.target);
    const dragging = event.buttons === 1 && this.mode === "ready" && document.activeElement === this.view.field;
    if (to && dragging) this.go(to, { extend: true });
  }

  dblclick() {
    if (this.mode === "ready") this.#change();
  }

  focusin({ target, relatedTarget }) {
    if (target !== this.view.control) return this.go(this.view.locate(target));
    if (target === this.view.field && relatedTarget) this.mode = "ready";
    if (this.mode === "ready" && target === this.view.field) target.select();
  }

  copy(event) {
    if (this.mode !== "ready") return;
    event.preventDefault();
    const { top, bottom, left, right } = this.area;
    const [lines, places] = [span(top, bottom), span(left, right)].map((all) => all.filter((index) => index !== 1));
    const rows = lines.map((line) => places.map((place) => this.layout.value(line, place)));
    event.clipboardData.setData("text/plain", formatCells(rows));
  }

  cut(event) {
    this.copy(event);
    if (this.mode === "ready") this.#clear();
  }

  async paste(event) {
    const text = event.clipboardData.getData("text/plain");
    const isBlock = /[\t\n]/.test(text.trim());
    if (!text || (!isBlock && this.mode !== "ready")) return;
    event.preventDefault();
    const isEmpty = this.layout.rows.every((row) => !row.method && !Object.values(row.cells ?? {}).some((cell) => cell.text));
    const isUntouched = isEmpty && this.layout.columns.every(({ name }) => !name);
    if (!(isUntouched && text.trim().includes("\n") && /[\t,;|&]/.test(text))) return this.#place(parseCells(text));
    // Into an empty grid comes a whole table, with its header and in any format.
    const refusal = await this.reshape({ action: "paste", text });
    if (refusal) toast(refusal, { error: true });
  }

  #actionFor({ key, shiftKey: shift, altKey: alt, ctrlKey, metaKey, target }) {
    const [command, ready] = [ctrlKey || metaKey, this.mode === "ready"];
    const { height, width } = this.layout;
    const [line, place] = shift && key in STEPS ? this.reach : this.at;
    if (command && key.toLowerCase() === "z") return () => this.travel(shift ? "redo" : "undo");
    if (command && key === "y") return () => this.travel("redo");
    if (command && key === "Enter") return () => this.insert(shift ? "columns" : "rows");
    if (command && key === "Delete" && ready) return () => this.remove(shift ? "columns" : "rows");
    if (key in STEPS && (this.mode !== "changing" || STEPS[key][0])) {
      const [down, right] = STEPS[key].map((step) => step * (command ? height + width : 1));
      if (alt) return () => this.move(down ? "rows" : "columns", Math.sign(down || right));
      return () => this.go([line + down, place + right], { extend: shift });
    }
    if (key === "Tab") {
      let index = line * width + place;
      const cell = () => [Math.floor(index / width), index % width];
      do index += shift ? -1 : 1;
      while (index >= 0 && this.layout.type(...cell()) === "blank");
      return index >= 0 && index < height * width && (() => this.go(cell()));
    }
    if (key === "Enter") {
      const last = line === height - 1 && !shift && !ready;
      if (last && place === 0) return () => this.insert("rows");
      return () => this.go([line === 0 ? FIRST : line + (shift ? -1 : 1), place]);
    }
    if (key === "Escape") return ready ? () => this.settings.element.focus() : () => this.#cancel();
    if (!ready || target !== this.view.field) return null;
    if (key === "F2") return () => this.#change();
    if (key === "Home" || key === "End") return () => this.go([line, key === "Home" ? 0 : width]);
    return (key === "Delete" || key === "Backspace") && (() => this.#clear());
  }

  #inside([line, place]) {
    return [clamp(line, 0, this.layout.height - 1), clamp(place, 0, this.layout.width - 1)];
  }

  #index(part) {
    return Math.max(this.at[part === "rows" ? 0 : 1] - FIRST, -1);
  }

  #fits(part, more) {
    const fits = this.layout[part].length + more <= this.limits[part];
    if (!fits) toast(`A results table can have at most ${this.limits[part]} ${part}.`, { error: true });
    return fits;
  }

  #show(focus) {
    const { field, table } = this.view;
    const control = this.view.select(this.layout, this.at, this.area);
    table.dataset.mode = this.mode;
    field.readOnly = this.layout.type(...this.at) === "blank";
    if (this.mode === "ready") field.value = this.layout.value(...this.at);
    if (focus) control.focus({ preventScroll: true });
    if (focus && control === field && this.mode === "ready") field.select();
    this.settings.show(this.layout, this.at);
  }

  #begin(mode) {
    this.mode = this.view.table.dataset.mode = mode;
    this.reach = this.at;
    this.gesture = Symbol("one visit to a cell");
  }

  #change() {
    this.#begin("changing");
    const { field } = this.view;
    field.setSelectionRange(field.value.length, field.value.length);
  }

  #cancel() {
    if (this.store.done.at(-1)?.gesture === this.gesture) this.travel("undo");
    this.go(this.at);
  }

  #clear() {
    const { top, bottom, left, right } = this.area;
    const cells = span(top, bottom).flatMap((line) => span(left, right).map((place) => [line, place, ""]));
    this.store.edit(this.layout.writeAll(cells.filter(([line, place]) => this.layout.type(line, place) === "text")));
  }

  /** Writes a block from the cursor on, and adds the rows and columns that it needs. */
  #place(block) {
    const widest = block.reduce((most, cells) => Math.max(most, cells.length), 0);
    const [lines, places] = [onward(this.area.top, block.length), onward(this.area.left, widest)];
    const more = { rows: lines.at(-1) + 1 - this.layout.height, columns: places.at(-1) + 1 - this.layout.width };
    if (!this.#fits("rows", more.rows) || !this.#fits("columns", more.columns)) return;
    if (block.flat().some((text) => text.length > this.limits.characters)) {
      return toast(`A cell can have at most ${this.limits.characters} characters.`, { error: true });
    }
    const gesture = Symbol("one paste");
    this.mode = "ready";
    for (const part of ["rows", "columns"]) {
      if (more[part] > 0) this.store.edit(this.layout.insert(part, this.layout[part].length, more[part]), gesture);
    }
    const triples = block.flatMap((cells, down) => cells.map((text, across) => [lines[down], places[across], text]));
    this.store.edit(this.layout.writeAll(triples), gesture);
    this.go([lines.at(-1), places.at(-1)], { extend: true });
  }
}
