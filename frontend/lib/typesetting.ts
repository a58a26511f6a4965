// How KaTeX is called, on pages and in an exported page alike.
import type { KatexOptions } from "katex";

interface Expander {
  consumeArg(): { tokens: { text: string }[] };
}

// KaTeX's blackboard font has only capitals, so the 1 of an indicator is drawn from two strokes.
const ONE = String.raw`\html@mathml{\mathord{\mathrm{1\mkern-4.5mu l}}}{\char"1D7D9}`;

function blackboard(expander: object): string {
  const tokens = (expander as Expander).consumeArg().tokens.map(({ text }) => (text === "1" ? `{${ONE}}` : text));
  return `\\Bbb{${tokens.reverse().join(" ")}}`;
}

const STAND_INS = {
  "\\mathbb": blackboard,
  "\\mathbbm": blackboard,
  "\\mathds": blackboard,
  // The macros of a paper's preamble often have these two.
  "\\ensuremath": "\\TextOrMath{$#1$}{{#1}}",
  "\\xspace": "",
};

/** No macro outlives its formula: a text's own were expanded before. */
export function optionsFor(span: Element): KatexOptions {
  return {
    displayMode: span.hasAttribute("data-display"),
    macros: { ...STAND_INS },
    trust: false,
    strict: "ignore",
    maxSize: 30,
    maxExpand: 10_000,
  };
}

export const hasChemistry = (tex: string) => /\\(?:ce|pu)(?![A-Za-z])/.test(tex);
