// Pointing at a link to a paper or note, or tabbing to it, shows a card about its target.
import { typeset } from "./math.js";

const DELAY_MS = 300;
let card;
let timer;
let current;

function hide() {
  clearTimeout(timer);
  current?.removeAttribute("aria-describedby");
  card?.remove();
  card = current = null;
}

async function show(link) {
  const response = await fetch(link.dataset.preview, { redirect: "error" }).catch(() => null);
  const html = response?.ok && (await response.text());
  if (!html || current !== link || !link.isConnected) return;
  card?.remove();
  card = Object.assign(document.createElement("div"), { id: "link-preview", role: "tooltip", innerHTML: html });
  document.body.append(card);
  link.setAttribute("aria-describedby", card.id);
  const { left, top, bottom } = link.getBoundingClientRect();
  const fitsBelow = bottom + card.offsetHeight + 12 < innerHeight;
  card.style.left = `${Math.max(8, Math.min(left, innerWidth - card.offsetWidth - 8))}px`;
  card.style.top = `${fitsBelow ? bottom + 6 : Math.max(8, top - card.offsetHeight - 6)}px`;
  typeset(card);
}

function follow({ target }) {
  if (card?.contains(target)) return clearTimeout(timer);
  const link = target.closest?.("a[data-preview]");
  if (!link && current) {
    clearTimeout(timer);
    timer = setTimeout(hide, DELAY_MS);
  } else if (link) {
    if (link !== current) hide();
    clearTimeout(timer);
    current = link;
    if (!card) timer = setTimeout(() => show(link), DELAY_MS);
  }
}

document.addEventListener("mouseover", follow);
document.addEventListener("focusin", follow);
document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
document.addEventListener("scroll", () => card && hide(), { capture: true, passive: true });
