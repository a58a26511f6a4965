// Between ranges and words. As on the server, a formula counts as its TeX and any run of space as one.

const AROUND = 200;

function read(body) {
  const pieces = [];
  let text = "";
  (function visit(node) {
    const words = node.nodeType === Node.TEXT_NODE ? node.data : node.dataset?.tex;
    if (words === undefined) return node.childNodes.forEach(visit);
    pieces.push({ node, start: text.length, end: text.length + words.length });
    text += words;
  })(body);
  return { text, pieces };
}

const escaped = (words) => words.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const matches = (text, words) => [...text.matchAll(new RegExp(words.split(/\s+/).map(escaped).join("\\s+"), "g"))];

/** What a range covers of one part, as the server takes it. Null where that is only space. */
export function quotationOf(body, range) {
  const { text, pieces } = read(body);
  const touched = pieces.filter(({ node }) => range.intersectsNode(node));
  if (!touched.length) return null;
  const [first, last] = [touched[0], touched.at(-1)];
  const isText = ({ node }, container) => node === container && node.nodeType === Node.TEXT_NODE;
  const from = first.start + (isText(first, range.startContainer) ? range.startOffset : 0);
  const to = isText(last, range.endContainer) ? last.start + range.endOffset : last.end;
  const quote = text.slice(from, to).trim();
  if (!quote) return null;
  const start = text.indexOf(quote, from);
  const end = start + quote.length;
  const occurrence = matches(text, quote).filter(({ index }) => index < start).length;
  return { quote, prefix: text.slice(Math.max(0, start - AROUND), start), suffix: text.slice(end, end + AROUND), occurrence };
}

/** Gives a function from words and their occurrence to a range in this part, or to null. */
export function finderIn(body) {
  const { text, pieces } = read(body);
  return (words, occurrence) => {
    const all = matches(text, words);
    const match = all[occurrence] ?? all[0];
    if (!match) return null;
    const [from, to] = [match.index, match.index + match[0].length];
    const [first, last] = [pieces.find(({ end }) => end > from), pieces.find(({ end }) => end >= to)];
    const range = new Range();
    if (first.node.nodeType === Node.TEXT_NODE) range.setStart(first.node, from - first.start);
    else range.setStartBefore(first.node);
    if (last.node.nodeType === Node.TEXT_NODE) range.setEnd(last.node, to - last.start);
    else range.setEndAfter(last.node);
    return range;
  };
}
