// Cuts a row into tiles. The text says how many spaces a line has, and the ink says exactly where they are.

import { QUAD_EMS, type Row } from "./rows.ts";
import { around, type Blot, centre, cut, height, least, type Tile, type Word } from "./shapes.ts";

const SPACE_EMS = 0.3;
const NARROWEST_SPACE_EMS = 0.08;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const OPERATOR = /^[\p{S}\p{C}·∗/]+$/u;

const textOf = (words: Word[]) => words.map(({ text }) => text).join("");

export function wholeTile(blots: Blot[], words: Word[]): Tile {
  const rect = around(blots);
  return { rect, blots, words, baseline: rect[3], gap: 0, glued: false };
}

/** A display comes apart only where a wide gap runs through all of it, as before an equation's number. */
export function displayTiles(row: Row): Tile[] {
  const tiles = cut(row.blots, "columns", QUAD_EMS * row.size).map((blots) => wholeTile(blots, []));
  for (const word of row.words) {
    const [x] = centre(word.rect);
    least(tiles, ({ rect }) => Math.max(rect[0] - x, x - rect[2]))?.words.push(word);
  }
  return tiles.map((tile, at) => {
    const gap = Math.min(tile.rect[0] - (tiles[at - 1]?.rect[2] ?? 0), 1.5 * row.size);
    return { ...tile, gap, baseline: row.rect[3] };
  });
}

export function lineTiles(row: Row): Tile[] {
  const letters = cut(row.blots, "columns", NARROWEST_SPACE_EMS * row.size);
  const rects = letters.map(around);
  const gaps = rects.slice(1).map((rect, at): Gap => ({ from: rects[at]?.[2] ?? 0, to: rect[0], letter: at + 1 }));
  const spaces = row.words.slice(1).flatMap((word, at): Space[] => {
    const before = row.words[at];
    if (!before || (before.end === word.start && !UNSPACED_SCRIPT.test(word.text))) return [];
    return [{ x: (before.rect[2] + word.rect[0]) / 2, word: at + 1 }];
  });
  const starts = [{ letter: 0, word: 0, white: SPACE_EMS * row.size }, ...pairUp(spaces, gaps, row.size)];

  return starts.map(({ letter, word, white }, at) => {
    const next = starts[at + 1];
    const words = row.words.slice(word, next?.word);
    const before = row.words.slice(starts[at - 1]?.word ?? 0, word);
    return {
      ...wholeTile(letters.slice(letter, next?.letter).flat(), words),
      baseline: row.baseline,
      gap: row.size * evened(white / row.size),
      glued: [before, words].some((side) => OPERATOR.test(textOf(side))),
    };
  });
}

/** Justification stretched or squeezed the spaces, but a thin one in a formula and a quad are meant. */
function evened(ems: number): number {
  if (ems < SPACE_EMS / 2) return ems;
  return ems > QUAD_EMS ? 2 * SPACE_EMS : SPACE_EMS;
}

interface Gap {
  from: number;
  to: number;
  letter: number;
}

interface Space {
  x: number;
  word: number;
}

interface Pairing {
  score: number;
  last?: { letter: number; word: number; white: number };
  before?: Pairing;
}

/** Pairs spaces with gaps, in order, for the widest gaps that lie nearest. A space with no gap near it is passed over. */
function pairUp(spaces: Space[], gaps: Gap[], em: number) {
  const none: Pairing = { score: 0 };
  // best[n] is the best pairing of the spaces so far with the first n gaps.
  let best = Array<Pairing>(gaps.length + 1).fill(none);
  for (const { x, word } of spaces) {
    const next = [none];
    gaps.forEach(({ from, to, letter }, at) => {
      const before = best[at] ?? none;
      const miss = Math.max(from - x, x - to, 0);
      const score = before.score + Math.min(to - from, em / 2) - 0.12 * miss;
      const options = [
        next[at] ?? none,
        best[at + 1] ?? none,
        { score, before, last: { letter, word, white: to - from } },
      ];
      next.push(least(options, (option) => -option.score) ?? none);
    });
    best = next;
  }
  const pairs = [];
  for (let step = best.at(-1); step?.last; step = step.before) pairs.unshift(step.last);
  return pairs;
}

const BROKEN = /(\p{L}+)[-\u00ad\u2010]$/u;

export const endsBroken = (words: Word[]): boolean => BROKEN.test(textOf(words));

/** The words of a text, compounds included, that no line's end has broken. */
export function vocabularyOf(text: string): Set<string> {
  const whole = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{L}+[-\u00ad\u2010]\n\p{L}+/gu, " ");
  const pairs = [...whole.matchAll(/(?<!\p{L})(?=(\p{L}+-\p{L}+))/gu)].map((found) => found[1] ?? "");
  return new Set([...(whole.match(/\p{L}+/gu) ?? []), ...pairs]);
}

/** Whether the hyphen between these was put there only to break the line. The paper's own spelling decides. */
function isSoft(head: string, tail: string, vocabulary: Set<string>): boolean {
  const [stem = "", rest = ""] = [head.match(BROKEN)?.[1], tail.match(/^\p{L}+/u)?.[0]];
  const knows = (word: string) => vocabulary.has(word.normalize("NFKC").toLowerCase());
  if (!stem || !rest || knows(`${stem}-${rest}`)) return false;
  if (knows(stem + rest)) return true;
  const isCompound = Math.min(stem.length, rest.length) > 3 && (knows(rest) || (knows(stem) && rest.length > 5));
  return !isCompound && /\p{Ll}$/u.test(stem) && /^\p{Ll}/u.test(rest);
}

/** Mends the word that a printed line broke between these two tiles, if it broke one. */
export function mendWord(end: Tile, start: Tile, vocabulary: Set<string>, em: number): void {
  const [head, tail] = [textOf(end.words), textOf(start.words)];
  if (UNSPACED_SCRIPT.test(tail[0] ?? "")) start.gap = 0.1 * em;
  if (!/.[-\u00ad\u2010\u2013\u2014]$/u.test(head)) return;
  start.gap = 0.06 * em;
  const dash = least(end.blots, (blot) => -blot[2]);
  if (!dash || height(dash) > 0.2 * em || end.blots.length < 2 || !isSoft(head, tail, vocabulary)) return;
  end.hyphen = dash;
  end.blots = end.blots.filter((blot) => blot !== dash);
  end.rect = around(end.blots);
  start.glued = true;
}
