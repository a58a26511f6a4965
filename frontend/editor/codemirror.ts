// CodeMirror, as every editor has it. What only some need is listed in extensions.ts.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { StateEffect, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { chips } from "./chips.ts";
import { EXTRAS } from "./extensions.ts";
import { formulas } from "./formulas.ts";
import type { Input } from "./input.ts";
import { makingRoom } from "./making-room.ts";
import { focused, scanned } from "./scanning.ts";
import { signs } from "./signs.ts";

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.heading1, class: "source-heading source-h1" },
  { tag: tags.heading2, class: "source-heading source-h2" },
  { tag: tags.heading, class: "source-heading" },
  { tag: tags.monospace, class: "source-code" },
  { tag: [tags.link, tags.url], class: "source-link" },
  { tag: [tags.processingInstruction, tags.quote], class: "source-mark" },
]);

// CodeMirror styles a document through a <style> element, which the content security policy forbids. For any other
// root it adopts a constructed sheet, so it is given the document under a plain object's guise.
const ROOT = new Proxy({} as Document, {
  get(_, name) {
    if (name === "head") return undefined;
    if (name === "ownerDocument") return document;
    const member = Reflect.get(document, name);
    return typeof member === "function" ? member.bind(document) : member;
  },
  set: (_, name, value) => Reflect.set(document, name, value),
});

function type(view: EditorView, words: string): void {
  view.dispatch(view.state.replaceSelection(words), { userEvent: "input.type", scrollIntoView: true });
}

// Left to the browser, several lines put in at once (by dictation, say) can take a widget's words into the text.
const SEVERAL_LINES = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data?.includes("\n")) return false;
    type(view, data);
    return true;
  },
});

/** Enter on an empty item ends a list or a quotation. Without the blank line, the next words would still belong to it. */
function endBlock(view: EditorView): boolean {
  const { empty, head } = view.state.selection.main;
  const { from, to, text } = view.state.doc.lineAt(head);
  const isSign = /^(?:List|Quote)Mark$/.test(syntaxTree(view.state).resolveInner(from, 1).name);
  if (!empty || head < to || !isSign || !/^(?:[-*+>]|\d+[.)]) (?:\[ \] )?$/.test(text)) return false;
  view.dispatch({ changes: { from, to, insert: "\n" }, userEvent: "input", scrollIntoView: true });
  return true;
}

const SHARED = [
  SEVERAL_LINES,
  history(),
  markdownLanguage,
  syntaxHighlighting(HIGHLIGHTS),
  keymap.of([{ key: "Enter", run: endBlock }, ...markdownKeymap, ...defaultKeymap, ...historyKeymap]),
  EditorView.lineWrapping,
  scanned,
  focused,
  formulas,
  signs,
];

/** The caret keeps clear of what sticks to the edges: a notice that saving has stopped, and a panel's decision. */
function covered(editor: HTMLElement): { top: number; bottom: number } {
  const height = (element?: Element | null) => (element as HTMLElement | null)?.offsetHeight ?? 0;
  const decision = editor.closest(".decision") ? null : editor.closest(".panel")?.querySelector(":scope > .decision");
  return { top: height(editor.querySelector(".is-stuck > .editor-notes")), bottom: height(decision) + 16 };
}

/** Stands beside `textarea`, with its words and its selection. */
export function codemirrorInput(editor: HTMLElement, textarea: HTMLTextAreaElement, onEdit: () => void): Input {
  const waiting = new Set(EXTRAS);
  const loading: Promise<void>[] = [];

  function addExtras(): void {
    const body = view.state.doc.toString();
    for (const extra of waiting) {
      if (!extra.wanted(editor, body)) continue;
      waiting.delete(extra);
      const added = extra.load().then(
        (file) => view.dispatch({ effects: StateEffect.appendConfig.of(file.default(editor)) }),
        () => {}, // Offline, the text can be written without it.
      );
      loading.push(added);
    }
  }

  const view = new EditorView({
    doc: textarea.value,
    selection: { anchor: textarea.selectionStart, head: textarea.selectionEnd },
    root: ROOT,
    extensions: [
      chips(editor),
      SHARED,
      "live" in editor.dataset ? makingRoom : [],
      EditorView.scrollMargins.of(() => covered(editor)),
      textarea.placeholder ? placeholder(textarea.placeholder) : [],
      EditorView.contentAttributes.of({ "aria-label": textarea.ariaLabel ?? "", spellcheck: "true", tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        addExtras();
        if (!update.transactions.every((each) => each.annotation(Transaction.remote))) onEdit();
      }),
    ],
  });
  textarea.after(view.dom);
  addExtras();
  return {
    element: view.contentDOM,
    equipped: () => Promise.all(loading),
    read: () => view.state.doc.toString(),
    selection: () => [view.state.selection.main.from, view.state.selection.main.to],
    caretBox: () => view.coordsAtPos(view.state.selection.main.head),
    focus(offset) {
      if (offset !== undefined) view.dispatch({ selection: { anchor: offset }, scrollIntoView: true });
      view.focus();
    },
    showCaret: () => view.dispatch({ scrollIntoView: true }),
    type: (words) => type(view, words),
    replace(from, to, text) {
      const insert = view.state.toText(text);
      view.dispatch({
        changes: { from, to, insert },
        selection: { anchor: from + insert.length },
        scrollIntoView: true,
      });
    },
    amend: (changes) => view.dispatch({ changes }),
    follow(changes) {
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      view.dispatch({ changes, annotations });
    },
  };
}
