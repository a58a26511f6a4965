// A comment's box opens from what the page already holds, so that the very next key lands in it.

/** Focuses the editor in a box, first filling the box if it has none. */
export function openComment(box: Element, makeEditor: () => Node): void {
  if (!box.querySelector(".editor")) {
    box.replaceChildren(makeEditor());
    box.setAttribute("data-untouched", "");
    const textarea = box.querySelector("textarea");
    textarea?.setSelectionRange(textarea.value.length, textarea.value.length);
    box.dispatchEvent(new CustomEvent("htmx:load", { bubbles: true }));
  }
  box.querySelector<HTMLElement>("textarea, [contenteditable=true]")?.focus({ preventScroll: true });
}
