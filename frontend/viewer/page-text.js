// A page's words as one string, and the way from any stretch of that string to boxes on the page.
// Boxes are [x0, y0, x1, y1] in fractions of the page, from its top left.

const ASCENT = 0.84;
const DESCENT = 0.24;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;
let ruler;

export function widthOf(text, family) {
  ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
  ruler.font = `40px ${family}`;
  return ruler.measureText(text).width / 40;
}

export class PageText {
  constructor(content, viewport) {
    // PDF.js calls every font without a serif flag sans-serif, TeX's included. Letters are placed by the
    // widths of this stand-in font, and nearly all papers are set in something closer to Times.
    for (const style of Object.values(content.styles)) {
      if (style.fontFamily === "sans-serif") style.fontFamily = "serif";
    }
    this.content = content;
    this.viewport = viewport;
    this.text = "";
    this.runs = content.items.map((item) => {
      const start = this.text.length;
      this.text += item.str + (item.hasEOL ? "\n" : "");
      return { item, start, end: start + item.str.length };
    });
  }

  boxOf(run, from = run.start, to = run.end) {
    const { str, transform, width, fontName, dir } = run.item;
    const family = this.content.styles[fontName]?.fontFamily;
    const along = (offset) => {
      const share =
        offset <= run.start ? 0
        : offset >= run.end ? 1
        : widthOf(str.slice(0, offset - run.start), family) / (widthOf(str, family) || 1);
      return width * (dir === "rtl" ? 1 - share : share);
    };
    const [a, b, c, d, x, y] = transform;
    const unit = Math.hypot(a, b) || 1;
    const corner = (distance, rise) =>
      this.viewport.convertToViewportPoint(x + (a / unit) * distance + c * rise, y + (b / unit) * distance + d * rise);
    const [x0, y0] = corner(along(from), ASCENT);
    const [x1, y1] = corner(along(to), -DESCENT);
    const { width: across, height: down } = this.viewport;
    return [Math.min(x0, x1) / across, Math.min(y0, y1) / down, Math.max(x0, x1) / across, Math.max(y0, y1) / down];
  }

  /** One box for each line of the stretch, and for each column where a line has several. */
  boxes(start, end) {
    const within = this.runs.filter((run) => run.end > start && run.start < end && run.item.str.trim());
    return intoLines(within.map((run) => this.boxOf(run, start, end)));
  }

  /** @returns {{text: string, start: number, end: number, box: number[], baseline: number, size: number, level: boolean}[]} */
  words() {
    return this.runs.flatMap((run) => {
      const [a, b, , , x, y] = run.item.transform;
      const [from, to] = [[x, y], [x + a, y + b]].map((point) => this.viewport.convertToViewportPoint(...point));
      const level = run.item.dir !== "rtl" && to[0] - from[0] > 10 * Math.abs(to[1] - from[1]);
      return [...run.item.str.matchAll(WORD)].map(({ 0: text, index }) => {
        const [start, end] = [run.start + index, run.start + index + text.length];
        const box = this.boxOf(run, start, end);
        const size = (box[3] - box[1]) / (ASCENT + DESCENT);
        return { text, start, end, box, size, level, baseline: box[1] + ASCENT * size };
      });
    });
  }

  /** The runs that have words, and whose middle lies in the box. */
  runsIn(box) {
    return this.runs.filter((run) => run.item.str && contains(box, ...middle(this.boxOf(run))));
  }
}

export function intoLines(boxes) {
  const lines = [];
  for (const box of boxes) {
    const line = lines.at(-1);
    if (line && continues(line, box)) lines[lines.length - 1] = union([line, box]);
    else lines.push(box);
  }
  return lines;
}

function continues(line, box) {
  const shared = Math.min(line[3], box[3]) - Math.max(line[1], box[1]);
  return shared > 0.3 * Math.min(line[3] - line[1], box[3] - box[1]) && box[0] - line[2] < 0.02 && box[2] > line[0];
}

export const middle = ([x0, y0, x1, y1]) => [(x0 + x1) / 2, (y0 + y1) / 2];
export const contains = ([x0, y0, x1, y1], x, y) => x >= x0 && x <= x1 && y >= y0 && y <= y1;
export const union = (boxes) => [0, 1, 2, 3].map((side) => (side < 2 ? Math.min : Math.max)(...boxes.map((box) => box[side])));

/** Printed lines as running prose: ligatures opened, and words broken at a line's end made whole. */
export function prose(text) {
  return text
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/(\p{Ll})[-\u00ad\u2010]\n(?=\p{Ll})/gu, "$1")
    .replace(/-\n/g, "-")
    .replace(/[\s\p{Cc}]+/gu, " ");
}
