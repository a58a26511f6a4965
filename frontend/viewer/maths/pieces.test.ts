import assert from "node:assert/strict";
import { test } from "node:test";
import { asTex, type Box, type Formula, ownersOf, piecesOf, type Token, writtenOut } from "./pieces.ts";

const boxAt = (from: number, to = from): Box => [from / 20, 0.5, (to + 0.9) / 20, 0.52];
const formulaAt = (from: number, to: number, rest: Partial<Formula>): Formula => ({
  number: "",
  tex: "",
  displayed: false,
  boxes: [{ page: 1, box: boxAt(from, to) }],
  ...rest,
});

/** Of a line with a token for each word, of which those from `start` on are selected. */
function piecesIn(line: string, formulas: Formula[], start = 0) {
  const tokens = line.split(" ").map((text, at): Token => ({ text, gap: " ", box: boxAt(at), alone: false }));
  const owners = ownersOf(tokens, formulas);
  return piecesOf(tokens.map((token, at) => ({ token, owner: owners[at] })).slice(start));
}

test("a formula stands once and whole, though only its end is selected", () => {
  const formulas = [formulaAt(1, 3, { tex: "x \\in A" })];
  assert.equal(writtenOut(piecesIn("Let x ∈ A hold", formulas), String), "Let $x \\in A$ hold");
  assert.equal(writtenOut(piecesIn("Let x ∈ A hold", formulas, 3), String), "$x \\in A$ hold");
});

test("a display has its own paragraph, and one without TeX is named", () => {
  const formulas = [formulaAt(1, 2, { tex: "y = x", displayed: true }), formulaAt(4, 5, { number: "2" })];
  const written = writtenOut(piecesIn("So y =x and z =y", formulas), String, (prose) => `“${prose}”`);
  assert.equal(written, "“So”\n\n$$\ny = x\n$$\n\n“and [Eq. 2]”");
});

test("a tall bracket beside a formula is its own, and a bracket of the sentence is not", () => {
  const formula = formulaAt(0, 0, { tex: "\\left( y \\right)" });
  const ownerOf = (box: Box) => {
    const tokens = [boxAt(0), box].map((its): Token => ({ text: ")", gap: "", box: its, alone: true }));
    return ownersOf(tokens, [formula])[1];
  };
  assert.equal(ownerOf([0.047, 0.485, 0.054, 0.503]), formula);
  assert.equal(ownerOf([0.047, 0.5, 0.054, 0.518]), undefined);
});

test("two formulas that touch do not open a display", () => {
  const pieces = ["a", "b"].map((tex) => ({ tex, displayed: false }));
  assert.equal(writtenOut(pieces, String), "$a$ $b$");
});

test("copied TeX escapes the words, and a formula alone has no dollars", () => {
  const formula = { tex: "x_1", displayed: false };
  assert.equal(asTex([{ words: "5% of " }, formula]), "5\\% of $x_1$");
  assert.equal(asTex([formula]), "x_1");
});
