// Ties each card in a margin (a thread, or a comment being written) to its passage or cell.
import { finderIn } from "./passages.js";

export class Margins {
  #ranges = new Map();

  constructor(root) {
    this.root = root;
    // Aligning changes the height that is observed, so it waits for the next frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.#align())).observe(root);
    for (const type of ["pointerover", "focusin"]) {
      root.addEventListener(type, ({ target }) => this.#paint("thread-current", [target.closest(".margin > *")]));
    }
  }

  /** Call when cards or parts have changed. */
  refresh() {
    this.#ranges.clear();
    for (const cell of this.root.querySelectorAll(".commented")) cell.classList.remove("commented");
    for (const part of this.root.querySelectorAll(".part")) {
      let find;
      for (const card of part.querySelectorAll(".margin > [data-words]")) {
        find ??= finderIn(part.querySelector(".part-body"));
        const range = find(card.dataset.words, Number(card.dataset.occurrence));
        if (range) this.#ranges.set(card, range);
      }
      for (const card of part.querySelectorAll(".margin > [data-cell]")) {
        const cell = part.querySelector(`[data-anchor="${CSS.escape(card.dataset.cell)}"]`);
        if (!cell) continue;
        if (!card.matches(".resolved")) cell.classList.add("commented");
        this.#ranges.set(card, new Range()).get(card).selectNodeContents(cell);
      }
    }
    this.#paint("thread", [...this.#ranges.keys()].filter((card) => !card.matches(".resolved, [data-cell]")));
    this.#align();
  }

  /** Puts a new card among the others in the order of their passages. */
  add(margin, card) {
    margin.append(card);
    this.refresh();
    const range = this.#ranges.get(card);
    const follows = (other) => this.#ranges.has(other) && (!range || this.#ranges.get(other).compareBoundaryPoints(Range.START_TO_START, range) > 0);
    [...margin.children].find(follows)?.before(card);
    this.#align();
  }

  /** The open thread whose passage lies under a point. */
  threadAt(x, y) {
    const under = ({ left, top, right, bottom }) => left <= x && x <= right && top <= y && y <= bottom;
    return [...this.#ranges].find(([card, range]) => card.matches(".thread:not(.resolved)") && [...range.getClientRects()].some(under))?.[0];
  }

  #paint(name, cards) {
    CSS.highlights?.set(name, new Highlight(...cards.map((card) => this.#ranges.get(card)).filter(Boolean)));
  }

  /** Where the margin lies beside its part, a card sinks to the level of its passage. All is measured before any is moved. */
  #align() {
    const drops = new Map();
    for (const margin of this.root.querySelectorAll(".part > .margin:has(*)")) {
      const gap = parseFloat(getComputedStyle(margin).rowGap);
      let free = margin.getBoundingClientRect().top;
      for (const card of margin.children) {
        const drop = Math.max(0, Math.round((this.#ranges.get(card)?.getBoundingClientRect().top ?? free) - free - gap));
        drops.set(card, drop);
        free += drop + card.offsetHeight + gap;
      }
    }
    for (const [card, drop] of drops) card.style.marginTop = `${drop}px`;
  }
}
