// The paper's maths in the pane: equations, their mentions, symbols, and the lists of both.
import { make } from "../dom.js";
import type { Highlights } from "../highlights.ts";
import { addressOfBox, link } from "../previews.ts";
import type { Viewer } from "../viewer.js";
import { EquationActions } from "./actions.ts";
import { setUpBar } from "./bar.ts";
import { setUpLists } from "./lists.ts";
import { PaperMaths } from "./paper-maths.ts";
import type { Formula } from "./pieces.ts";
import { frameOf, nameOf, shown } from "./showing.ts";
import { SymbolCard } from "./symbols.ts";

async function previewOf(viewer: Viewer, equation: Formula): Promise<Node[]> {
  const frame = frameOf(equation);
  const there = link(addressOfBox(viewer, frame), `${nameOf(equation)}, on page ${frame.page}`);
  return [await shown(viewer, equation), make("p", "preview-links", there)];
}

function markMentions(viewer: Viewer, equations: Formula[]): void {
  const marks = equations.flatMap((equation) =>
    (equation.mentions ?? []).map((boxes) => ({
      boxes,
      className: "mark-link",
      rank: 2,
      tapPreviews: true,
      name: nameOf(equation),
      preview: () => previewOf(viewer, equation),
      activate: () => viewer.jump(equation.boxes),
    })),
  );
  viewer.overlays.set("mentions of equations", marks);
}

export function setUpMaths(viewer: Viewer, highlights: Highlights): PaperMaths {
  const maths = new PaperMaths(viewer);
  const actions = new EquationActions(viewer, maths, highlights);
  setUpBar(viewer, maths, actions);
  setUpLists(viewer, maths, actions, new SymbolCard(viewer, maths));
  viewer.action("explain-key", ({ value }: HTMLButtonElement) => viewer.say(value));
  viewer.on("maths:loaded", () => markMentions(viewer, maths.known.formulas));
  return maths;
}
