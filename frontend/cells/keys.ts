// What the keys do inside a cell.
import {
  deleteCharBackward,
  indentLess,
  indentMore,
  insertNewlineAndIndent,
  toggleComment,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentService, indentUnit } from "@codemirror/language";
import {
  type ChangeSpec,
  EditorState,
  type StateCommand,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { closingOfTypedFence, hidesFences, lineAbove, lineBelow, newCell, removal } from "./fences.ts";
import type { Notebook } from "./notebook.ts";
import { type Cell, cellAround, cellsIn, codesIn, endOf, offsetOf, positionOf } from "./source.ts";

const INDENT = "    ";
const ENDS_A_BLOCK = /^\s*(?:return|pass|break|continue|raise)\b(?!.*[,([{\\]\s*$)/;

/** The grammar alone would indent the line after a `return`, and undo a step back that the writer took. */
const afterABlock = indentService.of((context, position) => {
  if (context.simulatedBreak !== position) return undefined;
  const { text, from } = context.lineAt(position, -1);
  if (!text.trim()) return text.length;
  return ENDS_A_BLOCK.test(text) ? Math.max(0, context.lineIndent(from, -1) - INDENT.length) : undefined;
});
const PYTHON = [pythonLanguage, afterABlock, indentUnit.of(INDENT), indentOnInput()];

function apply(view: EditorView, spec?: TransactionSpec): boolean {
  if (spec) view.dispatch(spec);
  return Boolean(spec);
}

const inCell =
  (command: (view: EditorView, cell: Cell) => boolean): Command =>
  (view) => {
    const cell = cellAround(view.state);
    return cell ? command(view, cell) : false;
  };

/** Runs one of CodeMirror's commands on the cell alone, as if it were a file of Python. */
function asPython(command: StateCommand): Command {
  return inCell((view, cell) => {
    const { anchor, head } = view.state.selection.main;
    const selection = { anchor: offsetOf(cell, anchor), head: offsetOf(cell, head) };
    const dispatch = ({ changes, newSelection, newDoc }: Transaction) => {
      const moved: ChangeSpec[] = [];
      changes.iterChanges((from, to, _from, _to, text) => {
        const insert = text.toString().replaceAll("\n", `\n${cell.margin}`);
        moved.push({ from: positionOf(cell, from), to: positionOf(cell, to), insert });
      });
      const place = (offset: number) => cell.from + offset + (newDoc.lineAt(offset).number - 1) * cell.margin.length;
      const end = view.state.changes(moved).newLength;
      const [anchor, head] = [newSelection.main.anchor, newSelection.main.head].map((at) => Math.min(place(at), end));
      view.dispatch({
        changes: moved,
        selection: { anchor: anchor ?? end, head },
        userEvent: "input",
        scrollIntoView: true,
      });
    };
    command({ state: EditorState.create({ doc: cell.code, selection, extensions: PYTHON }), dispatch });
    return true;
  });
}

const typing =
  (text: string): StateCommand =>
  ({ state, dispatch }) => {
    dispatch(state.update(state.replaceSelection(text), { userEvent: "input.type" }));
    return true;
  };

const indent: StateCommand = (target) => {
  const { empty, head } = target.state.selection.main;
  const column = head - target.state.doc.lineAt(head).from;
  return (empty ? typing(INDENT.slice(column % INDENT.length)) : indentMore)(target);
};

/** A step of indentation goes at once, and a cell with nothing in it goes too. */
const backspace = inCell((view, cell) => {
  const { empty, head } = view.state.selection.main;
  if (!empty || cell.margin) return deleteCharBackward(view);
  if (head === cell.from) return Boolean(cell.code) || apply(view, removal(view.state, cell));
  const before = view.state.sliceDoc(view.state.doc.lineAt(head).from, head);
  if (!/^ +$/.test(before)) return deleteCharBackward(view);
  const from = head - (before.length % INDENT.length || INDENT.length);
  return apply(view, { changes: { from, to: head }, userEvent: "delete.backward" });
});

/** From the line under a cell, Backspace leads into it, and takes that line along if it is empty and the last. */
const backIntoCell: Command = (view) => {
  const { empty, head } = view.state.selection.main;
  const cell = empty && cellsIn(view.state).find((each) => endOf(each) === head - 1 && hidesFences(view.state, each));
  if (!cell) return false;
  const changes = head === view.state.doc.length ? { from: head - 1, to: head } : [];
  return apply(view, { changes, selection: { anchor: cell.to }, userEvent: "cell" });
};

const leave = (downwards: boolean) =>
  inCell((view, cell) => {
    const { main } = view.state.selection;
    const edge = view.moveToLineBoundary(main, downwards).head;
    if (!main.empty || cell.margin || edge !== (downwards ? cell.to : cell.from)) return false;
    return apply(view, (downwards ? lineBelow : lineAbove)(view.state, cell));
  });

const selectCode = inCell((view, { from, to }) => {
  const { main } = view.state.selection;
  return (main.from > from || main.to < to) && apply(view, { selection: { anchor: from, head: to } });
});

// Whoever only tabs through a page must not indent each cell on the way, so Tab indents after any other key or a click.
let passingThrough = true;
addEventListener(
  "keydown",
  ({ key }) => {
    if (key !== "Shift" && key !== "Tab") passingThrough = false;
  },
  true,
);
addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (key === "Tab" && !defaultPrevented) passingThrough = true;
});
addEventListener(
  "pointerdown",
  () => {
    passingThrough = false;
  },
  true,
);
const unlessPassing = (command: Command) => (view: EditorView) => !passingThrough && command(view);

/** As much of it as leaves the caret in view, unless the writer has gone on since `asked`. */
function revealOutput(view: EditorView, asked: EditorState): void {
  requestAnimationFrame(() => {
    if (!view.hasFocus || view.state.doc !== asked.doc || !view.state.selection.eq(asked.selection)) return;
    view.contentDOM.querySelector(".cell-line.is-current + :not(.cell-line)")?.scrollIntoView({ block: "nearest" });
    view.dispatch({ scrollIntoView: true });
  });
}

export function cellKeys(notebook: Notebook) {
  const run: Command = (view) => {
    const { state } = view;
    const cell = cellAround(state);
    if (cell) notebook.run(codesIn(state), cellsIn(state).indexOf(cell)).then(() => revealOutput(view, state));
    else notebook.runAll(codesIn(state));
    return cellsIn(state).length > 0;
  };
  const runAndGoOn = inCell((view, cell) => {
    const next = cellsIn(view.state).find(({ from }) => from > cell.to);
    run(view);
    return apply(view, next ? { selection: { anchor: next.to }, scrollIntoView: true } : newCell(view.state, cell.to));
  });
  return [
    keymap.of([
      { key: "Ctrl-Enter", run },
      { key: "Meta-Enter", run },
      { key: "Enter", run: asPython(insertNewlineAndIndent), shift: runAndGoOn },
      { key: "Enter", run: (view) => apply(view, closingOfTypedFence(view.state)) },
      { key: "Tab", run: unlessPassing(asPython(indent)), shift: unlessPassing(asPython(indentLess)) },
      { key: "Backspace", run: (view) => backspace(view) || backIntoCell(view) },
      { key: "ArrowDown", run: leave(true) },
      { key: "ArrowUp", run: leave(false) },
      { key: "Mod-a", run: selectCode },
      { key: "Mod-/", run: asPython(toggleComment) },
    ]),
    // A colon sets "else" and its kin back a step.
    EditorView.inputHandler.of(
      (view, _from, _to, text) => text === ":" && !view.composing && asPython(typing(text))(view),
    ),
  ];
}
