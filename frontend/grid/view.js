// Draws the grid. One text field moves to whichever cell is current, so typing, pasting, input methods and
// a phone's keyboard all work as the browser has them.
import { FIRST, KINDS, ROLES } from "./layout.js";

export class View {
  #shape = "";
  #selected = [];

  constructor(table, maxLength) {
    this.table = table;
    this.field = Object.assign(document.createElement("input"), { maxLength, autocomplete: "off", spellcheck: false });
    this.field.dataset.key = "g";
    this.field.dataset.keyLabel = "Go to the grid";
    this.cells = [];
  }

  /** The [line, place] of an element inside a cell. */
  locate(element) {
    const cell = element.closest("td, th");
    return cell && [cell.parentElement.rowIndex, cell.cellIndex];
  }

  draw(layout) {
    const shape = `${layout.height} ${layout.width}`;
    if (shape !== this.#shape) this.#build(layout);
    this.#shape = shape;
    this.cells.forEach((cells, line) => {
      const [row, above] = [layout.row(line), layout.row(line - 1)];
      const opens = row && ["section", "group"].some((name) => (row[name] ?? "") !== (above?.[name] ?? ""));
      set(cells[0].parentElement, "className", row ? `${layout.value(line, 1)}${opens ? " opens" : ""}` : "");
      cells.forEach((cell, place) => this.#fill(cell, layout, line, place));
    });
  }

  /** Marks the selection, and returns the control of the current cell. */
  select(layout, [line, place], { top, left, bottom, right }) {
    for (const cell of this.#selected) cell.ariaSelected = null;
    this.#selected = this.cells.slice(top, bottom + 1).flatMap((cells) => cells.slice(left, right + 1));
    for (const cell of this.#selected) cell.ariaSelected = "true";
    const cell = this.cells[line][place];
    const control = cell.querySelector("select") ?? this.field;
    if (control !== this.control) {
      if (this.control) this.control.tabIndex = -1;
      control.tabIndex = 0;
    }
    if (control !== this.field) this.field.remove();
    else if (control.parentElement !== cell) cell.append(control);
    this.field.ariaLabel = layout.label(line, place);
    return (this.control = control);
  }

  #build(layout) {
    const [head, body] = ["thead", "tbody"].map((tag) => document.createElement(tag));
    this.cells = Array.from({ length: layout.height }, (_, line) => {
      const row = (line < FIRST ? head : body).appendChild(document.createElement("tr"));
      return Array.from({ length: layout.width }, (_, place) => {
        const type = layout.type(line, place);
        const cell = row.appendChild(document.createElement(type === "text" && !(line && place) ? "th" : "td"));
        if (cell.tagName === "TH") cell.scope = line ? "row" : "col";
        const choices = { role: ROLES, kind: KINDS }[type];
        const content = cell.appendChild(document.createElement(choices ? "select" : "span"));
        if (choices) content.tabIndex = -1;
        for (const value in choices) content.add(new Option(choices[value], value));
        return cell;
      });
    });
    this.table.replaceChildren(head, body);
  }

  #fill(cell, layout, line, place) {
    const [content, type, value] = [cell.firstChild, layout.type(line, place), layout.value(line, place)];
    if (type === "role" || type === "kind") {
      set(content, "value", value);
      set(content, "ariaLabel", layout.label(line, place));
      return set(cell, "className", `choice ${value}`);
    }
    set(content, "textContent", value);
    const marks = {
      number: line && place >= FIRST && layout.column(place).kind !== "detail",
      unread: layout.note(line, place)?.unread,
      joined: !value && layout.cell(line, place).joined,
      bold: layout.cell(line, place).bold,
      underlined: layout.cell(line, place).underlined,
      blank: type === "blank",
    };
    set(cell, "className", Object.keys(marks).filter((mark) => marks[mark]).join(" "));
  }
}

// Leaving equal values alone spares a large grid its layout.
function set(element, property, value) {
  if (element[property] !== value) element[property] = value;
}
