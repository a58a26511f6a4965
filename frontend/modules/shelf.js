/** Ticking rows for a bulk action. */
export default function (shelf) {
  const boxes = [...shelf.querySelectorAll("input[name=paper]")];
  const ticked = () => boxes.filter((box) => box.checked);

  shelf.addEventListener("change", (event) => {
    if (!event.target.matches("[type=checkbox]")) return;
    // Keeps "tick all" from submitting the filters that it stands among.
    event.stopPropagation();
    if (event.target.matches("[data-tick-all]")) for (const box of boxes) box.checked = event.target.checked;
    shelf.querySelector("[data-ticked]").textContent = `${ticked().length} ticked`;
  });

  // A refresh while papers arrive would undo ticks and close an open filter.
  shelf.addEventListener("htmx:beforeSwap", (event) => {
    const inUse = ticked().length > 0 || shelf.querySelector("select:focus");
    if (event.detail.target === shelf && !event.detail.requestConfig.triggeringEvent && inUse) event.preventDefault();
  });
}
