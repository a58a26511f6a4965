import assert from "node:assert/strict";
import { test } from "node:test";
import { inForce, inReadingOrder } from "./order.ts";
import type { Box } from "./pieces.ts";

const line = (page: number, top: number, left = 0.1, right = 0.9) => ({
  page,
  box: [left, top, right, top + 0.02] as Box,
});

test("the left column is read before the right, but only where there are two", () => {
  const [footOfLeft, headOfRight] = [line(1, 0.8, 0.1, 0.48), line(1, 0.1, 0.52, 0.9)];
  const [two, one] = [inReadingOrder([footOfLeft, headOfRight]), inReadingOrder([line(1, 0.5)])];
  assert.ok(two(footOfLeft) < two(headOfRight));
  assert.ok(one(footOfLeft) > one(headOfRight));
});

test("a symbol means what the next lines say, else what was said last, else its likeliest meaning", () => {
  const definitions = [[line(3, 0.5)], [line(2, 0.5)], [line(6, 0.5)]];
  const at = (page: number, top: number) => inForce(definitions, line(page, top), inReadingOrder([line(1, 0.5)]));
  assert.deepEqual([at(6, 0.45), at(6, 0.1), at(2, 0.9), at(1, 0.1)], [2, 0, 1, 0]);
});
