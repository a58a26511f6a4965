"""A paper's prose and captions as sentences, each with its section and the places of its numbers."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise

from readings.pdf.anatomy import Anatomy
from readings.pdf.layout import Page
from readings.pdf.lines import Line
from readings.pdf.model import Numeral, Sentence
from readings.pdf.text import Flow, Joiner

NUMERAL = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
SUPERSCRIPTS = str.maketrans("0123456789−-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
MAX_CHARACTERS = 1200  # what is longer is a formula, a listing or a table that was taken for prose
SHORT_LINE_EMS = 1.5
NOWHERE = Sentence("")


def read_sentences(parts: Anatomy, pages: list[Page], joiner: Joiner) -> tuple[Sentence, ...]:
    """In the order of reading, with the footnotes and then the captions at the end."""
    homes: dict[Line, Sentence] = {}
    for heading, lines in parts.under.items():
        where = f"Section {heading.number}" if heading.number else heading.title
        homes |= dict.fromkeys(lines, Sentence("", where=where, heading=heading.title, role=heading.role))
    homes |= dict.fromkeys(parts.abstract, Sentence("", where="Abstract", role="abstract"))
    flows = [Flow(parts.text, pages, joiner, parts.heading_lines)]
    for exhibit in parts.exhibits:
        area = pages[exhibit.page - 1].frame.rect(exhibit.caption_box)
        lines = [line for line in parts.in_captions if line.page == exhibit.page and area.holds_centre_of(line.rect)]
        homes |= dict.fromkeys(lines, Sentence("", where=f"Caption of {exhibit.kind.title()} {exhibit.label}"))
        flows.append(Flow(lines, pages, joiner, set()))
    paragraphs = count()
    return tuple(each for flow in flows for each in _sentences(flow, homes, parts.heading_lines, paragraphs))


def _sentences(
    flow: Flow, homes: dict[Line, Sentence], headings: set[Line], paragraphs: Iterator[int]
) -> Iterator[Sentence]:
    marked, paragraph = _with_superscripts(flow), next(paragraphs)
    for start, end in pairwise(flow.sentence_starts):
        text = marked[start:end].rstrip()
        at = bisect_right(flow.starts, start) - 1
        if not text or flow.lines[at] in headings:
            continue
        if at and flow.starts[at] == start and _opens_paragraph(flow, at):
            paragraph = next(paragraphs)
        if len(text) <= MAX_CHARACTERS:
            page, boxes = flow.place(start, start + len(text))
            numerals = tuple(_numerals(flow, text, start))
            home = homes.get(flow.lines[at], NOWHERE)
            yield replace(home, text=text, page=page, boxes=boxes, paragraph=paragraph, numerals=numerals)


def _numerals(flow: Flow, text: str, start: int) -> Iterator[Numeral]:
    for found in NUMERAL.finditer(text):
        page, boxes = flow.place(start + found.start(), start + found.end())
        yield Numeral(*found.span(), page, boxes[0])


def _opens_paragraph(flow: Flow, at: int) -> bool:
    """The line before it is short, or it is indented."""
    before, line = flow.lines[at - 1 : at + 1]
    is_below = (before.page, before.column) == (line.page, line.column)
    is_indented = is_below and line.rect.x0 - before.rect.x0 > line.size / 2
    is_after_short = line.rect.width - before.rect.width > SHORT_LINE_EMS * line.size
    return flow.text[flow.starts[at] - 1] == "\n" or is_indented or is_after_short


def _with_superscripts(flow: Flow) -> str:
    characters = list(flow.text)
    for line, start in zip(flow.lines, flow.starts, strict=False):
        for at in line.raised:
            if characters[start + at : start + at + 1] == [line.text[at]]:
                characters[start + at] = line.text[at].translate(SUPERSCRIPTS)
    return "".join(characters)
