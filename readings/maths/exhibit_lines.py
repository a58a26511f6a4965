"""Puts the TeX of their formulas into captions, and into the sentences that mention exhibits or equations."""

from bisect import bisect_right
from collections import Counter, defaultdict
from itertools import groupby

from readings.maths.model import Equation
from readings.maths.printed import Print, Span
from readings.maths.sentences import as_line
from readings.pdf.model import Exhibit
from readings.pdf.text import Flow


def lines_for(exhibits: list[Exhibit | Equation], flow: Flow, printed: Print, spans: list[Span]) -> dict[str, str]:
    """`flow` has lines of `printed`, but in the order in which the exhibits' texts were read."""
    text, lines = flow.text.replace("\n", " "), {}
    spans = [span for span in spans if printed.tex_for_line(span)]
    starts = [span.start for span in spans]

    on_page = extents_by_page(flow)

    def span_at(at: int) -> Span | None:
        which = bisect_right(flow.starts, at) - 1
        at += printed.offsets[flow.lines[which]] - flow.starts[which]
        span = spans[bisect_right(starts, at) - 1]
        return span if span.start <= at < span.end else None

    for words, page in texts_of(exhibits) if spans else ():
        # A sentence may start on the page before its mention, and end on the page after.
        extents = [extent for near in (page, page - 1) for extent in on_page[near]]
        found = (text.find(words, since, until + len(words)) for since, until in extents)
        if words and (start := next((at for at in found if at >= 0), None)) is not None:
            owners = [None if char == " " else span_at(at) for at, char in enumerate(words, start)]
            whole = {
                span
                for span, count in Counter(owners).items()
                if span and count == len(printed.words(span.start, span.end).replace(" ", ""))
            }
            if whole:
                lines[words] = as_line(parts_of(words, [span if span in whole else None for span in owners]))
    return dict(sorted(lines.items()))


def texts_of(exhibits: list[Exhibit | Equation]) -> set[tuple[str, int]]:
    captions = {(each.caption, each.page) for each in exhibits if isinstance(each, Exhibit)}
    return captions | {(mention.sentence, mention.page) for each in exhibits for mention in each.mentions}


def extents_by_page(flow: Flow) -> dict[int, list[tuple[int, int]]]:
    extents = defaultdict(list)
    for page, group in groupby(zip(flow.lines, flow.starts, strict=True), key=lambda pair: pair[0].page):
        lines = list(group)
        extents[page].append((lines[0][1], lines[-1][1] + len(lines[-1][0].text)))
    return extents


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
