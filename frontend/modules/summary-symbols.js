// Pointing at a formula shows what the notation table says of its symbols.
import { typeset } from "../lib/math.js";

const MARGIN = 8;

export default function (article) {
  const card = article.querySelector(".symbol-card");
  typeset(article);

  function show(formula) {
    const wanted = formula.dataset.symbols.split(" ").map(Number);
    [...card.children].forEach((entry, index) => (entry.hidden = !wanted.includes(index)));
    card.hidden = false;
    const box = formula.getBoundingClientRect();
    const left = Math.min(box.left + (box.width - card.offsetWidth) / 2, innerWidth - card.offsetWidth - MARGIN);
    const below = box.bottom + MARGIN;
    card.style.left = `${Math.max(left, MARGIN)}px`;
    card.style.top = `${below + card.offsetHeight < innerHeight ? below : box.top - MARGIN - card.offsetHeight}px`;
  }

  function follow(event) {
    const formula = event.target.closest("[data-symbols]");
    if (formula) show(formula);
    else card.hidden = true;
  }

  for (const name of ["pointermove", "pointerdown"]) document.body.addEventListener(name, follow);
  addEventListener("wheel", () => (card.hidden = true), { passive: true });
  addEventListener("keydown", () => (card.hidden = true));
  article.dataset.ready = "";
}
