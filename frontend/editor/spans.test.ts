import assert from "node:assert/strict";
import { test } from "node:test";
import { spansOf, withoutIds } from "./spans.ts";

const ID = "7ffed755-0a1b-4c2d-8e3f-0123456789ab";
const found = (source: string) => spansOf(source).map((span) => `${span.kind} ${source.slice(span.from, span.to)}`);

test("each kind of link is found whole", () => {
  const source = `([p. 3](/places/${ID}/)) [[paper:${ID}|BERT]] ![[results:${ID}]] ![a \\] b](/a/ "300") [x](/b_(c))`;
  assert.deepEqual(found(source), [
    `address [p. 3](/places/${ID}/)`,
    `link [[paper:${ID}|BERT]]`,
    `embed ![[results:${ID}]]`,
    'image ![a \\] b](/a/ "300")',
    "address [x](/b_(c))",
  ]);
});

test("maths is told from money", () => {
  assert.deepEqual(found("$900 and $45, cost ($) and fee ($), \\$x\\$"), []);
  assert.deepEqual(found("$a[[0]]$ \\(b\\)\n\n$$\nc\n$$"), [
    "formula $a[[0]]$",
    "formula \\(b\\)",
    "formula $$\nc\n$$",
  ]);
});

test("nothing is found in code, closed or not", () => {
  assert.deepEqual(found("`$a$` ``x[[0]]``\n```python\nf[0](x)\n\n$b$\n```\n[[A]]\n~~~\n[[B]]"), ["link [[A]]"]);
});

test("the spans of any text are in order and apart", () => {
  const pieces = ["[[", "]]", "[", "](", ")", "$", "$$", "`", "```", "\n", "\\", "a", " ", "!", "|"];
  let seed = 1;
  const next = () => (seed = (seed * 48271) % 2147483647);
  for (let round = 0; round < 3000; round++) {
    const source = Array.from({ length: 20 }, () => pieces[next() % pieces.length]).join("");
    const bounds = [0, ...spansOf(source).flatMap(({ from, to }) => [from, to]), source.length];
    assert.deepEqual(
      bounds,
      bounds.toSorted((a, b) => a - b),
      source,
    );
  }
});

test("an ID in an address is left out", () => {
  assert.equal(withoutIds(`https://example.org/papers/${ID}/`), "https://example.org/papers/…/");
});
