"""Reads all of a paper's maths but its numbered equations: formulas, symbols and their uses, and abbreviations."""

from collections.abc import Iterator
from dataclasses import replace

from readings.latex.source import Source
from readings.maths.abbreviations import find_abbreviations
from readings.maths.blocks import blocks_of, lines_within
from readings.maths.definitions import Definition, find_definitions
from readings.maths.exhibit_lines import lines_for
from readings.maths.glossaries import find_rows
from readings.maths.locating import locate
from readings.maths.model import Formula, Maths, Symbol
from readings.maths.printed import Print, Span
from readings.maths.ranking import by_symbol
from readings.maths.sentences import Sentences
from readings.maths.spotting import spot_maths
from readings.maths.uses import find_uses
from readings.pdf.layout import Page
from readings.pdf.lines import Line, Style
from readings.pdf.model import Extraction
from readings.pdf.text import Flow, Joiner


def with_notation(
    maths: Maths, paper: Extraction, pages: list[Page], body: Style, joiner: Joiner, source: Source | None
) -> Maths:
    blocks = blocks_of(pages, paper, body)
    printed = Print(blocks, pages, joiner)
    if not printed.text:
        return maths
    located = locate(source, printed) if source else []
    numbered = {
        line for block in lines_within(pages, [(each.page, each.box) for each in maths.equations]) for line in block
    }
    spans = sorted(located + spot_maths(printed, located, numbered), key=lambda span: span.start)
    sentences = Sentences(printed, spans, find_rows(printed, spans))
    symbols = by_symbol(find_definitions(sentences, source.standalone if source else str), sentences)
    as_read = Flow([line for block in blocks.prose for line in block], pages, joiner, blocks.headings)
    return replace(
        maths,
        formulas=tuple(unnumbered(located, printed, numbered)),
        symbols=tuple(
            as_symbol(each, first.head.tex, sentences) for first, *rest in symbols for each in (first, *rest)
        ),
        uses=tuple(find_uses(printed, spans, [(first.head, sentences.formulas[first.at]) for first, *_ in symbols])),
        abbreviations=tuple(find_abbreviations(sentences)),
        lines=tuple(lines_for([*paper.exhibits, *maths.equations], as_read, printed, spans).items()),
    )


def as_symbol(definition: Definition, tex: str, sentences: Sentences) -> Symbol:
    """All definitions of a symbol have one `tex`, by which it is known."""
    extent = sentences.clause(definition.at)
    said = definition.meaning.line(sentences), sentences.words(*extent), sentences.line(*extent)
    return Symbol(definition.head.source, tex, *said, *sentences.place(*extent))


def unnumbered(spans: list[Span], printed: Print, numbered: set[Line]) -> Iterator[Formula]:
    for span in spans:
        rows = printed.rows(span)
        if span.tex and not (span.displayed and any(glyph.line in numbered for glyph in rows[0])):
            yield Formula(span.tex, rows[0][0].line.page, tuple(map(printed.box, rows)), span.displayed)
