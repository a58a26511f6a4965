import assert from "node:assert/strict";
import { test } from "node:test";
import { Flow } from "./flow.ts";
import { blotsIn } from "./ink.ts";
import type { Part } from "./regions.ts";
import { type Blot, height, type Rect, shared, type Word, width } from "./shapes.ts";

const EM = 20;
const PAGE: Rect = [0, 0, 2000, 2000];

/** A page whose letters are plain blocks. */
class Sheet {
  blots: Blot[] = [];
  words: Word[] = [];
  text = "";

  print(lines: string[], left = 100, top = 100): this {
    lines.forEach((line, row) => {
      const baseline = top + 24 * row;
      for (const { 0: text, index } of line.matchAll(/\S+/g)) {
        const [x, start] = [left + 10 * index, this.text.length + index];
        const rect: Rect = [x, baseline - 17, x + 10 * text.length, baseline + 5];
        this.words.push({ text, start, end: start + text.length, rect, baseline, size: EM, level: true });
        [...text].forEach((letter, at) => {
          const [from, to] = letter === "-" ? [6, 4] : [10, 0];
          this.blots.push([x + 10 * at, baseline - from, x + 10 * at + 9, baseline - to]);
        });
      }
      this.text += `${line}\n`;
    });
    return this;
  }

  flow(measure: number, parts: Part[] = [{ role: "text", box: PAGE }]): Flow {
    return new Flow({ ...this, parts, band: PAGE, em: EM }, measure);
  }

  lines(measure: number, parts?: Part[]): string[] {
    const lines: string[] = [];
    for (const { line, tile, hyphenated } of this.flow(measure, parts).placed) {
      const words = tile.words.map(({ text }) => text).join("");
      const shown = tile.hyphen && !hyphenated ? words.slice(0, -1) : words;
      lines[line] = lines[line] ? `${lines[line]}${tile.gap > EM / 5 ? " " : ""}${shown}` : shown;
    }
    return lines;
  }
}

function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

test("whatever the text and the width, each letter is set once, in order, and within the line", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const random = seeded(seed * 7919);
    const line = () => Array.from({ length: 1 + random(14) }, () => "abcdefghijkl".slice(random(10))).join(" ");
    const sheet = new Sheet().print(Array.from({ length: 1 + random(12) }, line));
    const measure = 100 + random(500);
    const { placed } = sheet.flow(measure);
    assert.deepEqual(
      placed.flatMap(({ tile }) => tile.blots),
      sheet.blots,
    );
    for (const [at, { frame }] of placed.entries()) {
      assert.ok(frame[0] >= -1 && frame[2] <= measure + 1);
      const overlaps = placed.slice(at + 1).map((other) => shared(frame, other.frame));
      assert.ok(overlaps.every((both) => Math.min(width(both), height(both)) <= 1));
    }
  }
});

test("a word's new place leads back to where it was printed", () => {
  const sheet = new Sheet().print(["the first line of this text is long", "and the second one ends it"]);
  const flow = sheet.flow(150);
  for (const { rect } of sheet.words) {
    const [frame, ...more] = flow.rectsOf(rect);
    assert.ok(frame && !more.length);
    const [x, y] = flow.printedAt((frame[0] + frame[2]) / 2, (frame[1] + frame[3]) / 2, 0) ?? [0, 0];
    assert.ok(x > rect[0] && x < rect[2] && y > rect[1] && y < rect[3]);
  }
});

test("a broken word is mended, and a compound keeps its hyphen", () => {
  const sheet = new Sheet().print([
    "some deep networks are nor-",
    "malized with their own mini-",
    "batch or any mini-batch",
  ]);
  assert.deepEqual(sheet.lines(2000), [
    "some deep networks are normalized with their own mini-batch or any mini-batch",
  ]);
});

test("a short line ends its paragraph, and a formula is not broken at its operator", () => {
  const sheet = new Sheet().print(["this paragraph has two lines in", "all.", "then suppose that xx = yy holds"]);
  assert.deepEqual(sheet.lines(210), ["this paragraph has two", "lines in all.", "then suppose that", "xx = yy holds"]);
});

test("a journal's sidebar follows the text that it stands beside", () => {
  const sheet = new Sheet()
    .print(["received on", "the first day", "of the month"], 100)
    .print(["the text itself is much wider than the", "sidebar that has been printed near its", "left edge."], 400);
  assert.deepEqual(sheet.lines(2000), [
    "the text itself is much wider than the sidebar that has been printed near its left edge.",
    "received on the first day of the month",
  ]);
});

test("folded text is left out, and what belongs to no section is kept", () => {
  const sheet = new Sheet()
    .print(["the skim reads this."])
    .print(["folded away"], 100, 300)
    .print(["some footnote"], 100, 600);
  const parts: Part[] = [
    { role: "text", box: [0, 0, 2000, 200] },
    { role: "folded", box: [0, 200, 2000, 400] },
  ];
  assert.deepEqual(sheet.lines(2000, parts), ["the skim reads this.", "some footnote"]);
});

test("ink that touches, even at a corner or only further down, is one blot", () => {
  const rows = ["#.#...#", "#.#..#.", "###....", "......#"];
  const data = Uint8ClampedArray.from([...rows.join("")].flatMap((pixel) => Array(4).fill(pixel === "#" ? 0 : 255)));
  assert.deepEqual(blotsIn({ data, width: 7, height: 4 }), [
    [0, 0, 3, 3],
    [5, 0, 7, 2],
    [6, 3, 7, 4],
  ]);
});
