// A cell's fences are hidden, so the caret must not land on them, and no edit may take half of a pair.
import { type ChangeSpec, EditorSelection, EditorState, Transaction, type TransactionSpec } from "@codemirror/state";
import { type Cell, cellAround, cellsIn, endOf } from "./source.ts";

const BLANK_CELL = "```python\n\n```";
const ONE_FENCED_BLOCK = /^\s*```\w*\n((?:(?!```)[\s\S])*?)\n```\s*$/;
/** The edits of this file, which mind the fences themselves. */
const ARRANGING = "cell";

const isWithin = (position: number, line?: { from: number; to: number }) =>
  Boolean(line && line.from <= position && position <= line.to);

/** They show in a list or a quotation, and while the writer is typing the first. */
export function hidesFences(state: EditorState, cell: Cell): boolean {
  const { empty, head } = state.selection.main;
  return !cell.margin && !(empty && isWithin(head, cell.opening));
}

const hidden = (state: EditorState) => cellsIn(state).filter((cell) => hidesFences(state, cell));

function arranging(changes: ChangeSpec, anchor: number): TransactionSpec {
  return { changes, selection: { anchor }, scrollIntoView: true, userEvent: ARRANGING };
}

/** Puts a paragraph or block after a cell, with the caret `back` characters before its end. */
function after(state: EditorState, cell: Cell, markdown: string, back = 0): TransactionSpec {
  const from = endOf(cell);
  const insert = `${cell.closing ? "" : `\n${cell.margin}${cell.fence}`}\n\n${markdown}`;
  const gap = /^\n[^\n]/.test(state.sliceDoc(from, from + 2)) ? "\n" : "";
  return arranging({ from, insert: insert + gap }, from + insert.length - back);
}

/** After the cell or the line that holds `position`. */
export function newCell(state: EditorState, position: number): TransactionSpec {
  const back = "\n```".length;
  const cell = cellsIn(state).find((each) => isWithin(position, { from: each.opening.from, to: endOf(each) }));
  if (cell && !cell.code.trim()) return { selection: { anchor: cell.to }, scrollIntoView: true };
  if (cell) return after(state, cell, BLANK_CELL, back);
  const line = state.doc.lineAt(position);
  const above = line.number > 1 && state.doc.line(line.number - 1).text.trim();
  const insert = (line.text.trim() ? "\n\n" : above ? "\n" : "") + BLANK_CELL;
  const gap = /^\n[^\n]/.test(state.sliceDoc(line.to, line.to + 2)) ? "\n" : "";
  return arranging({ from: line.to, insert: insert + gap }, line.to + insert.length - back);
}

/** To the line under a cell, which is made if there is none. */
export function lineBelow(state: EditorState, cell: Cell): TransactionSpec {
  const next = endOf(cell) + 1;
  const isMissing = next > state.doc.length || cellsIn(state).some(({ opening }) => opening.from === next);
  return isMissing ? after(state, cell, "") : { selection: { anchor: next }, scrollIntoView: true };
}

export function lineAbove(state: EditorState, cell: Cell): TransactionSpec {
  const { from } = cell.opening;
  const isMissing = from === 0 || cellsIn(state).some((each) => endOf(each) === from - 1);
  return isMissing
    ? arranging({ from, insert: "\n\n" }, from)
    : { selection: { anchor: from - 1 }, scrollIntoView: true };
}

export function removal(state: EditorState, cell: Cell): TransactionSpec {
  const from =
    cell.opening.from - (state.sliceDoc(Math.max(0, cell.opening.from - 2), cell.opening.from) === "\n\n" ? 2 : 0);
  const above = cellsIn(state).find((each) => endOf(each) === from);
  return arranging({ from, to: endOf(cell) }, above?.to ?? from);
}

/** Enter, at the end of a fence that was typed by hand, brings the closing one. */
export function closingOfTypedFence(state: EditorState): TransactionSpec | undefined {
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  const fence = head === line.to && /^(`{3,}|~{3,}) *(?:python3?|py) *$/i.exec(line.text)?.[1];
  const cell = cellsIn(state).find(({ opening }) => opening.from === line.from);
  const isClosed = cell?.closing && !/^(```|~~~)/m.test(cell.code);
  if (!fence || isClosed || cellAround(state)) return undefined;
  return arranging({ from: head, insert: `\n\n${fence}` }, head + 1);
}

interface Change {
  from: number;
  to: number;
  text: string;
}

