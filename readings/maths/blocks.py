"""Sorts a paper's lines into its running text, its captions and its exhibits' bodies. The references are left out."""

from collections import defaultdict
from typing import NamedTuple

from readings.pdf.anatomy import footnotes
from readings.pdf.geometry import Rect
from readings.pdf.layout import Page
from readings.pdf.lines import Line, Style
from readings.pdf.model import Box, Extraction


class Blocks(NamedTuple):
    """`prose` is the running text, its footnotes, and each caption. `bodies` are those of the exhibits."""

    prose: list[list[Line]]
    bodies: list[list[Line]]
    headings: set[Line]


def blocks_of(pages: list[Page], paper: Extraction, body: Style) -> Blocks:
    floating = lines_within(
        pages, [(each.page, box) for each in paper.exhibits for box in (each.caption_box, each.box)]
    )
    titles = [(span.page, span.box) for span in paper.title_spans]
    unread = lines_within(pages, [(each.page, each.box) for each in paper.references] + titles)
    apart = {line for block in floating + unread for line in block}
    text = [line for page in pages for line in page.lines if line not in apart]
    notes = footnotes(text, pages, body)
    return Blocks(
        [[line for line in text if line not in notes], [line for line in text if line in notes], *floating[::2]],
        floating[1::2],
        headings_of(pages, paper),
    )


def headings_of(pages: list[Page], paper: Extraction) -> set[Line]:
    places = [(section.page, section.heading_box) for section in paper.sections if section.heading_box]
    return {line for block in lines_within(pages, places) for line in block if not line.prose}


def lines_within(pages: list[Page], places: list[tuple[int, Box]]) -> list[list[Line]]:
    """The lines in each place. One that lies in several belongs to the first."""
    blocks: list[list[Line]] = [[] for _ in places]
    on_page: dict[int, list[tuple[Rect, list[Line]]]] = defaultdict(list)
    for (number, box), block in zip(places, blocks, strict=True):
        on_page[number].append((pages[number - 1].frame.rect(box), block))
    for number, rects in on_page.items():
        for line in pages[number - 1].lines:
            next((block for rect, block in rects if rect.holds_centre_of(line.rect)), []).append(line)
    return blocks
