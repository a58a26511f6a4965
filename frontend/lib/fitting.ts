// Wide tables and formulas scroll on a screen, and are set smaller on paper. fitting.css does the rest.

const TABLES = "table:not([role=grid])";
const SHORT_CELL = 20; // characters
const UNSPACED = /\S{40}/;

/** A short cell, such as "STS-B" or "27.1 ± 0.2", stays on one line. An address may break anywhere. */
export function setCells(root: ParentNode): void {
  for (const cell of root.querySelectorAll<HTMLElement>(`${TABLES} :is(th, td):not([data-cell-is], td.metric)`)) {
    const words = cell.textContent.trim();
    cell.dataset.cellIs = words.length <= SHORT_CELL ? "short" : UNSPACED.test(words) ? "unspaced" : "long";
  }
}

/** Scripts cannot know the paper's width, so each is told only how many ems it needs. */
function fitToPaper(): void {
  setCells(document);
  const wide = [...document.querySelectorAll<HTMLElement>(`${TABLES}, .katex-display`)];
  for (const each of wide) each.classList.add("fitted", "measured");
  const ems = wide.map((each) => each.offsetWidth / Number.parseFloat(getComputedStyle(each).fontSize));
  for (const [index, each] of wide.entries()) {
    each.style.setProperty("--ems", String(ems[index] || 1));
    each.classList.remove("measured");
  }
}

setCells(document);
addEventListener("beforeprint", fitToPaper);
addEventListener("afterprint", () => {
  for (const each of document.querySelectorAll(".fitted")) each.classList.remove("fitted");
});
