// Sets tiles into lines of a new width.

import { type Block, type Rect, type Tile, width } from "./shapes.ts";

/** A tile in its new place. Its frame is as high as its line's type, and is what marks and selections fill. */
export interface Placed {
  tile: Tile;
  /** A point of the page goes to `scale * point + shift`. */
  scale: number;
  shift: [number, number];
  frame: Rect;
  line: number;
  inParagraph: boolean;
  hyphenated: boolean;
}

const ASCENT_EMS = 0.88;
const DESCENT_EMS = 0.27;
const LEADING_EMS = 0.17;
const PARAGRAPH_EMS = 0.45;
const APART_EMS = 0.8;
const LARGEST_TYPE_EMS = 1.5;
const RAGGEDEST = 0.25;

export function moved({ scale, shift: [x, y] }: Pick<Placed, "scale" | "shift">, rect: Rect): Rect {
  return [scale * rect[0] + x, scale * rect[1] + y, scale * rect[2] + x, scale * rect[3] + y];
}

export function unmoved({ scale, shift: [x, y] }: Placed, rect: Rect): Rect {
  return moved({ scale: 1 / scale, shift: [-x / scale, -y / scale] }, rect);
}

const lengthOf = (tiles: Tile[]) => tiles.reduce((sum, tile, at) => sum + width(tile.rect) + (at ? tile.gap : 0), 0);
const overhang = (tile?: Tile) => (tile?.hyphen ? tile.hyphen[2] - tile.rect[2] : 0);

function breakLines(tiles: Tile[], measure: number): Tile[][] {
  const fits = (line: Tile[]) => lengthOf(line) + overhang(line.at(-1)) <= measure;
  const lines: Tile[][] = [];
  let line: Tile[] = [];
  for (const tile of tiles) {
    line.push(tile);
    while (line.length > 1 && !fits(line)) {
      const free = line.findLastIndex(({ glued }) => !glued);
      // A broken word may break again, and a formula too if it would leave most of a line empty.
      const shortest = measure * (line.at(-2)?.hyphen ? 1 - RAGGEDEST : RAGGEDEST);
      const at = free > 0 && lengthOf(line.slice(0, free)) > shortest ? free : line.length - 1;
      lines.push(line.slice(0, at));
      line = line.slice(at);
    }
  }
  return [...lines, line];
}

/** Only a large title, and a tile that is wider than the measure by itself, are made smaller. */
export function setBlocks(blocks: Block[], measure: number, em: number): { placed: Placed[]; depth: number } {
  const placed: Placed[] = [];
  let depth = 0;
  let line = 0;
  for (const { kind, tiles, size, apart } of blocks) {
    const inParagraph = kind === "paragraph";
    if (depth) depth += em * (apart ? APART_EMS : PARAGRAPH_EMS);
    const largest = Math.min(1, (LARGEST_TYPE_EMS * em) / size);
    for (const row of breakLines(tiles, measure / largest)) {
      const length = lengthOf(row) + overhang(row.at(-1));
      const scale = Math.min(largest, measure / length);
      const [ascent, descent] = inParagraph ? [ASCENT_EMS * size, DESCENT_EMS * size] : [0, -Infinity];
      const rise = scale * Math.max(ascent, ...row.map(({ rect, baseline }) => baseline - rect[1]));
      const fall = scale * Math.max(descent, ...row.map(({ rect, baseline }) => rect[3] - baseline));
      let x = inParagraph ? 0 : (measure - scale * length) / 2;
      row.forEach((tile, at) => {
        if (at) x += scale * tile.gap;
        const { rect, baseline } = tile;
        // Whole pixels keep the letters sharp.
        const shift: Placed["shift"] = [
          Math.round(x - scale * rect[0]),
          Math.round(depth + rise) - Math.round(scale * baseline),
        ];
        const own: Rect = inParagraph ? [rect[0], baseline - ascent, rect[2], baseline + descent] : rect;
        const hyphenated = at === row.length - 1 && tile.hyphen !== undefined;
        placed.push({ tile, scale, shift, frame: moved({ scale, shift }, own), line, inParagraph, hyphenated });
        x += scale * width(rect);
      });
      depth += rise + fall + (inParagraph ? LEADING_EMS * size * scale : PARAGRAPH_EMS * em);
      line++;
    }
  }
  return { placed, depth: Math.ceil(depth) };
}
