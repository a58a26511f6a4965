import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyPlaces, endOf, type Section } from "./places.ts";

const SECTIONS = ["", "## 1 The problem", "## Verdict"].map((heading) => ({ heading, prompt: "", starter: "" }));
const found = (text: string) =>
  emptyPlaces(text.split("\n"), SECTIONS).map(({ offset, section }) => [offset, section.heading]);

test("each empty part has a place on its first line", () => {
  assert.deepEqual(found("\n## 1 The problem\n\n\n## Verdict\n"), [
    [0, ""],
    [18, "## 1 The problem"],
    [31, "## Verdict"],
  ]);
});

test("a word anywhere under a heading takes its place away", () => {
  assert.deepEqual(found("## 1 The problem\n\n\nx\n\n## Verdict\nNo."), []);
});

test("quotations and labelled answers leave the place above them", () => {
  const material = "## 1 The problem\n\n\n**It stands on:**\n- LSTMs\n\n> Errors fall.\n";
  assert.deepEqual(found(material), [[17, "## 1 The problem"]]);
  assert.deepEqual(found(`${material}\nMine.`), []);
  assert.deepEqual(found("## Verdict\n\n**Useful to me: yes.**"), []);
});

test("a heading is known under another number, level or case", () => {
  assert.deepEqual(found("### 2. THE PROBLEM\n"), [[19, "## 1 The problem"]]);
});

test("a comment in code is no heading, nor is a heading of the writer's own", () => {
  assert.deepEqual(found("```python\n# Verdict\n\n# more\n```\n## Mine\n\n"), []);
});

test("a section ends with its last words, or with its heading", () => {
  const upTo = (text: string) => text.slice(0, endOf(text.split("\n"), SECTIONS[1] as Section) ?? 0);
  assert.equal(upTo("## The problem\n\n\n## Verdict\nNo."), "## The problem");
  assert.equal(upTo("## The problem\n```\n# code\n```\n\n## Verdict"), "## The problem\n```\n# code\n```");
  assert.equal(upTo("## Verdict\nNo."), "");
});
