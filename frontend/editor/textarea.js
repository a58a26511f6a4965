// The writing surface for short texts. codemirror.js offers the same members for long ones.
export function textareaSurface(textarea, onEdit) {
  textarea.addEventListener("input", onEdit);
  return {
    element: textarea,
    read: () => textarea.value,
    selection: () => [textarea.selectionStart, textarea.selectionEnd],
    caretBox: () => null,
    focus(offset) {
      textarea.focus({ preventScroll: offset !== undefined });
      if (offset !== undefined) textarea.setSelectionRange(offset, offset);
    },
    replace(from, to, text) {
      if (document.activeElement === textarea) {
        textarea.setSelectionRange(from, to);
        // Only this old call keeps the browser's undo history.
        if (document.execCommand("insertText", false, text)) return;
      }
      textarea.setRangeText(text, from, to, "end");
      onEdit();
    },
    fit() {
      if (CSS.supports("field-sizing", "content") || !textarea.offsetParent) return;
      textarea.style.height = "auto";
      textarea.style.height = `${textarea.scrollHeight}px`;
    },
  };
}
