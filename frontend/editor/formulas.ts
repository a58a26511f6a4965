// A formula is typeset in place, until the caret reaches it. A displayed one then shows typeset under its source.
import { type EditorState, type Range, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { typeset } from "../lib/math.js";
import { focused, scanned } from "./scanning.ts";
import type { FormulaSpan } from "./spans.ts";

const DEFINES_A_MACRO = /\\(?:[gx]def|global)\b/;

function mathSpan(tex: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className: "math", textContent: tex });
}

class Formula extends WidgetType {
  readonly span: FormulaSpan;
  /** The earlier formulas whose macros this one may use. */
  readonly macros: string[];
  readonly isPreview: boolean;

  constructor(span: FormulaSpan, macros: string[], isPreview: boolean) {
    super();
    [this.span, this.macros, this.isPreview] = [span, macros, isPreview];
  }

  override eq({ span, macros, isPreview }: Formula): boolean {
    const same = span.tex === this.span.tex && span.display === this.span.display && isPreview === this.isPreview;
    return same && macros.join() === this.macros.join();
  }

  toDOM(view: EditorView): HTMLElement {
    const { tex, display } = this.span;
    const box = Object.assign(document.createElement("span"), { role: "math", ariaLabel: tex });
    box.className = `editor-formula${display ? " is-displayed" : ""}${this.isPreview ? " is-preview" : ""}`;
    // Inert, or a formula that scrolls would be a stop for Tab.
    const math = Object.assign(mathSpan(tex), { inert: true });
    math.toggleAttribute("data-display", display);
    box.append(...this.macros.map((each) => Object.assign(mathSpan(each), { hidden: true })), math);
    typeset(box).then(
      () => view.requestMeasure(),
      () => {}, // Offline, it stays as TeX.
    );
    box.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const at = view.posAtDOM(box);
      const span = view.state.field(scanned).spans.find(({ from, to }) => from <= at && at < to);
      if (span && !this.isPreview) {
        const closing = /\s*(?:\$+|\\[)\]])$/.exec(view.state.sliceDoc(span.from, span.to));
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
  let macros: string[] = [];
  for (const span of state.field(scanned).spans) {
    if (span.kind !== "formula") continue;
    const { from, to, tex, display } = span;
    const defines = DEFINES_A_MACRO.test(tex);
    if (defines || (state.field(focused) && [anchor, head].some((at) => from <= at && at <= to))) {
      ranges.push(SOURCE.range(from, to));
      if (display && !defines) {
        const preview = { widget: new Formula(span, macros, true), side: 1, block: true };
        ranges.push(Decoration.widget(preview).range(state.doc.lineAt(to).to));
      }
    } else {
      ranges.push(Decoration.replace({ widget: new Formula(span, macros, false) }).range(from, to));
    }
    if (defines) macros = [...macros, tex];
  }
  return Decoration.set(ranges, true);
}

export const formulas = StateField.define({
  create: decorate,
  update: (shown, { docChanged, selection, effects, state }) =>
    docChanged || selection || effects.length ? decorate(state) : shown,
  provide: (own) => EditorView.decorations.from(own),
});
