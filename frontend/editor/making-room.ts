// Two people often wait on the same empty line. When the other's words arrive there, what is typed next gets its own.
import { EditorState, StateField, Transaction } from "@codemirror/state";

const MARGIN = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?$/;

/** The margin of the caret's line, from when others' words took that line until the writer does anything. */
const taken = StateField.define<string | null>({
  create: () => null,
  update(margin, transaction) {
    if (!transaction.annotation(Transaction.remote))
      return transaction.docChanged || transaction.selection ? null : margin;
    const { startState, state } = transaction;
    const wasFree = margin !== null || MARGIN.test(startState.doc.lineAt(startState.selection.main.head).text);
    const { head, empty } = state.selection.main;
    const line = state.doc.lineAt(head);
    const before = line.text.slice(0, head - line.from);
    return wasFree && empty && head < line.to && MARGIN.test(before) ? before : null;
  },
});

export const makingRoom = [
  taken,
  EditorState.transactionFilter.of((transaction) => {
    const margin = transaction.startState.field(taken);
    if (margin === null || !transaction.isUserEvent("input")) return transaction;
    const { head } = transaction.newSelection.main;
    return [
      transaction,
      { changes: { from: head, insert: `\n${margin}` }, selection: { anchor: head }, sequential: true },
    ];
  }),
];
