// The server's textarea, which takes the keys until CodeMirror has arrived, and for good if it never does.
import type { Input } from "./input.ts";

export function textareaInput(textarea: HTMLTextAreaElement, onEdit: () => void): Input {
  textarea.addEventListener("input", onEdit);
  return {
    element: textarea,
    read: () => textarea.value,
    selection: () => [textarea.selectionStart, textarea.selectionEnd],
    caretBox: () => null,
    focus(offset) {
      if (offset !== undefined) textarea.setSelectionRange(offset, offset);
      textarea.focus({ preventScroll: offset !== undefined });
    },
    showCaret() {},
    replace(from, to, text) {
      textarea.setRangeText(text, from, to, "end");
      onEdit();
    },
    amend(changes) {
      this.follow(changes);
      onEdit();
    },
    follow(changes) {
      for (const { from, to, insert } of changes.toReversed()) textarea.setRangeText(insert, from, to, "preserve");
    },
  };
}
