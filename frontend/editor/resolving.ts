// Makes each formula of a text independent of the others, as notes/writing/markup/formulas.py does on the server.
// The editor cannot wait for the server, which may be away.
import { Macros, Refusal } from "./macros.ts";
import { ARGUMENT, type EquationNumber, NUMBERED, Numbering, withoutNumbering } from "./numbering.ts";
import type { FormulaSpan, Span } from "./spans.ts";

const NUMBERS = new RegExp(
  String.raw`\\(?:tag|label|nonumber|notag|(?:eq)?ref)(?![A-Za-z])|\\begin\{(?:${NUMBERED})\*?\}`,
);
const COMMENT = /(\\[\\%])|%[^\n]*(?:\n[ \t]*(?![ \t\n]))?/g;
const REFERENCE = /\\(eq)?ref\s*\{([^{}\n]{1,100})\}/g;
const IN_A_FORMULA = new RegExp(
  String.raw`${REFERENCE.source}|\\(?:text(?!color|style)[a-z]*|mbox|tag\*?)\s*${ARGUMENT}|\\.`,
  "gs",
);

export interface Resolved {
  /** Empty for a formula that only defines. */
  tex: string;
  /** Why it was refused. `tex` is then as it was typed. */
  problem?: string;
}

// The space ends a command's name.
const withoutComments = (tex: string) =>
  tex.replaceAll(COMMENT, (_, kept, at) => kept ?? (/[A-Za-z]/.test(tex[at - 1] ?? "") ? " " : ""));

function read({ tex: typed, display }: FormulaSpan, macros: Macros, numbering: Numbering): Resolved {
  let tex = typed.trim();
  try {
    if (macros.concerns(tex)) tex = macros.expand(withoutComments(tex)).trim();
    if (!NUMBERS.test(tex)) return { tex };
    tex = withoutComments(tex).trim();
    return { tex: display ? numbering.numbered(tex) : withoutNumbering(tex).trim() };
  } catch (error) {
    if (error instanceof Refusal) return { tex: typed.trim(), problem: error.message };
    throw error;
  }
}

function filled(tex: string, numbers: Map<string, EquationNumber>): string {
  function number(_: string, bracketed: string | undefined, label: string): string {
    const found = numbers.get(label.trim())?.tex.replaceAll(REFERENCE, "??");
    const words = found ?? `?? ${label.trim().replaceAll(/[\\^~$%#&_]/g, "-")}`;
    return bracketed ? `(${words})` : words;
  }
  return tex.replaceAll(IN_A_FORMULA, (whole, bracketed, label) =>
    label ? `\\text{${number(whole, bracketed, label)}}` : whole.replaceAll(REFERENCE, number),
  );
}

/** For each formula among the spans of one text. Those in a comment define and number nothing. */
export function resolve(spans: Span[]): Map<FormulaSpan, Resolved> {
  const [macros, numbering] = [new Macros(), new Numbering()];
  const formulas = spans.filter((span) => span.kind === "formula");
  const found = new Map(formulas.map((span) => [span, span.commented ? { tex: "" } : read(span, macros, numbering)]));
  const numbers = new Map(numbering.numbers.toReversed().map((number) => [number.tex, number]));
  for (const number of numbering.numbers) for (const label of number.labels) numbers.set(label, number);
  for (const each of found.values()) {
    if (!each.problem && each.tex.includes("ref")) each.tex = filled(each.tex, numbers);
  }
  return found;
}
