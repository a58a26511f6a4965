// Python's colours, which are the same at rest and in the editor.
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import { parser } from "@lezer/python";

const COLOURS = tagHighlighter([
  { tag: [tags.keyword, tags.modifier, tags.meta], class: "code-keyword" },
  { tag: [tags.string, tags.escape], class: "code-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "code-number" },
  { tag: tags.comment, class: "code-comment" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.className], class: "code-name" },
]);

export interface Token {
  from: number;
  to: number;
  className: string;
}

export function tokensOf(code: string): Token[] {
  const tokens: Token[] = [];
  highlightTree(parser.parse(code), COLOURS, (from, to, className) => tokens.push({ from, to, className }));
  return tokens;
}

export function highlight(element: Element): void {
  const code = element.textContent;
  const parts = new DocumentFragment();
  let position = 0;
  for (const { from, to, className } of tokensOf(code)) {
    const token = Object.assign(document.createElement("span"), { className, textContent: code.slice(from, to) });
    parts.append(code.slice(position, from), token);
    position = to;
  }
  parts.append(code.slice(position));
  element.replaceChildren(parts);
}
