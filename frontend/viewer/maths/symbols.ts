// The card that says what a symbol means, and the buttons of a definition, there and in the glossary.
import { post } from "../../keeping/outbox.ts";
import { flushEditors } from "../../lib/editors.js";
import { typeset } from "../../lib/math.js";
import { float, make } from "../dom.js";
import type { PageBox } from "../places.ts";
import type { Viewer } from "../viewer.js";
import { inForce, inReadingOrder } from "./order.ts";
import type { PaperMaths } from "./paper-maths.ts";

const boxesOf = (definition: HTMLElement | null): PageBox[] => JSON.parse(definition?.dataset.boxes ?? "[]");
const definitionsIn = (root: ParentNode) => [...root.querySelectorAll<HTMLElement>(".definition")];

export class SymbolCard {
  readonly #viewer: Viewer;
  readonly #card: HTMLElement;
  readonly #glossary = document.createElement("template");
  #order = inReadingOrder([]);
  #anchor?: () => DOMRect | undefined;
  #opener?: HTMLElement;

  constructor(viewer: Viewer, maths: PaperMaths) {
    this.#viewer = viewer;
    this.#card = viewer.part("symbol-card");
    viewer.on("maths:loaded", () => {
      this.#close();
      this.#glossary.innerHTML = maths.known.lists.glossary ?? "";
      this.#order = inReadingOrder(definitionsIn(this.#glossary.content).flatMap((each) => boxesOf(each).slice(1, 2)));
      const marks = maths.known.symbols.map(({ uses }, index) => ({
        boxes: uses,
        className: "mark-symbol",
        activate: (use: PageBox) => this.open(index, use, () => viewer.stack?.sheetShowing(use)?.rectangleOf(use.box)),
      }));
      viewer.overlays.set("symbols", marks);
    });
    viewer.action("go-to-definition", async (button: HTMLElement) => {
      this.#close();
      await viewer.jump(boxesOf(button.closest(".definition")));
      viewer.focus();
    });
    viewer.action("add-symbol", (button: HTMLElement) => this.#add(button));
    viewer.on("pointerdown", ({ target }: PointerEvent) => this.#card.contains(target as Node) || this.#close());
    viewer.onDocument("keydown", ({ key }: KeyboardEvent) => key === "Escape" && this.#close());
    for (const type of ["viewer:view", "viewer:menu"]) viewer.on(type, () => this.#close());
    viewer.on("scroll", () => this.#place(), { capture: true, passive: true });
    new ResizeObserver(() => this.#place()).observe(this.#card);
  }

  /** `place` is where the paper prints it, and `anchor` where it stands in the window. */
  open(symbol: number, place: PageBox, anchor: () => DOMRect | undefined, opener?: HTMLElement): void {
    const entry = this.#glossary.content.querySelector(`[data-symbol="${symbol}"]`);
    if (!entry) return;
    this.#card.replaceChildren(
      make("p", "guess", "Probably, from the paper’s wording:"),
      ...entry.cloneNode(true).childNodes,
    );
    const definitions = definitionsIn(this.#card);
    const [likeliest, holding] = [definitions[0], definitions[inForce(definitions.map(boxesOf), place, this.#order)]];
    if (likeliest && holding && likeliest !== holding) {
      likeliest.replaceWith(holding);
      this.#card.querySelector("summary")?.after(likeliest);
    }
    for (const button of holding?.querySelectorAll<HTMLElement>("[data-card-key]") ?? []) {
      button.dataset.key = button.dataset.cardKey;
    }
    [this.#anchor, this.#opener] = [anchor, opener];
    if (this.#viewer.stack) this.#viewer.overlays.set("symbol", [{ boxes: [place], className: "mark-offered" }]);
    this.#place();
    this.#card.focus({ preventScroll: true });
    typeset(this.#card).catch(() => {});
  }

  #place(): void {
    const rectangle = this.#anchor?.();
    if (rectangle) float(this.#card, rectangle);
  }

  #close(): void {
    if (!this.#anchor) return;
    if (this.#card.contains(document.activeElement)) (this.#opener ?? this.#viewer).focus();
    [this.#anchor, this.#card.hidden] = [undefined, true];
    this.#viewer.overlays.set("symbol", []);
  }

  async #add(button: HTMLElement): Promise<void> {
    const { term = "" } = button.closest<HTMLElement>("[data-term]")?.dataset ?? {};
    const { meaning = "" } = button.closest<HTMLElement>(".definition")?.dataset ?? {};
    this.#close();
    // Words that are still unsent may hold the table that the row belongs in.
    await flushEditors();
    post(this.#viewer.part("maths").dataset.notation, { term, meaning });
  }
}
