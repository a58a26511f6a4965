// The arrow keys walk from a search box through its hits, and Escape closes them.
export default function (element) {
  const box = element.querySelector("input");
  element.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const stops = [box, ...element.querySelectorAll("a.hit")];
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    } else if (event.key === "Escape") {
      event.preventDefault();
      document.activeElement.blur();
      element.closest("dialog")?.close();
    } else if (event.target.matches("a.hit") && /^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey) {
      // Typing on carries on the query, and sets off none of the page's keys.
      event.stopPropagation();
      box.focus();
    }
  });
  // Safari gives a link no focus when it is pressed, which would close the hits before the click lands.
  element.addEventListener("mousedown", (event) => event.target.closest("a.hit") && event.preventDefault());
  // A hit may lie on the very page that is open, which then does not load again.
  element.addEventListener("click", ({ target }) => target.closest("a.hit") && element.closest("dialog")?.close());
}
