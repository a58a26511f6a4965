// Keeps the preview beside a long text at the place of the caret. Headings tie the two; between them it is proportional.
const FENCED = /^(`{3,}|~{3,})[^]*?^\1/gm;
const HEADING = /^ {0,3}#{1,6} /gm;

function headingOffsets(source) {
  const prose = source.replace(FENCED, (block) => " ".repeat(block.length));
  return [...prose.matchAll(HEADING)].map((heading) => heading.index);
}

export function followCaret(view, surface) {
  const caretBox = view.scrollHeight > view.clientHeight && surface.caretBox();
  if (!caretBox) return;
  const [source, [, caret]] = [surface.read(), surface.selection()];
  const { top } = view.getBoundingClientRect();
  const offsets = headingOffsets(source);
  const headings = [...view.querySelectorAll(":scope > :is(h1, h2, h3, h4, h5, h6)")];
  const tie = (heading, index) => [offsets[index], heading.getBoundingClientRect().top - top + view.scrollTop];
  const ties = [[0, 0], ...(headings.length === offsets.length ? headings.map(tie) : []), [source.length + 1, view.scrollHeight]];
  const next = ties.findIndex(([offset]) => offset > caret);
  const [[from, above], [to, below]] = [ties[next - 1], ties[next]];
  view.scrollTop = above + ((below - above) * (caret - from)) / (to - from) - (caretBox.top - top);
}
