// Cells as spreadsheets put them on the clipboard: tabs between cells, and quotes round a cell that has a line break.

export function parseCells(text) {
  const unwrapped = text
    .replace(/\r\n?/g, "\n")
    .replace(/(?<=^|[\t\n])"((?:[^"]|"")*)"(?=[\t\n]|$)/g, (_, cell) => cell.replaceAll('""', '"').replace(/\s+/g, " "));
  return unwrapped
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => line.split("\t").map((cell) => cell.trim()));
}

export function formatCells(rows) {
  const quoted = (cell) => (cell.startsWith('"') ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((cells) => cells.map(quoted).join("\t")).join("\n");
}
