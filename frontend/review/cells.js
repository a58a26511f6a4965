const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** A table is one stop for Tab. Arrows move among its cells, and Enter clicks one. */
export function walkCells(table) {
  const rows = [...table.rows].map((row) => [...row.querySelectorAll("[data-anchor]")]).filter((cells) => cells.length);
  if (!rows.length) return;
  rows[0][0].tabIndex = 0;
  table.addEventListener("keydown", (event) => {
    const cell = event.target;
    const row = rows.findIndex((cells) => cells.includes(cell));
    if (row < 0 || !(event.key === "Enter" || event.key in MOVES)) return;
    event.preventDefault();
    if (event.key === "Enter") return cell.click();
    const [down, right] = MOVES[event.key];
    const next = rows[row + down]?.[rows[row].indexOf(cell) + right];
    if (!next) return;
    next.tabIndex = 0;
    next.focus();
    cell.removeAttribute("tabindex");
  });
}
