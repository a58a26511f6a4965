// The fields under the grid, for the current cell and its column or row. Each is named after what it sets.

function reading(note) {
  if (!note) return "";
  if (note.state === "empty") return "No value, which is not zero.";
  if (note.state === "text") return "Not read as a number, so it is left out. Write it like 85.3 or 85.3 ± 0.4.";
  if (note.parted) return `${note.parts.length} numbers here. Each is weighed by itself.`;
  if (note.unread) return `${note.parts.length} numbers here. Pick the one that counts, or split the column.`;
  return `Read as ${note.read}`;
}

function offer(select, choices) {
  const same = select.length === choices.length && choices.every(([value, text], n) => select[n].value === value && select[n].text === text);
  if (!same) select.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
}

export class Settings {
  constructor(element, maxLength, onEdit) {
    this.element = element;
    this.sets = Object.fromEntries([...element.querySelectorAll("[data-of]")].map((set) => [set.dataset.of, set]));
    for (const input of element.querySelectorAll("input:not([type])")) input.maxLength = maxLength;
    element.addEventListener("input", ({ target }) => {
      if (!target.reportValidity()) return;
      const typed = "number" in target.dataset && target.value ? Number(target.value) : target.value;
      const change = { [target.name]: target.type === "checkbox" ? target.checked : typed === "" ? null : typed };
      const { row, column } = this;
      const { of } = target.closest("[data-of]").dataset;
      const inRow = of === "cell" ? { cells: { [column.id]: change } } : change;
      const patch = of === "column" ? { columns: { [column.id]: change } } : { rows: { [row.id]: inRow } };
      onEdit(patch, `${row?.id} ${column?.id} ${of} ${target.name}`);
    });
  }

  show(layout, [line, place]) {
    const [row, column] = ([this.row, this.column] = [layout.row(line), layout.column(place)]);
    const { cell: ofCell, column: ofColumn, row: ofRow } = this.sets;
    const [cell, note] = [layout.cell(line, place), layout.note(line, place)];
    const kind = column && (column.kind ?? "metric");
    const holds = {
      [kind]: true,
      several: note?.parts,
      spread: note?.spread && kind === "metric",
      joinable: row && kind === "cost" && !cell.text && layout.column(place - 1)?.kind === "cost",
    };
    for (const part of this.element.querySelectorAll("[data-if]")) part.hidden = !holds[part.dataset.if];

    const said = ofCell.querySelector("[data-reading]");
    said.textContent = reading(note);
    said.className = note?.unread ? "warn" : "muted";
    offer(ofCell.elements.pick, [["", "none"], ...(note?.parts ?? []).map((part, n) => [String(n), part])]);
    this.#fill(ofCell, cell);

    ofColumn.hidden = !column;
    if (column) this.#showColumn(layout, column, place);
    ofRow.hidden = !row || Boolean(column);
    if (row) this.#fill(ofRow, row, row.method || `Row ${line - 1}`);
  }

  #showColumn(layout, column, place) {
    const { elements } = this.sets.column;
    const costs = layout.columns.filter(({ kind }) => kind === "cost").map(({ id, name }) => [id, name ?? "Unnamed"]);
    offer(elements.cost_column, [["", "the closest by name"], ...costs, ["none", "none"]]);
    const rows = layout.rows.map(({ id, method }, n) => [id, `${n + 1}. ${method ?? ""}`.trim()]);
    offer(elements.proposed_row, [["", "the best proposed"], ...rows]);
    const inferred = column.name ? layout.answer.columns[column.id] : null;
    for (const name of ["metric", "dataset", "unit"]) elements[name].placeholder = inferred?.[name] ?? "";
    this.#fill(this.sets.column, column, column.name || `Column ${place - 1}`);
  }

  #fill(set, values, legend) {
    if (legend) set.querySelector("legend").textContent = legend;
    for (const field of set.querySelectorAll("[name]")) {
      if (field.type === "checkbox") field.checked = Boolean(values[field.name]);
      // The server trims what it stores, which must not take a space from under the reader's fingers.
      else if (field !== document.activeElement) field.value = values[field.name] ?? "";
      if (field.selectedIndex < 0) field.selectedIndex = 0;
    }
  }
}
