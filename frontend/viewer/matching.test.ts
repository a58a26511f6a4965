import assert from "node:assert/strict";
import { test } from "node:test";
import { locate, occurrences } from "./matching.js";

type Span = { start: number; end: number; overleaf?: boolean };

function wordsAt(spans: Span[], page: string, nextPage = ""): string[] {
  return spans.map(({ start, end, overleaf }) => (overleaf ? nextPage : page).slice(start, end));
}

test("a search ignores case, accents, ligatures and broken lines", () => {
  const page = "The Fréchet distance of a ﬁne-tuned clas-\nsiﬁer (p < .05)";
  const found = (query: string) => wordsAt(occurrences(page, query), page);
  assert.deepEqual(found("frechet"), ["Fréchet"]);
  assert.deepEqual(found("fine tuned classifier"), ["ﬁne-tuned clas-\nsiﬁer"]);
  assert.deepEqual(found("(p < .05)"), ["(p < .05)"]);
  assert.deepEqual(found(" "), []);
});

test("a search can keep to the case and to whole words", () => {
  const page = "Here H is the H-th of h, (H) in Hl, H² and 𝐻, with ﬁne clas-\nsiﬁers 和H层";
  const found = (query: string, options: object) => occurrences(page, query, options).map(({ start }) => start);
  const starts = (...parts: string[]) => parts.map((part) => page.indexOf(part));
  assert.deepEqual(found("here", { matchCase: true }), []);
  assert.deepEqual(found("h", { wholeWords: true }), starts("H is", "H-th", "h,", "H)", "H²", "𝐻", "H层"));
  const steps = new Set([page.indexOf("l, H²")]);
  const symbols = starts("H is", "H-th", "H)", "Hl", "H²", "𝐻", "H层");
  assert.deepEqual(found("H", { wholeWords: true, matchCase: true, steps }), symbols);
  for (const part of ["f", "ine", "clas", "sifiers"]) assert.deepEqual(found(part, { wholeWords: true }), []);
  assert.deepEqual(found("fine classifiers", { wholeWords: true }), starts("ﬁne"));
});

test("its context tells a repeated quotation apart", () => {
  const page = "With dropout the loss falls quickly. Without it the loss falls slowly.";
  const place = locate({ quote: "the loss falls", prefix: "Without it ", suffix: " slowly" }, page);
  assert.equal(place?.spans[0]?.start, page.lastIndexOf("the loss falls"));
  assert.equal(place.exact, true);
});

test("a quotation that was reworded in the middle is found by its ends, as a guess", () => {
  const page = "First, we train every model for ninety epochs on eight machines in parallel. Then we stop.";
  const place = locate({ quote: "we train every model for 90 epochs on eight machines in parallel" }, page);
  assert.equal(place?.exact, false);
  assert.deepEqual(wordsAt(place.spans, page), [
    "we train every model for ninety epochs on eight machines in parallel",
  ]);
});

test("a quotation runs over to the next page", () => {
  const [page, nextPage] = ["So the gradient of the second term\n7", "Preprint\nvanishes at the optimum. Hence"];
  const place = locate({ quote: "the gradient of the second term vanishes at the optimum" }, page, nextPage);
  assert.ok(place);
  assert.deepEqual(wordsAt(place.spans, page, nextPage), [
    "the gradient of the second term",
    "vanishes at the optimum",
  ]);
});

test("a quotation of which only the opening is left is not found", () => {
  const quote = "we train every model for ninety epochs on eight machines in parallel";
  assert.equal(locate({ quote }, "Here we train every model for a day."), null);
});
