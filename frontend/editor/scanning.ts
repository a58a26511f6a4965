// What chips.ts and formulas.ts share: the spans of an editor's text, and whether it has the focus.
import { StateEffect, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { resolve } from "./resolving.ts";
import { idsIn, spansOf } from "./spans.ts";

function scan(source: string) {
  const spans = spansOf(source);
  return { spans, formulas: resolve(spans), ids: idsIn(source) };
}

export const scanned = StateField.define({
  create: (state) => scan(state.doc.toString()),
  update: (found, { docChanged, newDoc }) => (docChanged ? scan(newDoc.toString()) : found),
});

const focusChanged = StateEffect.define<boolean>();

export const focused = StateField.define({
  create: () => false,
  update: (was, { effects }) => effects.findLast((effect) => effect.is(focusChanged))?.value ?? was,
  provide: () => EditorView.focusChangeEffect.of((_, focusing) => focusChanged.of(focusing)),
});
