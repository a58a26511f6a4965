// Cells in the editor. They stay fenced blocks of the text's Markdown.
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";
import { guardedFences, lineBelow, newCell } from "./fences.ts";
import { button } from "./foot.ts";
import { cellKeys } from "./keys.ts";
import { cellLooks } from "./looks.ts";
import { notebookOf } from "./notebook.ts";
import { cellAround, cellsIn, codesIn, endOf, positionOf } from "./source.ts";

/** Gives an editor the focus, which starts CodeMirror in it. */
function focused(editor: HTMLElement): EditorView | null {
  editor.querySelector<HTMLElement>(".editor-input :is(textarea, .cm-content)")?.focus({ preventScroll: true });
  return EditorView.findFromDOM(editor);
}

export function enterCell(editor: HTMLElement, index: number, offset: number): boolean {
  const view = focused(editor);
  const cell = view && cellsIn(view.state)[index];
  if (cell) view.dispatch({ selection: { anchor: positionOf(cell, offset) } });
  return Boolean(cell);
}

/** Puts the buttons under an editor. They add at the caret while it is in the text, and otherwise at the end. */
export function offerCells(editor: HTMLElement): void {
  if (editor.querySelector(".cell-adders")) return;
  const adder = (words: string, className: string, add: (view: EditorView, position: number) => void) =>
    button(words, className, () => {
      const wasWriting = editor.querySelector(".editor-input")?.contains(document.activeElement);
      const view = focused(editor);
      if (view) add(view, wasWriting ? view.state.selection.main.head : view.state.doc.length);
    });
  const adders = Object.assign(document.createElement("div"), { className: "cell-adders" });
  adders.append(
    adder("Add a cell", "", (view, position) => view.dispatch(newCell(view.state, position))),
    adder("Add text", "add-text", (view, position) => {
      const cell = cellsIn(view.state).find((each) => each.from <= position && position <= endOf(each));
      view.dispatch(cell ? lineBelow(view.state, cell) : { selection: { anchor: position }, scrollIntoView: true });
    }),
  );
  editor.querySelector(".editor-box")?.after(adders);
}

/** The caret starts at the text's end, which may be on a fence. */
const caretIntoCode = ViewPlugin.define((view) => {
  queueMicrotask(() => {
    if (!cellAround(view.state)) view.dispatch({ selection: view.state.selection });
  });
  return {};
});

export default function (editor: HTMLElement): Extension {
  const notebook = Object.assign(notebookOf(`${editor.dataset.scope}/${editor.dataset.slot}`), { mine: true });
  offerCells(editor);
  const heightOf = (bar: string) => editor.closest(".panel")?.querySelector<HTMLElement>(bar)?.offsetHeight ?? 0;
  // The checklist and the decision may cover the panel's edges, and a cell's buttons stand under its last line.
  const margins = EditorView.scrollMargins.of(() => ({
    top: heightOf(".plan-steps:not(:has([open]))") && 80,
    bottom: heightOf(".decision") + 40,
  }));
  const following = EditorView.updateListener.of(({ state }) => {
    notebook.codes = codesIn(state);
  });
  return [Prec.high([cellKeys(notebook), cellLooks(notebook)]), guardedFences, caretIntoCode, margins, following];
}
