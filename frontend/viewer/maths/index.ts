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
  // "Eqs. (3)-(5)" is one mention of three equations.
  const mentions = new Map<string, [Formula, ...Formula[]]>();
  for (const equation of equations) {
    for (const boxes of equation.mentions ?? []) {
      const key = JSON.stringify(boxes);
      mentions.set(key, [...(mentions.get(key) ?? []), equation] as [Formula, ...Formula[]]);
    }
  }
  const marks = [...mentions].map(([key, named]) => ({
    boxes: JSON.parse(key),
    className: "mark-link",
    rank: 2,
    tapPreviews: true,
    name: named.length > 1 ? `Equations ${named[0].number}–${named.at(-1)?.number}` : nameOf(named[0]),
    preview: async () => (await Promise.all(named.map((equation) => previewOf(viewer, equation)))).flat(),
    activate: () => viewer.jump(named[0].boxes),
  }));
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
