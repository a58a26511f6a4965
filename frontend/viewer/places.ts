// Places in the paper, as the server and the pane's parts pass them to each other.
import { type Piece, writtenOut } from "./maths/pieces.ts";
import { union } from "./page-text.js";

export interface PageBox {
  page: number;
  box: [number, number, number, number];
}

export interface Place {
  quote: string;
  prefix: string;
  suffix: string;
  area: boolean;
  boxes: PageBox[];
  /** Its words and formulas, if it holds maths. */
  pieces?: Piece[];
  /** The number of the equation that it is. */
  equation?: string;
}

export interface Highlight {
  id: string;
  kind: string;
  /** Empty for one that was made in another file, until its `words` have been found in this one. */
  boxes: PageBox[];
  words?: { quote: string; prefix: string; suffix: string; page: number | null };
  area?: boolean;
  equation?: string;
  /** Of a place that is one displayed formula. */
  tex?: string;
  starred?: boolean;
  /** The name of the teammate whose it is. */
  reader?: string;
  comment?: string;
  /** The comment's excerpt, where that differs from it. Of one written in this page, it is the editor's rendering. */
  gist?: string | Element;
  version?: number;
}

export interface Hedge {
  kind: string;
  sentence: string;
  boxes: PageBox[];
}

/** The part of a place on its last page, as one box to hang something from. */
export function footOf(boxes: PageBox[]): PageBox {
  const { page, box: last } = boxes.at(-1) as PageBox;
  const column = boxes.filter((line) => line.page === page && line.box[0] < last[2] && line.box[1] <= last[1]);
  return { page, box: union([last, ...column.map(({ box }) => box)]) as PageBox["box"] };
}

// The server rounds a box's sides to four decimals.
const ROUNDING = 1e-4;

export function sameBoxes(some: PageBox[], others: PageBox[]): boolean {
  const same = ({ page, box }: PageBox, other?: PageBox) =>
    page === other?.page && box.every((side, at) => Math.abs(side - (other.box[at] ?? 0)) <= ROUNDING);
  return some.length === others.length && some.every((one, at) => same(one, others[at]));
}

/** A random UUID. Browsers offer their own only over HTTPS, and a phone may reach the server without it. */
export function newId(): string {
  const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => byte & 15);
  digits[12] = 4;
  digits[16] = 8 | ((digits[16] ?? 0) & 3);
  const hex = digits.map((digit) => digit.toString(16)).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

// A backslash before a bracket would open a formula, so these are written as entities.
const MARKUP = /[\\<]|&(?=#?\w+;)|\[(?=[[^!])|\](?=[([:])|\^(?=\[)|([~=%])(?=\1)/g;

/** As the server's `as_plain_markdown`. */
const plain = (words: string) => words.replace(MARKUP, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[*_`$]/g, "\\$&");

/**
 * Markdown for a passage, with a link back to it. An equation's number stands beside the link and not in a `\tag`,
 * since the writer's own numbers, or another paper's, may be the same.
 */
export function quotationOf({ quote, boxes, pieces, equation }: Place, url: string, authors = ""): string {
  const name = `Eq. ${plain(equation ?? "")}`;
  const number = authors ? `${plain(authors)}, their ${name}` : `${name} of the paper`;
  const link = `(${equation ? `${number}, ` : ""}[p. ${boxes[0]?.page}](${url}))`;
  const words = writtenOut(pieces?.length ? pieces : [{ words: quote }], plain, (prose) => `“${prose}”`);
  return `${words}${words.endsWith("$$") ? "\n\n" : " "}${link}`;
}
