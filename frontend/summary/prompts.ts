// Shows the template's prompts in grey under the summary's empty headings. They are never part of the text.
import { undoDepth } from "@codemirror/commands";
import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType } from "@codemirror/view";
import { emptyPlaces, endOf, type Place, type Section } from "./places.ts";

class Prompt extends WidgetType {
  readonly section: Section;

  constructor(section: Section) {
    super();
    this.section = section;
  }

  eq(other: Prompt): boolean {
    return other.section === this.section;
  }

  toDOM(view: EditorView): HTMLElement {
    const { prompt, starter } = this.section;
    const shown = Object.assign(document.createElement("span"), { className: "summary-prompt", textContent: prompt });
    const button = Object.assign(document.createElement("button"), { className: "link", type: "button" });
    button.textContent = starter.startsWith("|") ? "Add the table" : "Add the template’s text";
    if (starter) shown.append(" ", button);
    shown.addEventListener("mousedown", (event) => event.preventDefault());
    shown.addEventListener("click", ({ target }) => {
      const from = view.posAtDOM(shown);
      const insert = target === button ? starter : "";
      const emptyCell = insert.search(/(?<=\| ) *\|/);
      view.dispatch({
        changes: { from, insert },
        selection: { anchor: from + (emptyCell < 0 ? insert.length : emptyCell) },
      });
      view.focus();
    });
    return shown;
  }

  /** The caret is as high as one line, however many the prompt takes. */
  coordsAt(shown: HTMLElement) {
    const first = shown.getClientRects()[0];
    return first ? { left: first.left, right: first.left, top: first.top, bottom: first.bottom } : null;
  }
}

/** Until the writer puts the caret somewhere, it waits in the first empty part, and so does a quotation. */
function caretAtFirst(placesIn: (state: EditorState) => Place[]): Extension {
  return ViewPlugin.define((view) => {
    let placed = view.state.selection.main.from < view.state.doc.length;
    const place = () =>
      queueMicrotask(() => {
        const first = placesIn(view.state)[0];
        if (first && !placed && !undoDepth(view.state)) view.dispatch({ selection: { anchor: first.offset } });
        else placed = true;
      });
    place();
    return {
      update({ docChanged, transactions }) {
        placed ||= transactions.some((each) => each.isUserEvent("select"));
        if (docChanged && !placed) place();
      },
    };
  });
}

/** Until the writer types or moves the caret, an equation or a clip goes to the end of the part that it belongs in. */
function caretToPart(editor: HTMLElement, sections: Section[]): Extension {
  return ViewPlugin.define((view) => {
    let chosen = undoDepth(view.state) > 0;
    const choose = () => {
      chosen = true;
    };
    view.contentDOM.addEventListener("mousedown", choose);
    editor.addEventListener("text:goto", choose);
    editor.addEventListener("text:inserting", (event) => {
      const section = sections.find(({ part }) => part === (event as CustomEvent).detail.part);
      const end = section && !chosen && endOf(view.state.doc.iterLines(), section);
      if (!end) return;
      // The blank lines that are there are used, so that they do not pile up.
      const blanks = /^\n{0,2}(?=\n)/.exec(view.state.sliceDoc(end, end + 3))?.[0].length ?? 0;
      view.dispatch({ selection: { anchor: end + blanks } });
    });
    return {
      update({ transactions }) {
        if (transactions.some((each) => ["select", "input", "delete"].some((kind) => each.isUserEvent(kind)))) choose();
      },
    };
  });
}

export default function (editor: HTMLElement): Extension {
  const sections: Section[] = JSON.parse(editor.closest<HTMLElement>("[data-prompts]")?.dataset.prompts ?? "[]");
  const find = (state: EditorState) => emptyPlaces(state.doc.iterLines(), sections);
  const places = StateField.define({
    create: find,
    update: (found, { docChanged, state }) => (docChanged ? find(state) : found),
  });
  const heightOf = (selector: string) => editor.closest(".panel")?.querySelector(selector)?.clientHeight ?? 0;
  return [
    places,
    EditorView.decorations.from(places, (found) =>
      Decoration.set(
        found.map(({ offset, section }) => Decoration.widget({ widget: new Prompt(section), side: 1 }).range(offset)),
      ),
    ),
    caretAtFirst((state) => state.field(places)),
    caretToPart(editor, sections),
    // The caret stays clear of the tools above the text and of the verdict below it.
    EditorView.scrollMargins.of(() => ({ top: heightOf(".summary-top") + 30, bottom: heightOf(".decision") + 60 })),
  ];
}
