// How a clip is written in a text: a picture with its width, inside a link to its place.
// The link names no highlight, because those of a private reading would lead a teammate nowhere.
import type { PageBox } from "./places.ts";

export interface Clip extends PageBox {
  /** Such as "Figure 2" or "Equation 3". */
  name?: string;
  /** The ID of the figure or table that it shows. */
  exhibit?: string;
  /** Degrees clockwise, for a figure or table that is known to be set sideways. */
  turn?: number;
}

export interface Origin {
  /** The address that opens the paper. */
  paper: string;
  /** The start of the PDF's SHA-256, which stays the same through a merge or an import. */
  file: string;
  /** The words in the box, by which it is found in another version. */
  words: string;
}

export interface Picture {
  address: string;
  width: number;
}

const UNNAMED = "Excerpt";
const TELLING_WORDS = /^.{24,80}(?= |$)/u;
// Ten-point type comes out at 16 pixels, like the text around it.
const PIXELS_PER_POINT = 1.6;
// A scan's page may be measured in its pixels, and is taken for a sheet of ordinary size.
const WIDEST_PAGE = 640;

/** A box's width and height in CSS pixels, on a page that is measured in points. */
export function naturalSize([x0, y0, x1, y1]: PageBox["box"], page: { width: number; height: number }) {
  const scale = PIXELS_PER_POINT * Math.min(1, WIDEST_PAGE / Math.min(page.width, page.height));
  const pixels = (points: number) => Math.min(Math.max(1, Math.round(points * scale)), 9999);
  return { width: pixels((x1 - x0) * page.width), height: pixels((y1 - y0) * page.height), scale };
}

export function addressOf({ page, box, exhibit }: Clip, { paper, file, words }: Origin): string {
  const quote = TELLING_WORDS.exec(words)?.[0];
  const elsewhere: Record<string, string> = exhibit ? { exhibit } : quote ? { quote } : {};
  const sides = box.map((side) => Number(side.toFixed(4))).join(",");
  return `${paper}#page=${page}&box=${sides}&${new URLSearchParams({ file, ...elsewhere })}`;
}

/** Without the signs that would end a link's words or title, or open a formula, code or a comment. */
const plain = (words: string) =>
  words
    .replace(/%%|[\s"[\]|\\$`<>]+/g, " ")
    .replace(/ +/g, " ")
    .trim()
    .slice(0, 200);

/** `title` is the paper's, for a text that is not about it. */
export function markdownOf(clip: Clip, origin: Origin, picture: Picture, title = ""): string {
  const name = plain(clip.name ?? "") || UNNAMED;
  const caption = `${name}, p. ${clip.page}${title && ` of ${plain(title)}`}`;
  return `[![${name}|${picture.width}](${picture.address})](${addressOf(clip, origin)} "${caption}")`;
}
