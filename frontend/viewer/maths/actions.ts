// What can be done with an equation, from its bar on the page and from its card in the list.
import { copy } from "../../lib/clipboard.ts";
import type { Highlights } from "../highlights.ts";
import { type Highlight, type Place, sameBoxes } from "../places.ts";
import { quote } from "../quoting.ts";
import { areaPlace } from "../selection.js";
import type { Viewer } from "../viewer.js";
import type { PaperMaths } from "./paper-maths.ts";
import type { Formula } from "./pieces.ts";
import { frameOf, typesetTex } from "./showing.ts";

const LATER = "later";
const bare = (tex = "") => tex.replace(/\s/g, "");

/** In another version of the paper an equation may have another number, so there only its TeX tells. */
function marks({ words, tex, equation, boxes }: Highlight, formula: Formula): boolean {
  if (words) return Boolean(tex) && bare(tex) === bare(formula.tex);
  if (!formula.number) return sameBoxes(boxes, [frameOf(formula)]);
  return equation === formula.number && boxes[0]?.page === formula.boxes[0]?.page;
}

/** Its buttons stand in an element whose `data-equation` is the equation's position among the formulas. */
export class EquationActions {
  readonly #viewer: Viewer;
  readonly #maths: PaperMaths;
  readonly #highlights: Highlights;

  constructor(viewer: Viewer, maths: PaperMaths, highlights: Highlights) {
    [this.#viewer, this.#maths, this.#highlights] = [viewer, maths, highlights];
    const action = (name: string, act: (formula: Formula, wanted: boolean) => unknown) =>
      viewer.action(name, (button: HTMLElement) => {
        const formula = this.formulaOf(button);
        if (formula) act(formula, button.ariaPressed !== "true");
      });
    action("go-to-equation", ({ boxes }) => viewer.jump(boxes).then(viewer.focus));
    action("copy-equation", ({ tex }) => copy(tex));
    action("insert-equation", async (formula) => {
      const place = await this.#placeOf(formula);
      const known = this.#marking(formula).find(({ words }) => !words);
      await quote(viewer, highlights, place, known);
    });
    action("keep-equation", async (formula, wanted) => {
      highlights.change(await this.#highlightOf(formula), wanted ? { kind: LATER } : { removed: "on" });
    });
    action("star-equation", async (formula, wanted) => {
      const all = wanted ? [await this.#highlightOf(formula)] : this.#marking(formula);
      for (const highlight of all) highlights.change(highlight, { starred: wanted ? "on" : "off" });
    });
    viewer.on("highlights:painted", () => {
      for (const holder of viewer.root.querySelectorAll("[data-equation]")) this.#press(holder);
    });
  }

  formulaOf(element: Element): Formula | undefined {
    return this.#maths.known.formulas[Number(element.closest<HTMLElement>("[data-equation]")?.dataset.equation)];
  }

  /** Shows the buttons that suit the equation. */
  async offer(holder: HTMLElement): Promise<void> {
    const formula = this.formulaOf(holder);
    const tex = formula?.tex ?? "";
    const show = (typeset: boolean) => {
      const suits: Record<string, unknown> = { tex, "no-tex": !tex, typeset, picture: !typeset };
      for (const part of holder.querySelectorAll<HTMLElement>("[data-when]")) {
        part.hidden = !suits[part.dataset.when ?? ""];
      }
    };
    holder.querySelector("[data-when=no-tex]")?.replaceChildren(this.#maths.known.lack);
    show(Boolean(tex));
    this.#press(holder);
    if (!(await typesetTex(tex, true)) && this.formulaOf(holder) === formula) show(false);
  }

  #press(holder: Element): void {
    const formula = this.formulaOf(holder);
    const marking = formula ? this.#marking(formula) : [];
    const press = (action: string, pressed: boolean) =>
      holder.querySelector(`[data-action=${action}]`)?.setAttribute("aria-pressed", String(pressed));
    press("keep-equation", marking[0]?.kind === LATER);
    press(
      "star-equation",
      marking.some(({ starred }) => starred),
    );
  }

  /** One that is kept for pass 3 comes first. */
  #marking(formula: Formula): Highlight[] {
    const found = this.#highlights.own.filter((highlight) => marks(highlight, formula));
    return found.sort((one, other) => Number(other.kind === LATER) - Number(one.kind === LATER));
  }

  async #placeOf(formula: Formula): Promise<Place> {
    const { tex, number } = formula;
    const { page, box } = frameOf(formula);
    const area = (await areaPlace(this.#viewer.paper, page, box)) as Place;
    return { ...area, equation: number, pieces: tex ? [{ tex, displayed: true }] : [] };
  }

  /** A claim or a doubt on the same equation keeps its kind. */
  #known(formula: Formula): Highlight | undefined {
    return this.#marking(formula).find(({ kind }) => kind === LATER || kind === "quote");
  }

  async #highlightOf(formula: Formula): Promise<Highlight> {
    const place = await this.#placeOf(formula);
    return this.#known(formula) ?? this.#highlights.mark(place, "quote");
  }
}
