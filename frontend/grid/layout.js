// The document as the rectangle that is shown, and the patches that change it.
// Line 0 holds the columns' names and line 1 their kinds; place 0 holds the rows' methods and place 1 their roles.
import { composed, newKey } from "./patches.js";

export const FIRST = 2;
export const ROLES = { baseline: "baseline", proposed: "proposed", ablation: "ablation", aside: "set aside" };
export const KINDS = { up: "metric ↑", down: "metric ↓", metric: "↑ or ↓?", cost: "cost", detail: "detail" };

const ordered = (byId) =>
  Object.entries(byId)
    .map(([id, each]) => ({ id, ...each, position: each.position ?? 0 }))
    .sort((a, b) => a.position - b.position);

const positions = (ids) => Object.fromEntries(ids.map((id, position) => [id, { position }]));

export class Layout {
  constructor(document, answer) {
    this.document = document;
    this.answer = answer;
    this.rows = ordered(document.rows);
    this.columns = ordered(document.columns);
    this.height = this.rows.length + FIRST;
    this.width = this.columns.length + FIRST;
  }

  row(line) {
    return this.rows[line - FIRST];
  }

  column(place) {
    return this.columns[place - FIRST];
  }

  cell(line, place) {
    return this.row(line)?.cells?.[this.column(place)?.id] ?? {};
  }

  /** How the server read this cell, unless it was changed since. */
  note(line, place) {
    const [row, column] = [this.row(line), this.column(place)];
    if (!row || !column) return undefined;
    const read = this.answer.document.rows[row.id]?.cells?.[column.id]?.text;
    return read === this.cell(line, place).text ? this.answer.cells[`${row.id}.${column.id}`] : undefined;
  }

  /** text, role, kind, or blank for the corner. */
  type(line, place) {
    if (place === 1) return line < FIRST ? "blank" : "role";
    if (line === 1) return place < FIRST ? "blank" : "kind";
    return "text";
  }

  value(line, place) {
    const [row, column] = [this.row(line), this.column(place)];
    switch (this.type(line, place)) {
      case "blank":
        return "";
      case "role":
        return row.role ?? "baseline";
      case "kind":
        if ((column.kind ?? "metric") !== "metric") return column.kind;
        return column.direction ?? (this.answer.columns[column.id]?.better || "metric");
    }
    if (row) return (column ? this.cell(line, place).text : row.method) ?? "";
    return (column ? column.name : this.document.method_heading) ?? "";
  }

  label(line, place) {
    const row = this.row(line)?.method || `row ${line - 1}`;
    const column = this.column(place)?.name || `column ${place - 1}`;
    if (line === 0) return place ? `Name of column ${place - 1}` : "Heading of the methods";
    if (line === 1) return `Kind of ${column}`;
    return [`Method of row ${line - 1}`, `Role of ${row}`][place] ?? `${row}, ${column}`;
  }

  write(line, place, value) {
    const [row, column] = [this.row(line), this.column(place)];
    switch (this.type(line, place)) {
      case "blank":
        return {};
      case "role":
        return { rows: { [row.id]: { role: value } } };
      case "kind": {
        const directed = value === "up" || value === "down";
        return { columns: { [column.id]: { kind: directed ? "metric" : value, direction: directed ? value : null } } };
      }
    }
    if (row && column) return { rows: { [row.id]: { cells: { [column.id]: { text: value, pick: null } } } } };
    if (row) return { rows: { [row.id]: { method: value } } };
    return column ? { columns: { [column.id]: { name: value } } } : { method_heading: value };
  }

  /** One patch from [line, place, value] triples. */
  writeAll(triples) {
    const patch = { rows: {}, columns: {} };
    for (const triple of triples) {
      const { rows = {}, columns = {}, ...rest } = this.write(...triple);
      for (const id in rows) patch.rows[id] = composed(patch.rows[id], rows[id]);
      for (const id in columns) patch.columns[id] = composed(patch.columns[id], columns[id]);
      Object.assign(patch, rest);
    }
    return patch;
  }

  /** `part` is "rows" or "columns"; indexes count from the first of them. */
  insert(part, index, count = 1) {
    const ids = this[part].map(({ id }) => id);
    const added = Array.from({ length: count }, newKey);
    const patch = positions(ids.toSpliced(index, 0, ...added));
    for (const name of ["section", "group"]) {
      const above = part === "rows" && this.rows[index - 1]?.[name];
      if (above) for (const id of added) patch[id][name] = above;
    }
    return { [part]: patch };
  }

  move(part, from, to) {
    const ids = this[part].map(({ id }) => id);
    return { [part]: positions(ids.toSpliced(from, 1).toSpliced(to, 0, ids[from])) };
  }

  remove(part, from, to) {
    const gone = Object.fromEntries(this[part].slice(from, to + 1).map(({ id }) => [id, null]));
    if (part === "rows") return { rows: gone };
    // Naming the cells too lets undo bring them back.
    return { columns: gone, rows: Object.fromEntries(this.rows.map(({ id }) => [id, { cells: gone }])) };
  }
}
