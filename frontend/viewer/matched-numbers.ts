// A number in the text that agrees with a table's cell, or seems not to, previews that table, and leads to the cell.
import { fetchJson, make } from "./dom.js";
import { drawBox, turned, turnOf } from "./drawing.ts";
import type { PageBox } from "./places.ts";
import { addressOfBox, link } from "./previews.ts";
import type { Viewer } from "./viewer.js";

type Box = PageBox["box"];

interface Match {
  boxes: PageBox[];
  /** Of the table. */
  name: string;
  /** The cell in words, or the question if the two seem to differ. */
  words: string;
  agrees: boolean;
  page: number;
  table: Box;
  cell: Box | null;
}

const targetOf = ({ page, cell, table }: Match): PageBox => ({ page, box: cell ?? table });

async function previewOf(viewer: Viewer, match: Match): Promise<Node[]> {
  const { name, words, agrees, page, table, cell } = match;
  const place = { page, box: table, marked: cell };
  const [canvas, turn] = await Promise.all([drawBox(viewer.paper, place), turnOf(viewer.paper, place)]);
  return [
    turned(canvas, turn),
    make("p", "preview-caption", agrees ? make("b", "", `${name}. `) : "", words),
    make("p", "preview-links", link(addressOfBox(viewer, targetOf(match)), `On page ${page}`)),
  ];
}

export function markMatchedNumbers(viewer: Viewer): void {
  let turn = 0;
  async function load(): Promise<void> {
    const mine = ++turn;
    const answer = await fetchJson(viewer.root.dataset.numbers).catch(() => null);
    if (!answer) return addEventListener("online", load, { once: true, signal: viewer.signal });
    // Another tab may have chosen another version, whose places are not those of the open file.
    if (mine !== turn || answer.file !== viewer.root.dataset.file) return;
    const marks = answer.numbers.map((match: Match) => ({
      boxes: match.boxes,
      className: match.agrees ? "mark-matched" : "mark-questioned",
      rank: 2,
      tapPreviews: true,
      name: match.name,
      preview: () => previewOf(viewer, match),
      activate: () => viewer.jump([targetOf(match)]),
    }));
    viewer.overlays.set("matched numbers", marks);
    if (answer.pending) setTimeout(() => mine === turn && !viewer.signal.aborted && load(), 1000 * 2 ** turn);
  }
  viewer.on("sheet:drawn", load, { once: true });
  for (const type of ["audit:changed", "rulings:changed", "maths:changed"]) viewer.onDocument(type, load);
}
