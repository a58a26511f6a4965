// Where the cells are in a text's Markdown.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState, Line } from "@codemirror/state";

const OPENING = /^(`{3,}|~{3,}) *(?:python3?|py)(?![\w+#.-])/i;
const PARSING_MS = 200;

export interface Cell {
  opening: Line;
  /** The text's end also closes a cell. */
  closing?: Line;
  fence: string;
  /** What stands before each line in a list or a quotation. */
  margin: string;
  /** At least one, each without its margin. */
  lines: { from: number; text: string }[];
  code: string;
  from: number;
  to: number;
}

function cellBetween(state: EditorState, from: number, to: number, closed: boolean): Cell | undefined {
  const [opening, last] = [state.doc.lineAt(from), state.doc.lineAt(to)];
  const fence = OPENING.exec(state.sliceDoc(from, opening.to))?.[1];
  if (!fence) return undefined;
  const margin = state.sliceDoc(opening.from, from).replace(/[^>]/g, " ");
  const lines = [];
  for (let number = opening.number + 1; number <= last.number - Number(closed); number++) {
    const line = state.doc.line(number);
    const cut = line.text.slice(0, margin.length).search(margin.includes(">") ? /[^ >]|$/ : /[^ ]|$/);
    lines.push({ from: line.from + cut, text: line.text.slice(cut) });
  }
  const [first, final] = [lines[0], lines.at(-1)];
  if (!first || !final) return undefined;
  const code = lines.map(({ text }) => text).join("\n");
  const closing = closed ? last : undefined;
  return { opening, closing, fence, margin, lines, code, from: first.from, to: final.from + final.text.length };
}

const known = new WeakMap<object, Cell[]>();

/** Those in a comment are no cells. */
export function cellsIn(state: EditorState): Cell[] {
  const tree = ensureSyntaxTree(state, state.doc.length, PARSING_MS) ?? syntaxTree(state);
  const remembered = known.get(tree);
  if (remembered) return remembered;
  const cells: Cell[] = [];
  let [position, commented] = [0, false];
  tree.iterate({
    enter({ name, from, to, node }) {
      if (name !== "FencedCode") return name !== "Paragraph";
      if (state.sliceDoc(position, from).split(/^[ >]*%%|%%[ \t]*$/m).length % 2 === 0) commented = !commented;
      position = to;
      const cell = cellBetween(state, from, to, node.getChildren("CodeMark").length > 1);
      if (cell && !(commented && state.sliceDoc(to).includes("%%"))) cells.push(cell);
      return false;
    },
  });
  known.set(tree, cells);
  return cells;
}

/** The cell whose code holds all of this range. */
export function cellAround(state: EditorState, { from, to }: { from: number; to: number } = state.selection.main) {
  return cellsIn(state).find((cell) => cell.from <= from && to <= cell.to);
}

/** The code of each cell, as the server reads it. */
export function codesIn(state: EditorState): string[] {
  return cellsIn(state).map(({ code, closing }) => (closing ? code : code.replace(/(^|\n)\s*$/, "")));
}

export const endOf = (cell: Cell) => cell.closing?.to ?? cell.to;

/** From an offset in a cell's code to a position in the text. */
export function positionOf(cell: Cell, offset: number): number {
  let left = offset;
  for (const { from, text } of cell.lines) {
    if (left <= text.length) return from + left;
    left -= text.length + 1;
  }
  return cell.to;
}

export function offsetOf(cell: Cell, position: number): number {
  let offset = 0;
  for (const { from, text } of cell.lines) {
    if (position <= from + text.length) return offset + Math.max(0, position - from);
    offset += text.length + 1;
  }
  return cell.code.length;
}
