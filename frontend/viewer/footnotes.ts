// Finds a page's footnotes, which a selection from one column or page to the next passes over.
import type { PageBox } from "./places.ts";

export interface Run {
  words: string;
  box: PageBox["box"];
  opensLine: boolean;
}

const MARK = /^[\d*∗⋆†‡§¶]/;
const SMALLER = 0.95;
// Fewer could be the limits of a sum.
const FEWEST_LETTERS = 12;

const sizeOf = ({ box }: Run) => box[3] - box[1];
const lettersIn = (runs: Run[]) => runs.reduce((sum, { words }) => sum + words.replace(/\P{L}/gu, "").length, 0);

/** The size of most of the letters. */
function usualSize(runs: Run[]): number {
  let half = lettersIn(runs) / 2;
  for (const run of runs.toSorted((one, other) => sizeOf(one) - sizeOf(other))) {
    half -= lettersIn([run]);
    if (half <= 0) return sizeOf(run);
  }
  return 0;
}

/** Small type that opens with a mark, and has none of the text below it. `runs` are in the file's order. */
export function footnotesAmong<Given extends Run>(runs: Given[]): Given[] {
  const limit = SMALLER * usualSize(runs);
  const text = runs.filter((run) => sizeOf(run) >= limit && lettersIn([run]));
  const found = new Set<Given>();
  runs.forEach((mark, at) => {
    const [left, top] = mark.box;
    if (found.has(mark) || !mark.opensLine || !MARK.test(mark.words) || top < 0.5 || sizeOf(mark) >= limit) return;
    const end = runs.findIndex((run, index) => index > at && (sizeOf(run) >= limit || run.box[3] < top));
    const note = runs.slice(at, end < 0 ? undefined : end);
    const right = Math.max(...note.map(({ box }) => box[2]));
    const isLast = !text.some(({ box }) => box[3] > top && box[0] < right && box[2] > left);
    if (isLast && lettersIn(note) >= FEWEST_LETTERS) for (const run of note) found.add(run);
  });
  return [...found];
}
