// Numbers the rows of a displayed formula, by the rules of notes/writing/markup/numbering.py.
import { Refusal } from "./macros.ts";

export const NUMBERED = "equation|align|alignat|flalign|eqnarray|gather|multline";
export const ARGUMENT = String.raw`\{((?:[^{}]|\{[^{}]*\})*)\}`;
const WHOLE = new RegExp(String.raw`^\\begin\{(${NUMBERED})(\*?)\}(.*)\\end\{\1\2\}([\s.,;]*)$`, "s");
const MARK = new RegExp(
  String.raw`\\(tag\*?|label)\s*(?:${ARGUMENT}|([0-9]))|\\(nonumber|notag)(?![A-Za-z])|\\.`,
  "gs",
);
const STRUCTURE = /\\(?:begin|end)(?![A-Za-z])|\\\\\*?(?:\[[^[\]]{0,20}\])?|\\.|[{}]/gs;
const NESTING: Record<string, number> = { "{": 1, "\\begin": 1, "}": -1, "\\end": -1 };
const BY_ROW: Record<string, string> = {
  align: "align",
  flalign: "align",
  eqnarray: "align",
  alignat: "alignat",
  gather: "gather",
};

export interface EquationNumber {
  tex: string;
  labels: string[];
  starred: boolean;
}

export const withoutNumbering = (tex: string) =>
  tex.replaceAll(MARK, (whole, command, _, __, unnumbered) => (command || unnumbered ? " " : whole));

function rows(tex: string): [string, string][] {
  const found: [string, string][] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of tex.matchAll(STRUCTURE)) {
    depth += NESTING[token] ?? 0;
    if (depth || !token.startsWith("\\\\")) continue;
    found.push([tex.slice(start, index), token]);
    start = index + token.length;
  }
  return [...found, [tex.slice(start), ""]];
}

/** Counts the equations of one text. */
export class Numbering {
  readonly numbers: EquationNumber[] = [];
  private last = 0;

  /** The formula with a `\tag` for each number, and no label. */
  numbered(tex: string): string {
    const [, name = "", star, inside, stop = ""] = WHOLE.exec(tex) ?? [];
    const body = inside === undefined ? tex : inside + stop.trim();
    const environment = BY_ROW[name];
    const pieces = (environment ? rows(body) : [[body, ""] as const]).map(([row, ending]) => {
      let maths = withoutNumbering(row);
      const number = this.numberOf(row, name ? !star && Boolean(maths.trim()) : undefined);
      if (name === "eqnarray") maths = maths.replace(/&([^&]{0,30})&/, "&$1 ");
      if (name === "multline") maths = `\\begin{gathered}${maths}\\end{gathered}`;
      if (!number) return maths + ending;
      this.numbers.push(number);
      return `${maths.trimEnd()} \\tag${number.starred ? "*" : ""}{${number.tex}}${ending && ` ${ending}`}`;
    });
    return environment ? `\\begin{${environment}*}${pieces.join("")}\\end{${environment}*}` : pieces.join("").trim();
  }

  /** Where no environment says whether the row counts, a label asks for a number. */
  private numberOf(row: string, counts: boolean | undefined): EquationNumber | undefined {
    const marks = [...row.matchAll(MARK)];
    const argument = (mark: RegExpMatchArray) => (mark[2] ?? mark[3] ?? "").trim();
    const labels = marks.filter((mark) => mark[1] === "label").map(argument);
    const [tag, another] = marks.filter((mark) => mark[1]?.startsWith("tag"));
    if (another) throw new Refusal("One equation can have only one \\tag. To number several rows, use align.");
    if (tag) return { tex: argument(tag), labels, starred: tag[1] === "tag*" };
    if (!(counts ?? labels.length) || marks.some((mark) => mark[4])) return undefined;
    return { tex: String(++this.last), labels, starred: false };
  }
}
