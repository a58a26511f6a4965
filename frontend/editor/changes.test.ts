import assert from "node:assert/strict";
import { test } from "node:test";
import { applied, difference, rebased } from "./changes.ts";

test("a difference turns one text into the other", () => {
  const texts = ["", "a", "aa", "aba", "b\n\na", "a\n\n"];
  for (const old of texts) for (const text of texts) assert.equal(applied(old, [difference(old, text)]), text);
});

test("others' changes move past what was typed meanwhile", () => {
  const theirs = [
    { from: 1, to: 1, insert: "1" },
    { from: 5, to: 5, insert: "\nBob" },
  ];
  assert.equal(applied("A\nagreed", rebased(theirs, "A\nagr", "A\nagreed") ?? []), "A1\nagreed\nBob");
});

test("changes that meet the typing are left to the server", () => {
  assert.equal(rebased([{ from: 2, to: 2, insert: "Bob" }], "A\n", "A\nAl"), null);
  assert.equal(rebased([{ from: 0, to: 3, insert: "" }], "one", "o-ne"), null);
});
