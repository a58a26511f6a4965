// Finds the links and formulas in Markdown, by the main rules of notes/writing/markup/scanner.py.

interface Place {
  from: number;
  to: number;
}

export interface LinkSpan extends Place {
  /** The first two stand between double brackets. */
  kind: "link" | "embed" | "address" | "image";
  target: string;
  label: string;
}

export interface FormulaSpan extends Place {
  kind: "formula";
  tex: string;
  display: boolean;
}

export type Span = LinkSpan | FormulaSpan;

const SAME_PARAGRAPH = String.raw`\n(?![ \t>]*\n)`;
const PATTERNS = [
  /^[ \t>]*(?<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?(?:\n[ \t>]*\k<fence>[`~]*[ \t]*$|(?!.))/,
  /(?<ticks>`+)(?!`)[^\n]*?[^`\n]\k<ticks>(?!`)|`+/,
  /\$\$(?<dollars>(?:\\.|[^$\\`]){1,5000})\$\$/,
  /\\\[(?<brackets>(?:\\[^[\]]|[^\\]){1,5000})\\\]/,
  /\\\((?<parentheses>(?:\\[^()]|[^\\\n]){1,2000})\\\)/,
  /\\./,
  new RegExp(String.raw`\$(?![\s)/])(?<inline>(?:\\.|[^$\\\x60\n]|${SAME_PARAGRAPH}){1,2000})(?<![\s(])\$(?![0-9])`),
  /(?<bang>!?)\[\[(?<name>[^[\]|\n]{1,400}?)(?:\\?\|(?<alias>[^[\]\n]{0,400}))?\]\](?!\([^\s()]*\))/,
  /(?<mark>!?)\[(?<words>(?:\\.|[^[\]\\\n]|\[[^[\]\n]*\]){0,400})\]\((?<address>(?:[^\s()]|\([^\s()]*\)){1,2000})(?: "[^"\n]*")?\)/,
];
const SPAN = new RegExp(PATTERNS.map(({ source }) => source).join("|"), "gms");
const ID = /(?<=[/:=])[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}/gi;

/** In order. Nothing is found inside code. */
export function spansOf(source: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: whole, index: from, groups = {} } of source.matchAll(SPAN)) {
    const to = from + whole.length;
    const displayed = groups.dollars ?? groups.brackets;
    const tex = displayed ?? groups.inline ?? groups.parentheses;
    if (tex?.trim()) {
      const unquoted = tex.replaceAll(/(?<=\n)(?: {0,3}> ?)+/g, "");
      spans.push({ kind: "formula", from, to, tex: unquoted, display: displayed !== undefined });
    } else if (groups.name?.trim()) {
      const [target, label] = [groups.name.trim().replaceAll(/\s+/g, " "), groups.alias?.trim() ?? ""];
      spans.push({ kind: groups.bang ? "embed" : "link", from, to, target, label });
    } else if (groups.address) {
      const label = groups.words?.replaceAll(/\\(\W)/g, "$1").trim() ?? "";
      spans.push({ kind: groups.mark ? "image" : "address", from, to, target: groups.address, label });
    }
  }
  return spans;
}

/** The UUIDs in addresses and in names such as "paper:UUID". */
export function idsIn(source: string): Place[] {
  return [...source.matchAll(ID)].map(({ 0: id, index }) => ({ from: index, to: index + id.length }));
}

export const withoutIds = (source: string) => source.replaceAll(ID, "…");
