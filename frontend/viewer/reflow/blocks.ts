// From a page's regions to its paragraphs and displays, in reading order.

import type { Region } from "./regions.ts";
import { type Row, rowsOf } from "./rows.ts";
import { around, type Block, type Tile, width } from "./shapes.ts";
import { displayTiles, endsBroken, lineTiles, mendWord, wholeTile } from "./tiles.ts";

const LONGEST_HEADING_WORDS = 8;
const ITEM = /^(?:[•◦▪‣∙–∗†‡]|\(?\d{1,2}[.)]$)/u;
const SENTENCE_END = /[.:?!]["”’)\]\d]*$/u;

/** A printed line, with what its neighbours say about it. */
interface Line {
  row: Row;
  /** How much white it leaves before the right edge of the text around it. */
  spare: number;
  indented: boolean;
  /** More than the usual step lies between it and the row above. */
  apart: boolean;
}

export function blocksOf(regions: Region[], vocabulary: Set<string>, em: number): Block[] {
  const afterText = regions.findLastIndex(({ role }) => role === "text") + 1;
  const text = blocksIn(regions.slice(0, afterText), vocabulary, em);
  const floats = blocksIn(regions.slice(afterText), vocabulary, em);
  // Figures and footnotes make way for a sentence that runs on to the next page.
  const last = text.at(-1);
  const isOpen = last?.kind === "paragraph" && !SENTENCE_END.test(last.tiles.at(-1)?.words.at(-1)?.text ?? "");
  if (!isOpen || !floats.length) return [...text, ...floats];
  // A heading stays with its paragraph.
  const from = (text.at(-2)?.tiles.length ?? Infinity) < LONGEST_HEADING_WORDS ? -2 : -1;
  return [...text.slice(0, from), ...floats, ...text.slice(from).map((block) => ({ ...block, apart: true }))];
}

function blocksIn(regions: Region[], vocabulary: Set<string>, em: number): Block[] {
  const blocks: Block[] = [];
  let previous: Line | undefined;
  regions.forEach((region, index) => {
    // Only a section's text runs on from one column into the next.
    if (region.role !== "text" || regions[index - 1]?.role !== "text") previous = undefined;
    if (region.role === "figure") {
      blocks.push({ kind: "display", tiles: [wholeTile([around(region.blots)], region.words)], size: em, apart: true });
      return;
    }
    linesOf(rowsOf(region, em)).forEach((line, at) => {
      const { row } = line;
      const tiles = row.display ? displayTiles(row) : lineTiles(row);
      const paragraph = blocks.at(-1)?.tiles ?? [];
      const [end, start] = [paragraph.at(-1), tiles[0]];
      if (previous && end && start && runsOn(previous, line, start, at === 0)) {
        mendWord(end, start, vocabulary, row.size);
        paragraph.push(...tiles);
      } else {
        blocks.push({
          kind: row.display ? "display" : "paragraph",
          tiles,
          size: row.size,
          apart: at === 0 || line.apart,
        });
      }
      previous = line;
    });
  });
  return blocks;
}

function linesOf(rows: Row[]): Line[] {
  const stepTo = (at: number) =>
    ((rows[at]?.baseline ?? 0) - (rows[at - 1]?.baseline ?? -Infinity)) / (rows[at]?.size ?? 1);
  const steps = rows.map((_, at) => stepTo(at)).sort((a, b) => a - b);
  const usualStep = Math.min(steps[Math.floor(steps.length / 3)] ?? 0, rows.length > 4 ? 2.5 : 1.3);
  return rows.map((row, at) => {
    const near = rows.slice(Math.max(0, at - 2), at + 3).filter(({ display }) => !display);
    const beside = rows[at - 1] ?? rows[at + 1] ?? row;
    return {
      row,
      spare: around([row, ...near].map(({ rect }) => rect))[2] - row.rect[2],
      indented: row.rect[0] > beside.rect[0] + 0.6 * row.size,
      // A tall formula within a line pushes the lines apart too, but leaves no white between them.
      apart: stepTo(at) > usualStep + 0.25 && row.rect[1] - beside.rect[3] > 0.4 * row.size,
    };
  });
}

function runsOn(above: Line, line: Line, start: Tile, opensColumn: boolean): boolean {
  const { row } = line;
  if (above.row.display || row.display) return false;
  if (endsBroken(above.row.words) && !line.apart && !opensColumn) return true;
  if (Math.abs(above.row.size - row.size) > 0.06 * row.size) return false;
  const ended = SENTENCE_END.test(above.row.words.at(-1)?.text ?? "");
  const first = row.words[0]?.text ?? "";
  if (opensColumn && !/^\p{Ll}/u.test(first) && (ended || /^\d/.test(first))) return false;
  const wouldHaveFitted = above.spare > width(start.rect) + row.size;
  const hangs = ITEM.test(above.row.words[0]?.text ?? "");
  const opensItem = ITEM.test(first) && (ended || !/\d/.test(first));
  return !(line.apart || wouldHaveFitted || opensItem || (ended && line.indented && !hangs));
}
