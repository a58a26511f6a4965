// The list of equations and the glossary. Each is put in when it is first shown, and typeset as it is scrolled.
import { typeset } from "../../lib/math.js";
import { make } from "../dom.js";
import { footOf } from "../places.ts";
import type { Viewer } from "../viewer.js";
import type { EquationActions } from "./actions.ts";
import { markSymbols, shapesOf } from "./glyphs.ts";
import type { PaperMaths } from "./paper-maths.ts";
import { shown, typesetTex } from "./showing.ts";
import type { SymbolCard } from "./symbols.ts";

export function setUpLists(viewer: Viewer, maths: PaperMaths, actions: EquationActions, card: SymbolCard): void {
  const filled = new Map<string, IntersectionObserver>();
  let shapes: ReturnType<typeof shapesOf> | undefined;

  /** A button for each symbol lets the keyboard reach what a click on the equation does. */
  async function buttonFor(index: number): Promise<HTMLElement> {
    const tex = maths.known.symbols[index]?.tex ?? "";
    const button = make("button", "tool", (await typesetTex(tex)) ?? tex);
    button.dataset.symbol = String(index);
    return Object.assign(button, { type: "button", title: "Show what it means" });
  }

  async function complete(entry: HTMLElement): Promise<void> {
    await typeset(entry).catch(() => {});
    const formula = actions.formulaOf(entry);
    if (!formula) return;
    actions.offer(entry);
    const equation = await shown(viewer, formula);
    shapes ??= formula.tex ? shapesOf(maths.known.symbols.map(({ tex }) => tex)) : undefined;
    const printed = maths.symbolsIn(footOf(formula.boxes));
    const symbols = equation.matches(".math") ? markSymbols(equation, (await shapes) ?? []) : printed;
    const row = entry.querySelector("[data-symbols-of]") as HTMLElement;
    row.replaceChildren("Symbols:", ...(await Promise.all(symbols.map(buttonFor))));
    row.hidden = !symbols.length;
    entry.querySelector("[data-shown]")?.replaceChildren(equation);
  }

  function fill(): void {
    const { view } = viewer;
    const html = maths.known.lists[view ?? ""];
    if (!view || html === undefined || filled.has(view)) return;
    const panel: HTMLElement = viewer.panel(view);
    (panel.lastElementChild as Element).innerHTML = html;
    const nearing = (entries: IntersectionObserverEntry[]) => {
      for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
        nearness.unobserve(target);
        complete(target as HTMLElement);
      }
    };
    const nearness = new IntersectionObserver(nearing, { root: panel, rootMargin: "100%" });
    for (const entry of panel.querySelectorAll("[data-equation], .glossary > li")) nearness.observe(entry);
    filled.set(view, nearness);
  }

  viewer.panel("equations").addEventListener("click", ({ target }: MouseEvent) => {
    const symbol = (target as Element).closest<HTMLElement>("[data-symbol]");
    const formula = symbol && actions.formulaOf(symbol);
    if (!symbol || !formula || !getSelection()?.isCollapsed) return;
    const opener = symbol.matches("button") ? symbol : undefined;
    card.open(Number(symbol.dataset.symbol), footOf(formula.boxes), () => symbol.getBoundingClientRect(), opener);
  });
  const typesetCaptions = () => viewer.view === "figures" && typeset(viewer.panel("figures")).catch(() => {});
  viewer.panel("figures").addEventListener("htmx:load", typesetCaptions);
  viewer.on("viewer:view", typesetCaptions);
  viewer.on("viewer:view", fill);
  viewer.on("maths:loaded", () => {
    const { formulas, symbols, abbreviations } = maths.known;
    viewer.part("equations-count").textContent = formulas.filter(({ number }) => number).length || "";
    viewer.part("glossary-count").textContent = symbols.length + abbreviations || "";
    for (const nearness of filled.values()) nearness.disconnect();
    filled.clear();
    shapes = undefined;
    fill();
  });
  viewer.on("maths:missed", () => {
    for (const view of ["equations", "glossary"].filter((each) => !filled.has(each))) {
      const words = "This list could not be loaded. Reload the page to try again.";
      viewer.panel(view).lastElementChild.replaceChildren(make("p", "gallery-empty", words));
    }
  });
}
