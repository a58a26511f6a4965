// Deals a page's ink and words to the parts that the skim reads. Each blot goes to one part at most.

import { around, type Blot, cut, height, holds, type Rect, shared, type Word, width } from "./shapes.ts";

/** The server lists these in reading order. */
export interface Part {
  role: "title" | "text" | "figure" | "caption" | "thumbnail" | "folded";
  box: Rect;
}

export interface Region {
  role: Part["role"] | "note";
  blots: Blot[];
  words: Word[];
}

// A figure may lie within a column's box, and the boxes of two sections may touch.
const FIRST_CHOICE = ["caption", "figure", "thumbnail", "title", "text", "folded"];
export const LEFT_OUT = ["thumbnail", "folded"];
const GUTTER_EMS = 1;
const BREAK_EMS = 1.6;
const NARROWEST_NOTE_EMS = 4;

interface Area extends Region {
  box: Rect;
}

/** The regions to show, in reading order. `band` is what the skim shows of the page where it has room for it. */
export function regionsOf(blots: Blot[], words: Word[], parts: Part[], band: Rect, em: number): Region[] {
  const areas = parts.map((part): Area => ({ ...part, blots: [], words: [] }));
  const choices = areas.toSorted((a, b) => FIRST_CHOICE.indexOf(a.role) - FIRST_CHOICE.indexOf(b.role));
  const outside: Area = { role: "note", box: band, blots: [], words: [] };
  const home = (rect: Rect) => choices.find(({ box }) => holds(box, rect)) ?? outside;
  for (const word of words) home(word.rect).words.push(word);

  // arXiv's stamp runs up the margin.
  const stamps = outside.words.filter(({ level, rect }) => !level && height(rect) > width(rect));
  const stamp = around(stamps.map(({ rect }) => rect));
  const dots = dottedRules(blots, em);
  for (const blot of blots) {
    const area = home(blot);
    const isOrnament = dots.has(blot) || isFrame(blot, words, em) || (area === outside && holds(stamp, blot));
    if (area.role === "figure" || !isOrnament) area.blots.push(blot);
  }

  const shown = areas.filter(({ role }) => !LEFT_OUT.includes(role)).flatMap((area) => withoutSidebar(area, em));
  // Affiliations, an abstract with no heading and footnotes belong to no section.
  const strays = piecesOf(outside.blots, em)
    .map((piece) => areaOf(piece, outside))
    .filter((stray) => !joinsTextAbove(stray, shown, em))
    .filter(({ box }) => height(shared(box, band)) > em / 3 && width(box) > NARROWEST_NOTE_EMS * em);
  const having = (...roles: Region["role"][]) => shown.filter(({ role }) => roles.includes(role));
  const opening = having("text")[0]?.box[1] ?? Infinity;
  const front = having("title").length ? strays.filter(({ box }) => box[3] < opening + em) : [];
  return [
    ...having("title"),
    ...front,
    ...having("text", "figure", "caption"),
    ...having("note"),
    ...strays.filter((stray) => !front.includes(stray)),
  ].filter((region) => region.blots.length);
}

/** Extraction can take a paragraph's last lines for a footnote, if they are small and low on the page. */
function joinsTextAbove(stray: Area, areas: Area[], em: number): boolean {
  const above = areas.find(({ role, box, blots }) => {
    const isUnder = width(shared(box, stray.box)) > 0.9 * width(stray.box) && stray.box[1] > box[1];
    return ["title", "text"].includes(role) && isUnder && Math.abs(stray.box[1] - around(blots)[3]) < 0.6 * em;
  });
  const opensWithRule = stray.blots.some((blot) => blot[1] === stray.box[1] && width(blot) > 2 * em);
  if (!above || opensWithRule) return false;
  above.blots = above.blots.concat(stray.blots);
  above.words = above.words.concat(stray.words);
  return true;
}

function areaOf(blots: Blot[], { role, words }: Region): Area {
  const box = around(blots);
  const grown: Rect = [box[0] - 2, box[1] - 2, box[2] + 2, box[3] + 2];
  return { role, box, blots, words: words.filter(({ rect }) => holds(grown, rect)) };
}

/** Some journals print a column of dates and licences beside the text, and a section's box takes that in. */
function withoutSidebar(area: Area, em: number): Area[] {
  if (area.role !== "text" || height(area.box) < 3 * em) return [area];
  const columns = cut(area.blots, "columns", GUTTER_EMS * em).map((column) => areaOf(column, area));
  const widths = columns.map(({ box }) => width(box));
  const isSlight = ({ box }: Area) => width(box) < NARROWEST_NOTE_EMS * em || height(box) < 2 * em;
  if (columns.length < 2 || columns.some(isSlight)) return [area];
  return columns.map((one) => (width(one.box) < Math.max(...widths) / 2 ? { ...one, role: "note" } : one));
}

const DOTS_IN_A_RULE = 10;

/** The dots of upright dotted lines, which would tie together all the rows beside them. */
function dottedRules(blots: Blot[], em: number): Set<Blot> {
  const chains: Blot[][] = [];
  const dots = blots.filter((blot) => Math.max(width(blot), height(blot)) < 0.3 * em).sort((a, b) => a[1] - b[1]);
  for (const dot of dots) {
    const chain = chains.findLast(([last]) => last && Math.abs(last[0] - dot[0]) <= 1 && dot[1] - last[3] < em / 2);
    if (chain) chain.unshift(dot);
    else chains.push([dot]);
  }
  return new Set(chains.filter((chain) => chain.length >= DOTS_IN_A_RULE).flat());
}

const FRAMED_WORDS = 40;

/** A line round running text or beside it, which would otherwise hold it together as one picture. */
function isFrame(blot: Blot, words: Word[], em: number): boolean {
  if (height(blot) < 3 * em) return false;
  if (height(blot) > 10 * em && width(blot) < 0.3 * em) return true;
  const inside = words.filter(({ rect, size, text }) => size > 0.8 * em && /\p{L}{3}/u.test(text) && holds(blot, rect));
  return inside.length >= FRAMED_WORDS;
}

function piecesOf(blots: Blot[], em: number): Blot[][] {
  const columns = cut(blots, "columns", GUTTER_EMS * em);
  // The spaces of a single line are no gutters.
  const pieces = columns.length > 1 && height(around(blots)) > 2 * em ? columns : cut(blots, "rows", BREAK_EMS * em);
  return pieces.length > 1 ? pieces.flatMap((piece) => piecesOf(piece, em)) : pieces;
}
