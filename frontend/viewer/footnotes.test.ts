import assert from "node:assert/strict";
import { test } from "node:test";
import { footnotesAmong, type Run } from "./footnotes.ts";

const [BODY, SMALL, SCRIPT] = [0.014, 0.011, 0.008];
const PROSE = "Each layer of the network is treated in the same way as the one before it";
const run = (words: string, left: number, top: number, size: number, opensLine = true): Run => ({
  words,
  opensLine,
  box: [left, top, left + Math.min(0.38, words.length / 100), top + size],
});
const [left, right] = [run(PROSE, 0.1, 0.8, BODY), run(PROSE, 0.52, 0.1, BODY)];
const note = [run("2", 0.11, 0.85, SCRIPT), run("This is still an open question.", 0.12, 0.851, SMALL, false)];

test("a footnote ends its column, although the other column goes on beside it", () => {
  assert.deepEqual(footnotesAmong([left, ...note, right, run(PROSE, 0.52, 0.86, BODY)]), note);
});

test("small type is no footnote with text below it, without a mark, or as the limit of a sum", () => {
  assert.deepEqual(footnotesAmong([left, ...note, run(PROSE, 0.1, 0.88, BODY), right]), []);
  assert.deepEqual(footnotesAmong([left, run("A small quotation ends the column.", 0.1, 0.85, SMALL), right]), []);
  assert.deepEqual(footnotesAmong([left, run("1<i<n", 0.2, 0.85, SCRIPT), right]), []);
});
