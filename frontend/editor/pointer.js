let pressed = false;
const waiting = [];

function release() {
  pressed = false;
  setTimeout(() => waiting.splice(0).forEach(afterClick));
}

addEventListener("pointerdown", () => (pressed = true), true);
for (const name of ["pointerup", "pointercancel", "keydown"]) addEventListener(name, release, true);

/** Runs a change of layout once no button is down, so that a click's target does not move from under it. */
export function afterClick(change) {
  if (pressed) waiting.push(change);
  else change();
}

/** Where in the Markdown a click on its rendered form points, found by the words just before it. */
export function clickedOffset(event, view, source) {
  const position = document.caretPositionFromPoint?.(event.clientX, event.clientY);
  const math = event.target.closest(".math");
  const formula = math?.dataset.typed ?? math?.dataset.tex;
  const before = formula ?? position?.offsetNode.data?.slice(0, position.offset);
  if (!before || !(formula || view.contains(position.offsetNode))) return source.length;
  for (const length of [200, 40, 12]) {
    const words = before.slice(-length);
    if (source.includes(words)) return source.indexOf(words) + words.length;
  }
  return source.length;
}
