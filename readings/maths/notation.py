"""Reads all of a paper's maths but its numbered equations: formulas, symbols and their uses, and abbreviations."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from readings.latex.source import Source
from readings.maths.abbreviations import find_abbreviations
from readings.maths.blocks import blocks_of, headings_of
from readings.maths.definitions import as_symbols, find_definitions
from readings.maths.exhibit_lines import lines_for
from readings.maths.locating import locate
from readings.maths.model import Equation, Formula, Maths
from readings.maths.printed import Print, Span
from readings.maths.sentences import Sentences
from readings.maths.spotting import spot_maths
from readings.maths.uses import find_uses
from readings.pdf.geometry import Rect
from readings.pdf.layout import Page
from readings.pdf.lines import Style
from readings.pdf.model import Extraction
from readings.pdf.text import Flow, Joiner


def with_notation(
    maths: Maths, paper: Extraction, pages: list[Page], body: Style, joiner: Joiner, source: Source | None
) -> Maths:
    blocks, headings = blocks_of(pages, paper, body), headings_of(pages, paper)
    if not any(blocks):
        return maths
    printed = Print(blocks, pages, joiner, headings)
    located = locate(source, printed) if source else []
    spans = sorted(located + spot_maths(printed, located), key=lambda span: span.start)
    sentences = Sentences(printed, spans)
    defined = find_definitions(sentences, source.standalone if source else str)
    as_read = Flow([line for block in blocks for line in block], pages, joiner, headings)
    return replace(
        maths,
        formulas=tuple(unnumbered(located, printed, maths.equations)),
        symbols=tuple(symbol for definitions in defined for symbol in as_symbols(definitions, sentences)),
        uses=tuple(find_uses(printed, spans, [(first.head, first.span) for first, *_ in defined])),
        abbreviations=tuple(find_abbreviations(sentences)),
        lines=tuple(lines_for(paper.exhibits, as_read, printed, spans).items()),
    )


def unnumbered(spans: list[Span], printed: Print, equations: tuple[Equation, ...]) -> Iterator[Formula]:
    numbered = defaultdict(list)
    for equation in equations:
        numbered[equation.page].append(Rect(*equation.box))
    for span in spans:
        rows = printed.rows(span)
        page, boxes = rows[0][0].line.page, tuple(map(printed.box, rows))
        if span.tex and not any(
            rect.shared_height(Rect(*boxes[0])) > 0 and rect.shared_width(Rect(*boxes[0])) > 0
            for rect in numbered[page]
            if span.displayed
        ):
            yield Formula(span.tex, page, boxes, span.displayed)
