// A formula is typeset in place, until the caret reaches it. A displayed one then shows typeset under its source.
import { type EditorState, type Range, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { showRejected, typeset } from "../lib/math.js";
import type { Resolved } from "./resolving.ts";
import { focused, scanned } from "./scanning.ts";

class Formula extends WidgetType {
  readonly formula: Resolved;
  readonly display: boolean;
  readonly isPreview: boolean;

  constructor(formula: Resolved, display: boolean, isPreview: boolean) {
    super();
    [this.formula, this.display, this.isPreview] = [formula, display, isPreview];
  }

  override eq({ formula, display, isPreview }: Formula): boolean {
    const same = formula.tex === this.formula.tex && formula.problem === this.formula.problem;
    return same && display === this.display && isPreview === this.isPreview;
  }

  toDOM(view: EditorView): HTMLElement {
    const { tex, problem } = this.formula;
    const box = Object.assign(document.createElement("span"), { role: "math", ariaLabel: tex });
    box.className = `editor-formula${this.display ? " is-displayed" : ""}${this.isPreview ? " is-preview" : ""}`;
    // Inert, or a formula that scrolls would be a stop for Tab.
    const math = Object.assign(document.createElement("span"), { textContent: tex, inert: true });
    math.toggleAttribute("data-display", this.display);
    if (problem) showRejected(math, tex, { message: problem });
    else math.className = "math";
    box.append(math);
    typeset(box).then(
      () => view.requestMeasure(),
      () => {}, // Offline, it stays as TeX.
    );
    box.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const at = view.posAtDOM(box);
      const span = view.state.field(scanned).spans.find(({ from, to }) => from <= at && at < to);
      if (span && !this.isPreview) {
        const closing = /\s*(?:`?\$+|\\[)\]]|\\end\{[^{}]*\}|\}|`{3,}|~{3,})$/.exec(
          view.state.sliceDoc(span.from, span.to),
        );
        view.dispatch({ selection: { anchor: span.from + (closing?.index ?? 0) } });
      }
      view.focus();
    });
    return box;
  }
}

const SOURCE = Decoration.mark({ class: "source-formula", attributes: { spellcheck: "false" } });

function decorate(state: EditorState): DecorationSet {
  const { anchor, head } = state.selection.main;
  const ranges: Range<Decoration>[] = [];
  for (const [{ from, to, display }, formula] of state.field(scanned).formulas) {
    // One that only defines has nothing to show but its source.
    if (!formula.tex || (state.field(focused) && [anchor, head].some((at) => from <= at && at <= to))) {
      ranges.push(SOURCE.range(from, to));
      if (display && formula.tex) {
        const preview = { widget: new Formula(formula, display, true), side: 1, block: true };
        ranges.push(Decoration.widget(preview).range(state.doc.lineAt(to).to));
      }
    } else {
      ranges.push(Decoration.replace({ widget: new Formula(formula, display, false) }).range(from, to));
    }
  }
  return Decoration.set(ranges, true);
}

export const formulas = StateField.define({
  create: decorate,
  update: (shown, { docChanged, selection, effects, state }) =>
    docChanged || selection || effects.length ? decorate(state) : shown,
  provide: (own) => EditorView.decorations.from(own),
});
