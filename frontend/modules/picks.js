// Narrows a list of references to pick from, and keeps its ticks in step with what is taken out above it.
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export default function (element) {
  element.addEventListener("input", ({ target }) => {
    if (target.type !== "search") return;
    const words = folded(target.value).split(/\s+/);
    for (const option of element.querySelectorAll(".options label")) {
      const text = folded(option.textContent);
      option.hidden = !words.every((word) => text.includes(word));
    }
  });
  element.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const button = detail.requestConfig.elt;
    const box = detail.shouldSwap && "unpick" in button.dataset && element.querySelector(`[name=picked][value="${button.value}"]`);
    if (box) box.checked = false;
  });
}
