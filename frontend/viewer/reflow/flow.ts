// A page of the skim, set again in narrow lines, and the way between its new places and its printed ones.

import { blocksOf } from "./blocks.ts";
import { type Part, regionsOf } from "./regions.ts";
import { moved, type Placed, setBlocks, unmoved } from "./setting.ts";
import { around, type Blot, distance, height, least, type Rect, shared, type Word, width } from "./shapes.ts";
import { vocabularyOf } from "./tiles.ts";

export interface PrintedPage {
  blots: Blot[];
  words: Word[];
  /** Enough of the paper's text to tell how it spells its words. */
  text: string;
  parts: Part[];
  band: Rect;
  /** The size of the paper's body type. */
  em: number;
}

/** A stretch of the page's string, where it was printed and where it stands. */
export interface Stretch {
  start: number;
  end: number;
  printed: Rect;
  frame: Rect;
}

export class Flow {
  readonly placed: Placed[];
  readonly depth: number;
  readonly stretches: Stretch[];

  constructor({ blots, words, text, parts, band, em }: PrintedPage, measure: number) {
    const blocks = blocksOf(regionsOf(blots, words, parts, band, em), vocabularyOf(text), em);
    ({ placed: this.placed, depth: this.depth } = setBlocks(blocks, measure, em));
    this.stretches = this.placed.flatMap(stretchesOf);
  }

  /** Where a printed rectangle has gone: one rectangle for each new line that holds some of it. */
  rectsOf(printed: Rect): Rect[] {
    const lines = new Map<number, Rect[]>();
    for (const one of this.placed) {
      const both = shared(one.frame, moved(one, printed));
      const share = (side: typeof width) => side(both) / Math.min(side(one.frame), one.scale * side(printed));
      if (!(share(width) > 0.5 && share(height) > 0.5)) continue;
      const mostly = width(both) > 0.7 * width(one.frame);
      const rect: Rect = mostly ? one.frame : [both[0], one.frame[1], both[2], one.frame[3]];
      lines.set(one.line, [...(lines.get(one.line) ?? []), one.inParagraph ? rect : both]);
    }
    return [...lines.values()].map(around);
  }

  /** One rectangle round all those, or else the tile that was printed nearest. */
  frameOf(printed: Rect): Rect {
    const rects = this.rectsOf(printed);
    if (rects.length) return around(rects);
    return least(this.placed, ({ tile }) => distance(tile.rect, printed))?.frame ?? [0, 0, 0, 0];
  }

  /** Where a point was printed, going by the nearest tile; nowhere if none is within reach. */
  printedAt(x: number, y: number, reach: number): [number, number] | undefined {
    const point: Rect = [x, y, x, y];
    const one = least(this.placed, ({ frame }) => distance(frame, point));
    if (!one || distance(one.frame, point) > reach) return undefined;
    const [left, top] = unmoved(one, point);
    const { rect } = one.tile;
    return [Math.min(Math.max(left, rect[0]), rect[2]), Math.min(Math.max(top, rect[1]), rect[3])];
  }
}

function stretchesOf(one: Placed): Stretch[] {
  const words = one.tile.words.toSorted((a, b) => a.start - b.start);
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return [];
  const spaces = last.end - first.start - words.reduce((sum, { text }) => sum + text.length, 0);
  if (one.inParagraph && spaces < words.length) {
    return [{ start: first.start, end: last.end, printed: unmoved(one, one.frame), frame: one.frame }];
  }
  return words.map(({ start, end, rect }) => ({ start, end, printed: rect, frame: moved(one, rect) }));
}
