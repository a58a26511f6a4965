// A region as its printed rows: lines of running text, and displays whose parts must keep their places.

import type { Region } from "./regions.ts";
import { around, type Blot, cut, distance, height, least, type Rect, shared, type Word, width } from "./shapes.ts";

export interface Row {
  baseline: number;
  size: number;
  words: Word[];
  blots: Blot[];
  rect: Rect;
  display: boolean;
}

const RELATION = /[=≠≈≡∝<>≤≥←→∑∏∫]/u;
const WIDEST_SPACE_EMS = 2.5;
const DEEPEST_INDENT_EMS = 3;
export const QUAD_EMS = 0.9;
const LONGEST_INDICES_EMS = 5;
const NEAR_EMS = 0.6;

export function rowsOf(region: Region, em: number): Row[] {
  // A cropped figure may carry words that are never drawn.
  const lines = linesOf(region.words.filter(({ rect }) => region.blots.some((blot) => distance(blot, rect) === 0)));
  const loose = dealInk(region.blots, lines);
  const pictures = cut(loose, "rows", NEAR_EMS * em).map(
    (blots): Row => ({ baseline: around(blots)[3], size: em, words: [], blots, rect: around(blots), display: true }),
  );
  for (const line of lines) line.rect = around(line.blots);
  const rows = [...lines.filter(({ blots }) => blots.length), ...pictures].sort((a, b) => a.baseline - b.baseline);
  markDisplays(rows, around(region.blots)[0]);
  return joinDisplays(rows);
}

/** Baselines with much text on them make lines. Indices, exponents and small fractions join the nearest. */
function linesOf(words: Word[]): Row[] {
  const levels: { baseline: number; size: number; weight: number }[] = [];
  for (const { baseline, size, rect } of words) {
    const level = levels.find((one) => Math.abs(one.baseline - baseline) < 0.1 * size);
    if (!level) levels.push({ baseline, size, weight: width(rect) * size });
    else level.weight += width(rect) * size;
  }
  const lines: Row[] = [];
  for (const { baseline, size, weight } of levels.sort((a, b) => b.weight - a.weight)) {
    const isSlight = weight < LONGEST_INDICES_EMS * size * size;
    const reach = (line: Row) => line.size * (isSlight && size < 0.85 * line.size ? 0.9 : 0.75);
    if (lines.some((line) => Math.abs(line.baseline - baseline) < reach(line))) continue;
    const sizes = words.filter((word) => Math.abs(word.baseline - baseline) < 0.1 * size).map((word) => word.size);
    const usual = sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? size;
    lines.push({ baseline, size: usual, words: [], blots: [], rect: around([]), display: false });
  }
  for (const word of words) least(lines, (line) => Math.abs(line.baseline - word.baseline))?.words.push(word);
  for (const line of lines) line.words.sort((a, b) => a.rect[0] - b.rect[0]);
  return lines.sort((a, b) => a.baseline - b.baseline);
}

function isWordy({ words }: Row): boolean {
  const text = words.map((word) => word.text).join(" ");
  const inWords = text.match(/\p{L}{3,}/gu)?.join("").length ?? 0;
  return inWords > 0.4 * text.replaceAll(" ", "").length;
}

/** Gives each line its ink, and returns what is near none. */
function dealInk(blots: Blot[], lines: Row[]): Blot[] {
  const between: Blot[] = [];
  for (const blot of blots) {
    // The height of a line's small letters, which no neighbouring line reaches.
    const crossed = lines.filter(
      ({ baseline, size }) => blot[1] < baseline - 0.02 * size && blot[3] > baseline - 0.45 * size,
    );
    const [first, second] = crossed;
    if (!first) between.push(blot);
    else if (!second) first.blots.push(blot);
    else if (!crossed.every(isWordy) || height(blot) > 3.5 * first.size) {
      first.blots.push(blot);
      for (const line of crossed) line.display = true;
    } else if (first.words.every(({ rect, size }) => rect[0] > blot[0] + first.size / 2 || size > 1.5 * first.size)) {
      first.blots.push(blot); // A dropped capital.
    } else {
      // A tail touches a letter of the line below.
      const seam = Math.round(first.baseline + 0.25 * first.size);
      first.blots.push([blot[0], blot[1], blot[2], seam]);
      second.blots.push([blot[0], seam, blot[2], blot[3]]);
    }
  }
  // Dots, accents and bars go with the letter that they are closest to.
  const owners = between.map((blot) => {
    const near = lines.filter(({ baseline, size }) => blot[3] > baseline - 2 * size && blot[1] < baseline + size);
    const gapTo = (line: Row) => line.blots.reduce((gap, other) => Math.min(gap, distance(blot, other)), Infinity);
    // Dots and accents are far commoner than anything that hangs below a line.
    const owner = least(
      near,
      (line) => gapTo(line) + (blot[1] > line.baseline + 0.15 * line.size ? 0.2 * line.size : 0),
    );
    const isOwn =
      owner && (gapTo(owner) < NEAR_EMS * owner.size || Math.abs(blot[3] - owner.baseline) < 0.3 * owner.size);
    return isOwn ? owner : undefined;
  });
  return between.filter((blot, at) => !owners[at]?.blots.push(blot));
}

function markDisplays(rows: Row[], margin: number): void {
  const isInset = (row: Row) => row.rect[0] > margin + DEEPEST_INDENT_EMS * row.size;
  for (const row of rows) {
    row.display ||=
      row.words.some(({ level }) => !level) ||
      cut(row.blots, "columns", WIDEST_SPACE_EMS * row.size).length > 1 ||
      (isInset(row) && (!isWordy(row) || row.words.some(({ text }) => RELATION.test(text))));
  }
  // A numerator, a limit or a case can look like a short line of text.
  for (const order of [rows, rows.toReversed()]) {
    order.forEach((row, at) => {
      const other = order[at - 1];
      if (!other?.display) return;
      const overlap = height(shared(row.rect, other.rect));
      const isLoose = isInset(row) || cut(row.blots, "columns", QUAD_EMS * row.size).length > 2;
      row.display ||= overlap > 0.3 * row.size || (isLoose && overlap > -NEAR_EMS * row.size);
    });
  }
}

function joinDisplays(rows: Row[]): Row[] {
  const joined: Row[] = [];
  for (const row of rows) {
    const last = joined.at(-1);
    if (last?.display && row.display && row.rect[1] - last.rect[3] < NEAR_EMS * row.size) {
      last.words = last.words.concat(row.words);
      last.blots = last.blots.concat(row.blots);
      last.rect = around([last.rect, row.rect]);
    } else joined.push(row);
  }
  return joined;
}
