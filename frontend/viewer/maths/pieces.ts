// A quotation that holds maths, as words and formulas in turn, and the forms in which it is written out.

export type Box = [number, number, number, number];

export interface Formula {
  /** Empty unless the paper numbers it. */
  number: string;
  /** Empty for an equation whose TeX is not known. */
  tex: string;
  displayed: boolean;
  boxes: { page: number; box: Box }[];
  mentions?: Formula["boxes"][];
}

export type Piece = { words: string } | { tex: string; displayed: boolean };

/** A word, number or sign of a page, with the space before it. */
export interface Token {
  text: string;
  gap: string;
  box: Box;
  /** Whether it is all that its font prints there, as the parts of a large sign are. */
  alone: boolean;
}

// Text is placed by a stand-in font's widths, and a formula's box by its ink.
const SLACK = 0.002;

const isWithin = ([x0, y0, x1, y1]: Box, x: number, y: number) =>
  x >= x0 - SLACK && x <= x1 + SLACK && y >= y0 - SLACK && y <= y1 + SLACK;

export const holdsMiddle = (box: Box, [x0, y0, x1, y1]: Box): boolean => isWithin(box, (x0 + x1) / 2, (y0 + y1) / 2);

/** The formula that prints each of a page's tokens, if any does. */
export function ownersOf(tokens: Token[], formulas: Formula[]): (Formula | undefined)[] {
  const owners = tokens.map(({ box }) => formulas.find(({ boxes }) => boxes.some((its) => holdsMiddle(its.box, box))));
  // Sums, roots and tall brackets hang below their baseline, so their text stands above their ink.
  const hangsIn = ({ box: [x0, top, x1, foot], alone }: Token, formula?: Formula) =>
    alone &&
    formula?.boxes.some(({ box: [left, upper, right, lower] }) => {
      // A formula's box may lack the tall bracket at its end, which many PDFs do not name.
      const reach = (top + foot) / 2 < upper ? x1 - x0 : 0;
      return isWithin([left - reach, upper, right + reach, lower], (x0 + x1) / 2, foot);
    });
  const spread = (order: number[], step: number) => {
    for (const at of order) if (hangsIn(tokens[at] as Token, owners[at - step])) owners[at] ??= owners[at - step];
  };
  const order = [...tokens.keys()];
  spread(order, 1);
  spread(order.reverse(), -1);
  return owners;
}

/** Each formula stands once, and whole, where its first token does. One without TeX is named instead. */
export function piecesOf(tokens: { token: Token; owner?: Formula }[]): Piece[] {
  const pieces: Piece[] = [];
  const seen = new Set<Formula>();
  const say = (words: string) => {
    const last = pieces.at(-1);
    if (last && "words" in last) last.words += words;
    else if (words) pieces.push({ words });
  };
  for (const { token, owner } of tokens) {
    if (owner && seen.has(owner)) continue;
    // A digit right after a dollar sign would make it money.
    const touchesFormula = !owner && /^\d/.test(token.text) && "tex" in (pieces.at(-1) ?? {});
    if (pieces.length) say(token.gap || (touchesFormula ? " " : ""));
    if (!owner) say(token.text);
    else if (owner.tex) pieces.push({ tex: owner.tex, displayed: owner.displayed });
    else say(`[Eq. ${owner.number}]`);
    if (owner) seen.add(owner);
  }
  return pieces;
}

/** Displayed formulas stand in paragraphs of their own. `written` spells words, and `framed` a paragraph of them. */
export function writtenOut(pieces: Piece[], written: (words: string) => string, framed = (prose: string) => prose) {
  const paragraphs: string[] = [];
  let prose = "";
  const close = () => {
    if (prose.trim()) paragraphs.push(framed(prose.trim()));
    prose = "";
  };
  for (const piece of pieces) {
    if ("words" in piece) prose += written(piece.words);
    else if (!piece.displayed) prose += `${prose.endsWith("$") ? " " : ""}$${piece.tex.trim()}$`;
    else {
      close();
      paragraphs.push(`$$\n${piece.tex.trim()}\n$$`);
    }
  }
  close();
  return paragraphs.join("\n\n");
}

/** One formula alone has no dollar signs. */
export function asTex(pieces: Piece[]): string {
  const [first] = pieces;
  if (pieces.length === 1 && first && "tex" in first) return first.tex;
  return writtenOut(pieces, (words) => words.replace(/[%&#_${}]/g, "\\$&"));
}
