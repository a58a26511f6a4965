import assert from "node:assert/strict";
import { test } from "node:test";
import { formatCells, parseCells } from "./clipboard.js";

test("a spreadsheet's last line break adds no row, and empty cells keep their places", () => {
  assert.deepEqual(parseCells("Adam\t\t91.2\r\n\t 3 \t\r\n"), [
    ["Adam", "", "91.2"],
    ["", "3", ""],
  ]);
});

test("a quoted cell with a line break stays one cell", () => {
  assert.deepEqual(parseCells('"Top-1\n""hard"""\t76.1'), [['Top-1 "hard"', "76.1"]]);
});

test("cells with quotation marks are pasted as they were copied", () => {
  const rows = [['"ours"', '27" screen', '"tiny" model']];
  assert.deepEqual(parseCells(formatCells(rows)), rows);
});
