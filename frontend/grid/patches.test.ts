import assert from "node:assert/strict";
import { test } from "node:test";
import { applied, composed, inverse } from "./patches.js";

const grid = { rows: { a: { method: "Adam", cells: { x: { text: "91.2" } } }, b: { method: "SGD" } } };
const cell = (row: string, column: string, text: string) => ({ rows: { [row]: { cells: { [column]: { text } } } } });
const patches = [
  cell("a", "x", "93.0"),
  cell("a", "y", "4"),
  { rows: { a: null } },
  { rows: { c: { method: "Lion" } } },
];

test("a patch changes what it names, null removes, and the original stays", () => {
  const before = structuredClone(grid);
  assert.deepEqual(applied(grid, { rows: { a: { method: "AdamW" }, b: null } }), {
    rows: { a: { method: "AdamW", cells: { x: { text: "91.2" } } } },
  });
  assert.deepEqual(grid, before);
});

test("the inverse takes a patch back", () => {
  for (const patch of patches) assert.deepEqual(applied(applied(grid, patch), inverse(grid, patch)), grid);
});

test("taking back a row's first cell keeps the cell that another window added", () => {
  const mine = cell("b", "x", "88");
  const both = applied(applied(grid, mine), cell("b", "y", "7"));
  assert.deepEqual(applied(both, inverse(grid, mine)).rows.b.cells, { y: { text: "7" } });
});

test("a composed patch does what both do in turn", () => {
  const first = cell("a", "x", "90");
  for (const second of patches) {
    assert.deepEqual(applied(grid, composed(first, second)), applied(applied(grid, first), second));
  }
});

test("removing a row and making it anew cannot be one patch", () => {
  assert.equal(composed({ rows: { a: null } }, cell("a", "x", "1")), undefined);
});
