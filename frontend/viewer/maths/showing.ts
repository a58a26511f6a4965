// A formula as an element: typeset, or else as its page prints it.
import { typeset } from "../../lib/math.js";
import { clamp, make } from "../dom.js";
import { drawBox } from "../drawing.ts";
import { footOf, type PageBox } from "../places.ts";
import type { Viewer } from "../viewer.js";
import type { Formula } from "./pieces.ts";

// The rows of one display stand close together.
const MARGINS = [-0.003, -0.001, 0.003, 0.001];

/** Null where KaTeX cannot set it, or cannot be fetched. */
export async function typesetTex(tex: string, displayed = false): Promise<HTMLElement | null> {
  if (!tex) return null;
  const math = make("span", "math");
  math.dataset.source = tex;
  math.toggleAttribute("data-display", displayed);
  await typeset(make("div", "", math)).catch(() => {});
  return math.querySelector(".katex") ? math : null;
}

export const nameOf = ({ number }: Formula): string => (number ? `Equation ${number}` : "Formula");

/** With a little room around the ink. */
export function frameOf({ boxes }: Formula): PageBox {
  const { page, box } = footOf(boxes);
  return { page, box: box.map((side, at) => clamp(side + (MARGINS[at] ?? 0), 0, 1)) as PageBox["box"] };
}

async function pictureOf({ paper }: Viewer, formula: Formula): Promise<HTMLElement> {
  const canvas = await drawBox(paper, frameOf(formula));
  return Object.assign(canvas, { role: "img", ariaLabel: `${nameOf(formula)}, as the page prints it` });
}

export async function shown(viewer: Viewer, formula: Formula): Promise<HTMLElement> {
  return (await typesetTex(formula.tex, true)) ?? pictureOf(viewer, formula);
}
