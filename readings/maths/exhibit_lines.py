"""Puts the TeX of their formulas into captions, and into the sentences that mention exhibits."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable

from readings.maths.printed import Print, Span
from readings.maths.sentences import as_line
from readings.pdf.model import Exhibit
from readings.pdf.text import Flow


def lines_for(exhibits: Iterable[Exhibit], flow: Flow, printed: Print, spans: list[Span]) -> dict[str, str]:
    """`flow` has the same lines as `printed`, but in the order in which the exhibits' texts were read."""
    text, lines = flow.text.replace("\n", " "), {}
    spans = [span for span in spans if printed.tex_for_line(span)]
    starts = [span.start for span in spans]

    def span_at(at: int) -> Span | None:
        which = bisect_right(flow.starts, at) - 1
        at += printed.offsets[flow.lines[which]] - flow.starts[which]
        span = spans[bisect_right(starts, at) - 1]
        return span if span.start <= at < span.end else None

    for words in {words for each in exhibits for words in (each.caption, *(m.sentence for m in each.mentions))}:
        if spans and (start := text.find(words)) >= 0:
            owners = [None if char == " " else span_at(at) for at, char in enumerate(words, start)]
            whole = {
                span
                for span, count in Counter(owners).items()
                if span and count == len(printed.words(span.start, span.end).replace(" ", ""))
            }
            if whole:
                lines[words] = as_line(parts_of(words, [span if span in whole else None for span in owners]))
    return dict(sorted(lines.items()))


def parts_of(words: str, owners: list[Span | None]) -> list[tuple[str, str | None]]:
    parts: list[tuple[str, str | None]] = []
    prose, seen = "", set()
    for char, span in zip(words, owners, strict=True):
        if span is None:
            prose += char
        elif span not in seen:
            parts += [(prose, None), (char, span.tex)]
            prose = ""
            seen.add(span)
        elif prose.isspace():
            prose = ""
    return [*parts, (prose, None)]
