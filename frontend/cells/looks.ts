// How cells look in the editor: coloured code in a box, with its buttons and output in the closing fence's place.
import { type EditorState, type Line, type Range, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { hidesFences } from "./fences.ts";
import { Foot } from "./foot.ts";
import { type Token, tokensOf } from "./highlighting.ts";
import type { Notebook } from "./notebook.ts";
import { type Cell, cellAround, cellsIn, codesIn, endOf, positionOf } from "./source.ts";

const AS_CODE = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };

class FootWidget extends WidgetType {
  readonly notebook: Notebook;
  readonly index: number;
  readonly count: number;

  constructor(notebook: Notebook, index: number, count: number) {
    super();
    [this.notebook, this.index, this.count] = [notebook, index, count];
  }

  eq(other: FootWidget): boolean {
    return other.index === this.index && other.count === this.count;
  }

  toDOM(view: EditorView): HTMLElement {
    const { element } = new Foot(this.notebook, () => ({ codes: codesIn(view.state), index: this.index }));
    new ResizeObserver(() => view.requestMeasure()).observe(element);
    return element;
  }
}

export function cellLooks(notebook: Notebook) {
  let tokens = new Map<string, Token[]>();

  function codeLooks(state: EditorState, cell: Cell): Range<Decoration>[] {
    const isCurrent = cell === cellAround(state);
    const boxed = cell.margin ? [cell.opening, ...cell.lines, ...(cell.closing ? [cell.closing] : [])] : cell.lines;
    const lines = boxed.map(({ from }, number) => {
      const places = {
        first: number === 0,
        last: number === boxed.length - 1,
        current: isCurrent,
        blank: !cell.code && !cell.margin,
      };
      const classes = Object.entries(places).flatMap(([name, holds]) => (holds ? [`is-${name}`] : []));
      const look = Decoration.line({ class: ["cell-line", ...classes].join(" "), attributes: AS_CODE });
      return look.range(state.doc.lineAt(from).from);
    });
    const colours = (tokens.get(cell.code) ?? []).map(({ from, to, className }) =>
      Decoration.mark({ class: className }).range(positionOf(cell, from), positionOf(cell, to)),
    );
    return [...lines, ...colours];
  }

  function decorate(state: EditorState): DecorationSet {
    const cells = cellsIn(state);
    tokens = new Map(cells.map(({ code }) => [code, tokens.get(code) ?? tokensOf(code)]));
    const looks = cells.flatMap((cell, index) => {
      const hides = hidesFences(state, cell);
      if (!hides && !cell.margin) return [];
      const { opening, closing } = cell;
      const widget = new FootWidget(notebook, index, cells.length);
      // Fences stay lines of their own: CodeMirror misreads what is typed beside a block that replaces a line.
      const fence = (line: Line, shown: { widget?: FootWidget }) => [
        Decoration.line({ class: "cell-fence" }).range(line.from),
        Decoration.replace(shown).range(line.from, line.to),
      ];
      return [
        ...(hides ? fence(opening, {}) : []),
        ...codeLooks(state, cell),
        ...(hides && closing
          ? fence(closing, { widget })
          : [Decoration.widget({ widget, side: 1, block: hides }).range(endOf(cell))]),
      ];
    });
    return Decoration.set(looks, true);
  }

  return [
    StateField.define<DecorationSet>({
      create: decorate,
      update: (looks, { docChanged, selection, state }) => (docChanged || selection ? decorate(state) : looks),
      provide: (field) => EditorView.decorations.from(field),
    }),
    // The editor's completion of links keeps out where it sees `data-code`.
    EditorView.contentAttributes.of(({ state }) => (cellAround(state) ? { ...AS_CODE, "data-code": "" } : null)),
  ];
}
