// From what the reader selected to a place: {quote, prefix, suffix, area, boxes: [{page, box}]}.

import { footnotesAmong } from "./footnotes.ts";
import { contains, intoLines, middle, prose } from "./page-text.js";

const CONTEXT = 48;
const MARGIN = 0.075;

/** The stretches of the sheets' strings that a range covers, as [{sheet, start, end}]. */
function stretchesOf(range, sheets) {
  const stretches = [];
  for (const sheet of sheets.filter(({ element }) => range.intersectsNode(element))) {
    for (const [span, run] of sheet.runs) {
      if (!span.firstChild || !range.intersectsNode(span.firstChild)) continue;
      const start = run.start + (range.startContainer === span.firstChild ? range.startOffset : 0);
      const end = range.endContainer === span.firstChild ? Math.min(run.start + range.endOffset, run.end) : run.end;
      const last = stretches.at(-1);
      // Reflowed words stand in reading order, which need not be the order of the page's string.
      const follows = last?.sheet === sheet && (!sheet.reflowed || (start >= last.end && start <= last.end + 2));
      if (follows) last.end = end;
      else if (start < end) stretches.push({ sheet, start, end });
    }
  }
  return stretches;
}

/** Page numbers, running heads and stamps up the margin, which a selection across pages passes over. */
function isFurniture(text, run) {
  const [, top, , bottom] = text.boxOf(run);
  const [a, b] = run.item.transform;
  const sideways = text.viewport.rotation === 0 && Math.abs(b) > Math.abs(a);
  const beyond = Math.min(bottom, 1 - top);
  const line = text.text.slice(text.text.lastIndexOf("\n", run.start) + 1).split("\n", 1)[0];
  return sideways || beyond < MARGIN || (beyond < 2 * MARGIN && /^\s*\d+\s*$/.test(line));
}

const holds = (exhibit, page, box) =>
  exhibit.page === page && [exhibit.box, exhibit.caption_box].some((part) => part && contains(part, ...middle(box)));

function footnotesOf(text) {
  const runs = text.runs.filter((run) => run.item.str.trim() && !isFurniture(text, run));
  const described = runs.map((run) => ({ run, words: run.item.str, box: text.boxOf(run), opensLine: text.text[run.start - 1] === "\n" }));
  return new Set(footnotesAmong(described).map(({ run }) => run));
}

/** The parts of a stretch that the reader can see and meant, as [start, end] pairs. */
function meantParts(text, { sheet, start, end }, acrossPages, skipped, footnotes) {
  const parts = [];
  let open = false;
  for (const run of text.runs) {
    if (run.end <= start || run.start >= end || !run.item.str.trim()) continue;
    const box = text.boxOf(run);
    const inFloat = skipped.some((exhibit) => holds(exhibit, sheet.page, box));
    const meant = ((sheet.reflowed && sheet.overlay) || sheet.shows(box)) && !inFloat && !footnotes.has(run) && !(acrossPages && isFurniture(text, run));
    if (meant && open) parts.at(-1)[1] = Math.min(run.end, end);
    else if (meant) parts.push([Math.max(run.start, start), Math.min(run.end, end)]);
    open = meant;
  }
  return parts;
}

export async function selectedPlace({ paper, stack }, exhibits) {
  const selection = getSelection();
  if (!stack || selection.isCollapsed || !stack.scroller.contains(selection.anchorNode)) return null;
  const stretches = stretchesOf(selection.getRangeAt(0), stack.drawn);
  if (!stretches.length) return null;
  const [first, last] = [stretches[0], stretches.at(-1)];
  const crossed = stack.sheets.slice(stack.sheets.indexOf(first.sheet), stack.sheets.indexOf(last.sheet) + 1);

  // A sentence that a figure interrupts is quoted without it, unless the selection starts or ends in that figure.
  const opening = (await paper.boxes(first.sheet.page, first)).slice(0, 1);
  const closing = (await paper.boxes(last.sheet.page, last)).slice(-1);
  const skipped = exhibits.filter((exhibit) => ![...opening, ...closing].some(({ page, box }) => holds(exhibit, page, box)));

  const words = [];
  const boxes = [];
  for (const sheet of crossed) {
    const text = await paper.text(sheet.page);
    const own = stretches.filter((found) => found.sheet === sheet);
    if (!own.length) own.push({ sheet, start: 0, end: text.text.length });
    const lines = [];
    const footnotes = footnotesOf(text);
    const endsIn = (run) => (sheet === first.sheet && run.start <= first.start && first.start < run.end) || (sheet === last.sheet && run.start < last.end && last.end <= run.end);
    if ([...footnotes].some(endsIn)) footnotes.clear();
    for (const [start, end] of own.flatMap((stretch) => meantParts(text, stretch, crossed.length > 1, skipped, footnotes))) {
      words.push(text.text.slice(start, end));
      lines.push(...(sheet.overlay ? sheet.boxesOf(text, start, end) : text.boxes(start, end)));
    }
    boxes.push(...intoLines(lines).map((box) => ({ page: sheet.page, box })));
  }
  const quote = prose(words.join("\n")).trim();
  if (!quote) return null;
  const before = (await paper.words(first.sheet.page)).slice(Math.max(0, first.start - CONTEXT), first.start);
  const after = (await paper.words(last.sheet.page)).slice(last.end, last.end + CONTEXT);
  return { quote, prefix: prose(before), suffix: prose(after), area: false, boxes };
}

/** A dragged box. Its words are kept too: they let it be searched, and found in another version. */
export async function areaPlace(paper, page, box) {
  const text = await paper.text(page);
  const words = text.runsIn(box).map(({ item }) => item.str + (item.hasEOL ? "\n" : ""));
  return { quote: prose(words.join("")).trim(), prefix: "", suffix: "", area: true, boxes: [{ page, box }] };
}
