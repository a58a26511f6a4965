// Which of two places is read first, and so which definition of a symbol holds at a place.
import type { Formula } from "./pieces.ts";

type PageBox = Formula["boxes"][number];

// A "where" follows its equation within this share of a page.
const WHERE_CLAUSE = 0.12;
const MOSTLY = 0.8;

/** Gives a place its position, in pages. `lines` are samples, which tell whether the paper has two columns. */
export function inReadingOrder(lines: PageBox[]): (place: PageBox) => number {
  const inOneHalf = lines.filter(({ box: [left, , right] }) => right < 0.52 || left > 0.48);
  const twoColumns = inOneHalf.length >= MOSTLY * lines.length;
  return ({ page, box: [left, top] }) => page + (twoColumns ? ((left > 0.48 ? 1 : 0) + top) / 2 : top);
}

/**
 * The index of the definition that holds at a place: one that stands there or right after it, else the last one before
 * it, else the likeliest, which is the first. Each definition is given by the boxes of its sentence.
 */
export function inForce(definitions: PageBox[][], place: PageBox, order: (place: PageBox) => number): number {
  const here = order(place);
  const spans = definitions.map((boxes) => ({
    from: Math.min(...boxes.map(order)),
    to: Math.max(...boxes.map(order)),
  }));
  const line = (place.box[3] - place.box[1]) / 2;
  const around = spans.findIndex(({ from, to }) => from <= here + line && to >= here - line);
  if (around >= 0) return around;
  const reach = order({ ...place, box: place.box.with(1, place.box[3] + WHERE_CLAUSE) as PageBox["box"] });
  const following = spans.filter(({ from }) => from > here && from <= reach).sort((a, b) => a.from - b.from);
  const earlier = spans.filter(({ from }) => from <= here).sort((a, b) => b.from - a.from);
  const found = following[0] ?? earlier[0];
  return found ? spans.indexOf(found) : 0;
}