function onlyChange({ changes }: Transaction): Change | undefined {
  const found: Change[] = [];
  changes.iterChanges((from, to, _from, _to, text) => found.push({ from, to, text: text.toString() }));
  return found.length === 1 ? found[0] : undefined;
}

/** The same edit, less the fences of those cells that it does not take whole. */
function sparingFences(state: EditorState, { from, to, text }: Change): TransactionSpec | undefined {
  const cut = hidden(state).filter((cell) => cell.opening.from < from || to < endOf(cell));
  const spared = cut
    .flatMap((cell) => [
      { from: cell.opening.from - 1, to: cell.from },
      ...(cell.closing ? [{ from: cell.to, to: endOf(cell) + 1 }] : []),
    ])
    .filter((fence) => fence.from < to && from < fence.to);
  if (!spared.length) return undefined;
  const starts = [from, ...spared.map((fence) => fence.to)];
  const gaps = starts
    .map((start, at) => ({ from: start, to: spared[at]?.from ?? to }))
    .filter((gap) => gap.from <= gap.to);
  const caret = gaps[0]?.from ?? cut.find((cell) => from <= endOf(cell))?.to ?? from;
  return arranging([{ from: caret, insert: text }, ...gaps], caret + text.length);
}

function withCaretOffFences(transaction: Transaction): TransactionSpec | readonly TransactionSpec[] {
  const { startState, newSelection } = transaction;
  const { empty, head } = newSelection.main;
  const touches = ({ opening, closing }: Cell) => isWithin(head, opening) || isWithin(head, closing);
  if (!transaction.selection || !empty) return transaction;
  const before = startState.selection.main.head;
  const cell = hidden(startState).find(touches);
  if (!cell) return transaction;
  const byKey = transaction.isUserEvent("select") && !transaction.isUserEvent("select.pointer");
  const leaves = byKey && isWithin(before, cell);
  const inside = head < cell.from ? cell.from : cell.to;
  const outside = head < cell.from ? cell.opening.from - 1 : endOf(cell) + 1;
  const isProse =
    outside >= 0 &&
    outside <= startState.doc.length &&
    !cellsIn(startState).some((each) => isWithin(outside, each.opening) || isWithin(outside, each.closing));
  return [transaction, { selection: EditorSelection.cursor(leaves && isProse ? outside : inside) }];
}

/** What was written elsewhere may have put a fence where the caret was. */
function withCaretKeptInCode(transaction: Transaction): TransactionSpec | readonly TransactionSpec[] {
  const { empty, head } = transaction.newSelection.main;
  const cell = cellsIn(transaction.state).find(
    ({ opening, closing }) => isWithin(head, opening) || isWithin(head, closing),
  );
  if (!empty || !cell || cell.margin) return transaction;
  return [transaction, { selection: { anchor: head < cell.from ? cell.from : cell.to }, sequential: true }];
}

export const guardedFences = EditorState.transactionFilter.of((transaction) => {
  if (!transaction.docChanged) return withCaretOffFences(transaction);
  if (transaction.annotation(Transaction.remote)) return withCaretKeptInCode(transaction);
  const state = transaction.startState;
  const change = onlyChange(transaction);
  const cell = change && cellAround(state, change);
  if (!change) return transaction;
  const isTheWriters = ["input", "delete"].some((name) => transaction.isUserEvent(name));
  if (!cell) return (isTheWriters && sparingFences(state, change)) || transaction;
  // A quotation or an image that the page sends to the caret is no code.
  if (!transaction.annotation(Transaction.userEvent))
    return change.text.trim() ? after(state, cell, change.text.trimStart()) : transaction;
  if (!transaction.isUserEvent("input")) return transaction;
  const pasted = ONE_FENCED_BLOCK.exec(change.text)?.[1];
  if (pasted !== undefined) return arranging({ ...change, insert: pasted }, change.from + pasted.length);
  // The closing fence, typed from habit, leads out of the cell.
  const line = transaction.newDoc.lineAt(change.from);
  if (cell.closing && change.to === cell.to && line.text.trim() === cell.fence && line.from > cell.from) {
    const from = line.from - 1;
    const isLast = endOf(cell) === state.doc.length;
    const ending = isLast ? [{ from: endOf(cell), insert: "\n" }] : [];
    return arranging([{ from, to: cell.to }, ...ending], from + cell.closing.length + 2);
  }
  if (cell.closing || cell.margin) return transaction;
  const closing = { changes: { from: transaction.newDoc.length, insert: `\n${cell.fence}` }, sequential: true };
  return [transaction, { ...closing, selection: transaction.newSelection }];
});
