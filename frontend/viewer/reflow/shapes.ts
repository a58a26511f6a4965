// What reflowing works with. All lengths are in pixels of the page's picture, from its top left.

export type Rect = [left: number, top: number, right: number, bottom: number];

/** A stretch of the page's string with no space in it. PDF.js knows only roughly where it starts and ends. */
export interface Word {
  text: string;
  start: number;
  end: number;
  rect: Rect;
  baseline: number;
  size: number;
  /** It reads from left to right, along a level line. */
  level: boolean;
}

/** Connected ink: mostly one letter. */
export type Blot = Rect;

/** What moves as one: a word, a formula or a figure. */
export interface Tile {
  rect: Rect;
  blots: Blot[];
  words: Word[];
  /** The height that it shares with its neighbours on a line. */
  baseline: number;
  /** The white before it, unless it starts a line. */
  gap: number;
  /** A line ends before it only where there is no other way. */
  glued: boolean;
  /** The printed line ended here, within a word. The hyphen is shown only if the new line does too. */
  hyphen?: Blot;
}

/** A paragraph is set from the left, and a display (a formula, a figure, a block of names) in the middle. */
export interface Block {
  kind: "paragraph" | "display";
  tiles: Tile[];
  size: number;
  /** It stands further from the block before than lines do from each other. */
  apart: boolean;
}

export const width = (rect: Rect): number => rect[2] - rect[0];
export const height = (rect: Rect): number => rect[3] - rect[1];
export const centre = (rect: Rect): [number, number] => [(rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2];

export function around(rects: Rect[]): Rect {
  return rects.reduce<Rect>(
    (all, one) => [
      Math.min(all[0], one[0]),
      Math.min(all[1], one[1]),
      Math.max(all[2], one[2]),
      Math.max(all[3], one[3]),
    ],
    [Infinity, Infinity, -Infinity, -Infinity],
  );
}

/** What two rectangles share. Its width or height is negative where they lie apart. */
export function shared(a: Rect, b: Rect): Rect {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function distance(a: Rect, b: Rect): number {
  const across = Math.max(0, a[0] - b[2], b[0] - a[2]);
  const down = Math.max(0, a[1] - b[3], b[1] - a[3]);
  return Math.sqrt(across * across + down * down);
}

export function holds(outer: Rect, inner: Rect): boolean {
  const [x, y] = centre(inner);
  return x >= outer[0] && x <= outer[2] && y >= outer[1] && y <= outer[3];
}

/** Cuts ink apart wherever `gap` of white runs right through it, into columns or into rows. */
export function cut(blots: Blot[], into: "columns" | "rows", gap: number): Blot[][] {
  const [from, to] = into === "columns" ? ([0, 2] as const) : ([1, 3] as const);
  const groups: Blot[][] = [];
  let reach = -Infinity;
  for (const blot of blots.toSorted((a, b) => a[from] - b[from])) {
    if (blot[from] - reach >= gap) groups.push([]);
    groups.at(-1)?.push(blot);
    reach = Math.max(reach, blot[to]);
  }
  return groups;
}

export function least<Item>(items: Item[], cost: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let lowest = Infinity;
  for (const item of items) {
    const its = cost(item);
    if (its < lowest) [best, lowest] = [item, its];
  }
  return best;
}

/** The size of type that most letters have. */
export function usualSize(words: Word[]): number | undefined {
  const sizes = words.flatMap((word) => Array<number>(word.text.length).fill(word.size)).sort((a, b) => a - b);
  return sizes[sizes.length >> 1];
}
