// Finds the links and formulas in Markdown, by the main rules of notes/writing/markup/scanner.py.
import { NUMBERED } from "./numbering.ts";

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
  /** It stands between two `%%`. */
  commented?: boolean;
}

export type Span = LinkSpan | FormulaSpan;

const SAME_PARAGRAPH = String.raw`\n(?![ \t>]*\n)`;
const WORDS = String.raw`(?:text\w{0,2}|mbox)\{[^{}]*\}`;
const INLINE = String.raw`(?:\\${WORDS}|\\(?!${WORDS}).|[^$\\\x60\n]|${SAME_PARAGRAPH}){1,20000}(?<![\s(])`;
// As in notes/writing/markup/money.py.
const LETTER = "[A-Za-zÀ-ÖØ-öø-ɏЀ-ӿぁ-鿿]";
const WORD = String.raw`(?<!${LETTER})(?!(?:log|ln|lg|exp|mod|div|sin|cos|tan|max|min|choose)\b)${LETTER}{2,40}`;
const AMOUNT = "[0-9][0-9.,]{0,20}(?:[kKMB]|bn)?";
const SECOND_PRICE = String.raw`(?:[ \n,;:.(~≈，]{1,3}|(?<=[ぁ-鿿]))(?:${AMOUNT}[-–])?${AMOUNT}`;
const PRICES = [
  String.raw`(?<=[0-9A-Zk]\$)(?:[,.;:!?]\s|[，。、])`,
  String.raw`(?:(?<=[0-9]\$)|(?<=[0-9][kKMB]\$))[-–—~] ?${AMOUNT}\$`,
  String.raw`(?<=[A-Z]\$)[0-9][^$]*?[\s/–—-]`,
  String.raw`[0-9][^$]*?${WORD}(?:${SECOND_PRICE}|[ ,(]+[A-Z]{1,3}(?=\$ ?[0-9)])|-)\$`,
];
const PATTERNS = [
  /^(?<margin>[ \t>]*)(?<mathFence>`{3,}|~{3,})math[ \t]*\n(?<fenced>.{1,50000}?)\n[ \t>]*\k<mathFence>(?=[ \t]*$)/,
  /^[ \t>]*(?<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?(?:\n[ \t>]*\k<fence>[`~]*[ \t]*$|(?!.))/,
  /(?<ticks>`+)(?!`)[^\n]*?[^`\n]\k<ticks>(?!`)|`+/,
  /\$\$(?<dollars>(?:\\.|[^$\\`]|\$(?!\$)){1,50000})\$\$/,
  /\\\[(?<brackets>(?:\\[^[\]]|[^\\]){1,50000})\\\]/,
  /\\\((?<parentheses>(?:\\[^()]|[^\\\n]){1,2000})\\\)/,
  new RegExp(
    String.raw`(?<environment>\\begin\{(?<of>(?:${NUMBERED}|aligned|CD)\*?)\}(?:(?!\\begin\{\k<of>\}).){1,50000}?\\end\{\k<of>\})`,
  ),
  /(?<reference>(?:(?<=[\w.])~)?\\(?:eq)?ref\{[^{}\n`$]{1,100}\})/,
  /\\./,
  /(?<percents>(?<![0-9])%%|%%(?![\s.,;:)]|$))/,
  new RegExp(String.raw`\$(?=[^$\\_^{}=<>]{1,400}\$)(?:(?=${PRICES.join("|")}))`),
  /\$`(?<quoted>[^`\n]{1,2000})`\$/,
  /\$(?= [^$]{0,2000}?(?:\\[A-Za-z]|[_^=]))(?<padded>(?:\\.|[^$\\`\n]){1,2000} )\$(?![0-9])/,
  new RegExp(String.raw`\$(?=\\[A-Za-z])(?<command>${INLINE})\$`),
  new RegExp(String.raw`\$(?![\s)/])(?<inline>${INLINE})\$(?![0-9])`),
  /(?<bang>!?)\[\[(?<name>[^[\]|\n]{1,400}?)(?:\\?\|(?<alias>[^[\]\n]{0,400}))?\]\](?!\([^\s()]*\))/,
  /(?<mark>!?)\[(?<words>(?:\\.|[^[\]\\\n]|\[[^[\]\n]*\]){0,400})\]\((?<address>(?:[^\s()]|\([^\s()]*\)){1,2000})(?: "[^"\n]*")?\)/,
];
const INLINE_GROUPS = ["inline", "command", "parentheses", "reference", "quoted", "padded"];
const SPAN = new RegExp(PATTERNS.map(({ source }) => source).join("|"), "gms");
const ID = /(?<=[/:=])[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}/gi;

/** A comment leaves its paragraph only if it has its lines to itself. */
function isComment(source: string, from: number, to: number): boolean {
  if (!/\n[ \t>]*\n/.test(source.slice(from, to))) return true;
  return (
    /(?:^|\n)[ \t>]*$/.test(source.slice(Math.max(0, from - 80), from)) &&
    /^[ \t]*(?:\n|$)/.test(source.slice(to, to + 80))
  );
}

/** In order. Nothing is found inside code. */
export function spansOf(source: string): Span[] {
  const spans: Span[] = [];
  let comment: { from: number; firstSpan: number } | undefined;
  for (const { 0: whole, index: from, groups = {} } of source.matchAll(SPAN)) {
    const to = from + whole.length;
    const displayed = groups.dollars ?? groups.brackets ?? groups.environment ?? groups.fenced;
    const tex = displayed ?? INLINE_GROUPS.map((name) => groups[name]).find(Boolean);
    if (groups.percents) {
      const closes = comment && isComment(source, comment.from, to);
      for (const span of closes ? spans.slice(comment?.firstSpan) : [])
        if (span.kind === "formula") span.commented = true;
      comment = closes ? undefined : { from, firstSpan: spans.length };
    } else if (tex?.trim()) {
      const unquoted = tex.replaceAll(groups.margin ? /^(?: {0,3}> ?)+/gm : /(?<=\n)(?: {0,3}> ?)+/g, "");
      spans.push({
        kind: "formula",
        from: from + (groups.margin?.length ?? 0),
        to,
        tex: unquoted,
        display: displayed !== undefined,
      });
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
