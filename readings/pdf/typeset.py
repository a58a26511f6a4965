"""One part of a page as it was set: each piece of text with its type, and the rules around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium

from readings.pdf.document import turned_page
from readings.pdf.drawing import Drawing, read_drawing
from readings.pdf.geometry import Frame, Rect
from readings.pdf.layout import Page
from readings.pdf.lines import ASCENT_EMS, DESCENT_EMS, Line
from readings.pdf.model import Box
from readings.pdf.sideways import read_turned

# Fonts of symbols often do not say what they draw, so that a tick arrives as "3".
SYMBOLS = {
    re.compile("(?i)dingbats|pzdr|d050000l"): str.maketrans("345678", "✓✓✗✗✗✗"),
    re.compile("(?i)msam"): str.maketrans("X", "✓"),
    re.compile("(?i)bbding"): str.maketrans('!"#$%', "✓✓✗✗✗"),
    re.compile("(?i)wingdings"): str.maketrans("üû\uf0fc\uf0fb", "✓✗✓✗"),
}


class Piece(NamedTuple):
    """Characters in one style on one baseline, with no space between them."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    italic: bool = False
    spaced: bool = False
    font: str = ""

    @property
    def rect(self) -> Rect:
        return Rect(
            self.left, self.baseline - ASCENT_EMS * self.size, self.right, self.baseline + DESCENT_EMS * self.size
        )


@dataclass(frozen=True)
class Typeset:
    """Places are in points in `view`, where the text is upright. `shown` is the page as it is displayed."""

    pieces: list[Piece]
    drawing: Drawing
    view: Frame
    shown: Frame

    def box(self, rect: Rect) -> Box:
        return self.shown.box(self.view.moved(rect, self.shown))


def read_typeset(document: pdfium.PdfDocument, page: Page, box: Box, turn: int = 0) -> Typeset:
    view = read_turned(document, page.number, turn) if turn else page
    area = page.frame.moved(page.frame.rect(box), view.frame)
    lines = sorted((line for line in view.lines if area.shared_height(line.rect) > 0), key=lambda line: line.turn)
    pieces = [piece for line in lines for piece in pieces_of(line) if area.holds_centre_of(piece.rect)]
    with turned_page(document, page.number, turn) as drawn:
        drawing = read_drawing(drawn, area.grown(1))
    pieces = list(emboldened(pieces, drawing.overprinted))
    return Typeset(pieces, drawing, view.frame, page.frame)


def emboldened(pieces: list[Piece], overprinted: list[Rect]) -> Iterator[Piece]:
    """PDFium leaves out the copies of a short text, but not those of a long one."""
    kept: list[Rect] = []
    for piece in pieces:
        rect = piece.rect
        if not any(rect.shared_width(each) > 0 and rect.y0 < each.middle < rect.y1 for each in overprinted):
            yield piece
        elif not any(each.holds_centre_of(rect) for each in kept):
            kept.append(rect)
            yield piece._replace(bold=True)


def pieces_of(line: Line) -> Iterator[Piece]:
    ends = [(stretch.start, stretch.right) for stretch in line.stretches[1:]] + [(len(line.text), line.edges[-1])]
    for (_, style, baseline, _), ((start, _), (end, right)) in zip(
        line.stretches, pairwise([(0, 0.0), *ends]), strict=False
    ):
        for word in re.compile(r"\S+").finditer(line.text, start, end):
            first, last = word.span()
            edges = line.edges[first], right if last == end else line.edges[last]
            is_spaced = line.text[first - 1 : first] == " "
            yield Piece(
                word[0].translate(symbols_of(style.font)),
                min(edges),
                max(edges),
                baseline,
                style.size,
                style.bold,
                style.italic,
                is_spaced,
                style.font,
            )


@cache
def symbols_of(font: str) -> dict[int, int]:
    return next((table for name, table in SYMBOLS.items() if name.search(font)), {})
