// The writing surface for long texts.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.heading, class: "source-heading" },
  { tag: tags.strong, class: "source-strong" },
  { tag: tags.monospace, class: "source-code" },
  { tag: [tags.link, tags.url], class: "source-link" },
  { tag: [tags.processingInstruction, tags.quote], class: "source-mark" },
]);

// CodeMirror styles a document through a <style> element, which the content security policy forbids. For any other
// root it adopts a constructed sheet, so it is given the document under a plain object's guise.
const ROOT = new Proxy({}, {
  get(_, name) {
    if (name === "head") return undefined;
    if (name === "ownerDocument") return document;
    return typeof document[name] === "function" ? document[name].bind(document) : document[name];
  },
  set: (_, name, value) => Reflect.set(document, name, value),
});

export function codemirrorSurface(textarea, onEdit) {
  const view = new EditorView({
    doc: textarea.value,
    root: ROOT,
    extensions: [
      history(),
      markdownLanguage,
      syntaxHighlighting(HIGHLIGHTS),
      keymap.of([...markdownKeymap, ...defaultKeymap, ...historyKeymap]),
      placeholder(textarea.placeholder),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": textarea.dataset.label, spellcheck: "true", tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ],
  });
  textarea.after(view.dom);
  return {
    element: view.contentDOM,
    read: () => view.state.doc.toString(),
    selection: () => [view.state.selection.main.from, view.state.selection.main.to],
    caretBox: () => view.coordsAtPos(view.state.selection.main.head),
    focus(offset) {
      if (offset !== undefined) view.dispatch({ selection: { anchor: offset }, scrollIntoView: true });
      view.focus();
    },
    replace(from, to, text) {
      const insert = view.state.toText(text);
      view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length } });
    },
    fit() {},
  };
}
