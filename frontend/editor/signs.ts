// Markdown's signs give way to what they mean, until the caret reaches them.
import { syntaxTree } from "@codemirror/language";
import type { Range } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { focused, scanned } from "./scanning.ts";

interface Place {
  from: number;
  to: number;
}

const HIDDEN = Decoration.replace({});
const QUOTED_LINE = Decoration.line({ class: "source-quoted" });
/** What stands between a pair of signs, by its name in the syntax tree. */
const PAIRS: Record<string, Decoration> = {
  Emphasis: Decoration.mark({ class: "source-emphasis" }),
  StrongEmphasis: Decoration.mark({ class: "source-strong" }),
  Strikethrough: Decoration.mark({ class: "source-struck" }),
  InlineCode: Decoration.mark({ attributes: { spellcheck: "false" } }),
};

function decorate({ state, viewport }: EditorView): DecorationSet {
  const { head } = state.selection.main;
  const spans = state.field(scanned).spans.filter(({ from, to }) => from < viewport.to && viewport.from < to);
  // The grammar knows nothing of formulas and links, where a star or an underscore is no sign.
  const isSign = (sign: Place) => !spans.some(({ from, to }) => from <= sign.from && sign.from < to);
  const ranges: Range<Decoration>[] = [];

  function hide(signs: Place[], within: Place): void {
    if (state.field(focused) && within.from <= head && head <= within.to) return;
    for (const { from, to } of signs) ranges.push(HIDDEN.range(from, to));
  }

  syntaxTree(state).iterate({
    ...viewport,
    enter({ name, from, to, node }) {
      const [look, opening, closing] = [PAIRS[name], node.firstChild, node.lastChild];
      if (look && opening && closing && isSign(opening) && isSign(closing)) {
        ranges.push(look.range(from, to));
        hide([opening, closing], node);
      }
      if (name === "Escape" && isSign(node)) hide([{ from, to: from + 1 }], node);
      if (name !== "QuoteMark" && name !== "HeaderMark") return;
      const line = state.doc.lineAt(from);
      const end = to + Number(state.sliceDoc(to, to + 1) === " ");
      if (name === "QuoteMark") ranges.push(QUOTED_LINE.range(line.from));
      // A heading without words would vanish altogether.
      if (name === "QuoteMark" || end < line.to) hide([{ from, to: end }], line);
    },
  });
  return Decoration.set(ranges, true);
}

export const signs = ViewPlugin.define(
  (view) => ({
    shown: decorate(view),
    update({ transactions, viewportChanged }: ViewUpdate) {
      if (transactions.length || viewportChanged) this.shown = decorate(view);
    },
  }),
  { decorations: ({ shown }) => shown },
);
