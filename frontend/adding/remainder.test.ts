import assert from "node:assert/strict";
import { test } from "node:test";
import { remainder } from "./remainder.ts";

test("what was added leaves the box, and what was refused stays", () => {
  assert.equal(remainder("1706.03762 ", "1706.03762 ", ""), "");
  assert.equal(remainder("1706.03762 0112019", "1706.03762 0112019", "0112019"), "0112019");
});

test("what was typed meanwhile stays", () => {
  assert.equal(remainder("1607.064", "", ""), "1607.064");
  assert.equal(remainder("1706.03762, layer ", "1706.03762", ""), "layer ");
  assert.equal(remainder("1607.06450 1706.03762", "1706.03762", ""), "1607.06450");
  assert.equal(remainder("layer normal", "layer", "layer"), "layer normal");
});

test("what was changed meanwhile stays whole", () => {
  assert.equal(remainder("1706.03763", "1706.03762", ""), "1706.03763");
  assert.equal(remainder("1706.03762v2", "1706.03762", ""), "1706.03762v2");
});
