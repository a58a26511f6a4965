// Finding words in a page's text, whatever its case, accents, ligatures and line breaks.

const BREAK = "\u00ad";
const SHORTEST_END = 16;
const ENOUGH_OF_A_QUOTATION = 0.6;

/** The text in plain lower case without what `dropped` matches, and where each character came from. */
function fold(text, dropped, matchCase = false) {
  let folded = "";
  const origins = [];
  for (const { 0: character, index } of text.matchAll(/[-\u00ad\u2010]\n|./gsu)) {
    const plain = character.endsWith("\n") && character.length > 1 ? BREAK : character.normalize("NFKD");
    const kept = (matchCase ? plain : plain.toLowerCase()).replace(dropped, "");
    folded += kept;
    for (let unit = 0; unit < kept.length; unit++) origins.push([index, index + character.length]);
  }
  return { text: folded, span: (from, to) => ({ start: origins[from][0], end: origins[to - 1][1] }) };
}

const ACCENTS = /[\p{M}\p{Sk}]/gu;
const letters = (text) => fold(text, /[^\p{L}\p{N}]/gu);

const PAGES_KEPT = 50;
const foldedPages = new Map();

function lettersOfPage(text) {
  if (foldedPages.size > PAGES_KEPT) foldedPages.delete(foldedPages.keys().next().value);
  if (!foldedPages.has(text)) foldedPages.set(text, letters(text));
  return foldedPages.get(text);
}

// Chinese and Japanese put no spaces between words. A script that is a character of its own, as in H², is none of these.
const IN_A_WORD = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{Lm}])[\p{L}\p{Nd}]/u;

/** Whether a word goes on across this offset of a folded page. */
function splitsWord(text, page, at, steps) {
  const [before, after] = [at - (page.text[at - 1] === BREAK ? 2 : 1), at + (page.text[at] === BREAK ? 1 : 0)];
  if (before < 0 || after >= page.text.length) return false;
  const [left, right] = [page.span(before, before + 1), page.span(after, after + 1)];
  if (after - before === 1 && left.start !== right.start && steps.has(right.start)) return false;
  return [left, right].every(({ start, end }) => IN_A_WORD.test(text.slice(start, end)));
}

/**
 * Every stretch of the text that reads as the query. A space and a hyphen stand for each other.
 * `steps` are the offsets at which a script begins or ends, and so a whole word does too.
 */
export function occurrences(text, query, { matchCase = false, wholeWords = false, steps = new Set() } = {}) {
  const words = fold(query.normalize("NFKC"), ACCENTS, matchCase).text.split(/[\s-]+/).filter(Boolean);
  if (!words.length) return [];
  const escaped = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;
  const pattern = words.map((word) => [...word].map(escaped).join(`${BREAK}?`)).join(`[\\s\\-\u2010-\u2014${BREAK}]+`);
  const page = fold(text, ACCENTS, matchCase);
  const hits = [...page.text.matchAll(new RegExp(pattern, "gu"))].map((hit) => [hit.index, hit.index + hit[0].length]);
  const isWanted = (ends) => !wholeWords || !ends.some((at) => splitsWord(text, page, at, steps));
  return hits.filter(isWanted).map((ends) => page.span(...ends));
}

/** The greatest n up to `limit` for which `holds(n)`, given that it holds for all smaller ones. */
function longest(limit, holds) {
  let [low, high] = [0, limit];
  while (low < high) {
    const length = Math.ceil((low + high) / 2);
    if (holds(length)) low = length;
    else high = length - 1;
  }
  return low;
}

/**
 * Where a quotation stands on one page, or runs over from it to the next: {score, exact, spans}, or null.
 * Its context tells repeats apart. One that was reworded in the middle is found by its two ends.
 */
export function locate({ quote, prefix = "", suffix = "" }, text, nextText = "") {
  const [wanted, before, after] = [quote, prefix, suffix].map((part) => letters(part).text);
  if (!wanted) return null;
  const page = lettersOfPage(text);

  let best = null;
  for (let at = page.text.indexOf(wanted); at >= 0; at = page.text.indexOf(wanted, at + 1)) {
    const end = at + wanted.length;
    const agreed =
      longest(before.length, (n) => page.text.endsWith(before.slice(-n), at)) +
      longest(after.length, (n) => page.text.startsWith(after.slice(0, n), end));
    if (best && best.score >= 1 + agreed) continue;
    const exact = agreed >= (before.length + after.length) / 2;
    best = { score: 1 + agreed, exact, spans: [{ overleaf: false, ...page.span(at, end) }] };
  }
  if (best) return best;

  const head = longest(wanted.length, (n) => page.text.includes(wanted.slice(0, n)));
  const tailIn = (haystack) => longest(wanted.length - head, (n) => haystack.includes(wanted.slice(-n)));
  const found = (length, spans) =>
    length >= ENOUGH_OF_A_QUOTATION * wanted.length ? { score: length / wanted.length, exact: false, spans } : null;
  if (head < SHORTEST_END) {
    const tail = longest(wanted.length, (n) => page.text.includes(wanted.slice(-n)));
    if (tail < SHORTEST_END) return null;
    const at = page.text.indexOf(wanted.slice(-tail));
    return found(tail, [{ overleaf: false, ...page.span(at, at + tail) }]);
  }

  const at = page.text.lastIndexOf(wanted.slice(0, head));
  const opening = { overleaf: false, ...page.span(at, at + head) };
  const nearby = page.text.slice(at + head, at + 2 * wanted.length);
  const next = lettersOfPage(nextText);
  const [here, overleaf] = [tailIn(nearby), tailIn(next.text)];
  if (Math.max(here, overleaf) < Math.min(SHORTEST_END, wanted.length - head)) return found(head, [opening]);
  if (here >= overleaf) {
    const end = at + head + nearby.indexOf(wanted.slice(-here)) + here;
    return found(head + here, [{ overleaf: false, ...page.span(at, end) }]);
  }
  const resumes = next.text.indexOf(wanted.slice(-overleaf));
  return found(head + overleaf, [opening, { overleaf: true, ...next.span(resumes, resumes + overleaf) }]);
}
