"""A paper's text in an order that keeps each formula whole, with the type and position of every character."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from readings.maths.blocks import Blocks
from readings.maths.fonts import UNKNOWN, Face, corrections, face_of
from readings.pdf.geometry import Rect, union
from readings.pdf.layout import Page
from readings.pdf.lines import ASCENT_EMS, DESCENT_EMS, Line, Style
from readings.pdf.model import Box
from readings.pdf.text import Flow, Joiner

RUN_IN_HEADING = re.compile(r".*[A-Za-z]{3} [A-Z]")
MIN_WRAP_EMS = 8
MAX_STRAIGHT_PHI_EMS = 0.625


class Setting(NamedTuple):
    """A part of the text in one font on one baseline. `offset` is where its line starts, and `right` where it ends."""

    start: int
    end: int
    line: Line
    offset: int
    style: Style
    face: Face
    baseline: float
    right: float


class Glyph(NamedTuple):
    at: int
    char: str
    accent: str
    face: Face
    size: float
    baseline: float
    left: float
    right: float
    line: Line

    @property
    def rect(self) -> Rect:
        top, bottom = self.baseline - ASCENT_EMS * self.size, self.baseline + DESCENT_EMS * self.size
        return Rect(self.left, top, self.right, bottom)


@dataclass(frozen=True)
class Span:
    """A formula's place in the text. `source` is None where `tex` was read off the page, and `tex` if that failed."""

    start: int
    end: int
    displayed: bool = False
    tex: str | None = None
    source: str | None = None


class Print:
    """`breaks` are the offsets past which no sentence or formula runs on."""

    def __init__(self, blocks: Blocks, pages: list[Page], joiner: Joiner) -> None:
        self.pages = pages
        prose, bodies = ([in_drawing_order(block) for block in kind if block] for kind in (blocks.prose, blocks.bodies))
        self.flow = Flow([line for block in prose + bodies for line in block], pages, joiner, blocks.headings)
        self.offsets = dict(zip(self.flow.lines, self.flow.starts, strict=False))
        self.settings = list(self._settings())
        self._starts = [setting.start for setting in self.settings]
        self.text = self._corrected()
        rows = (line for block in bodies for previous, line in pairwise(block) if opens_row(previous, line))
        self.breaks = {self.offsets[line] for line in (*(block[0] for block in prose + bodies), *rows)}
        self.breaks.update(self._after_run_in_headings())

    def _after_run_in_headings(self) -> Iterator[int]:
        for heading, following in pairwise(self.settings):
            is_bold = heading.face is Face.BOLD and following.face is Face.TEXT and heading.line.opening.bold
            if is_bold and RUN_IN_HEADING.fullmatch(self.text, heading.start, following.start + 1):
                yield following.start

    def _settings(self) -> Iterator[Setting]:
        limits = [*self.flow.starts[1:], len(self.flow.text)]
        for line, offset, limit in zip(self.flow.lines, self.flow.starts, limits, strict=False):
            ends = [(following.start, following.right) for following in line.stretches[1:]]
            for stretch, (end, right) in zip(line.stretches, [*ends, (len(line.text), line.edges[-1])], strict=False):
                since, until, style = offset + stretch.start, min(offset + end, limit), stretch.style
                if since < until:  # a hyphen at the line's end may be gone
                    yield Setting(since, until, line, offset, style, face_of(style), stretch.baseline, right)

    def _corrected(self) -> str:
        parts, done = [], 0
        for setting in self.settings:
            if table := corrections(setting.style.font):
                parts += [
                    self.flow.text[done : setting.start],
                    self.flow.text[setting.start : setting.end].translate(table),
                ]
                done = setting.end
        return "".join(parts) + self.flow.text[done:]

    def setting_at(self, at: int) -> Setting:
        return self.settings[max(bisect_right(self._starts, at) - 1, 0)]

    def glyphs(self, start: int, end: int) -> list[Glyph]:
        found = []
        for setting in self.settings[
            max(bisect_right(self._starts, start) - 1, 0) : bisect_right(self._starts, end - 1)
        ]:
            line, accents = setting.line, dict(setting.line.accents)
            for at in range(max(start, setting.start), min(end, setting.end)):
                if not (char := self.text[at]).isspace():
                    index = at - setting.offset
                    left, right = line.edges[index], setting.right if at + 1 == setting.end else line.edges[index + 1]
                    accent = accents.get(index, "")
                    if not char.isascii():
                        char, accent = letter_and_accent(char, accent, setting, right - left)
                    look = setting.face, setting.style.size, setting.baseline
                    found.append(Glyph(at, char, accent, *look, left, max(left, right), line))
        return found

    def words(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split())

    def tex_for_line(self, span: Span) -> str | None:
        """A sign alone, as in "3×3", reads better as it is printed."""
        return span.tex if any(map(str.isalnum, self.text[span.start : span.end])) else None

    def box(self, glyphs: list[Glyph]) -> Box:
        return self.pages[glyphs[0].line.page - 1].frame.box(union(glyph.rect for glyph in glyphs))

    def rows(self, span: Span) -> list[list[Glyph]]:
        """A formula's characters on the page where it starts: those of each line of text, or all of a display's."""
        rows: list[list[Glyph]] = []
        for glyph in self.glyphs(span.start, span.end):
            if rows and glyph.line.page != rows[0][0].line.page:
                break
            if not rows or (not span.displayed and wraps(rows[-1][-1], glyph)):
                rows.append([])
            rows[-1].append(glyph)
        return rows

    def place(self, start: int, end: int) -> tuple[int, tuple[Box, ...]]:
        """As `Flow.place`, with the pieces of a row that tall maths has broken up joined again."""
        page, boxes = self.flow.place(start, end)
        rows: list[Rect] = []
        for rect in (Rect(*box) for box in boxes if box[0] < box[2]):
            if rows and rows[-1].shared_height(rect) > min(rows[-1].height, rect.height) / 3:
                rows[-1] = union([rows[-1], rect])
            else:
                rows.append(rect)
        return page, tuple((row.x0, row.y0, row.x1, row.y1) for row in rows)


def letter_and_accent(char: str, accent: str, setting: Setting, width: float) -> tuple[str, str]:
    """`accent` is the one that is drawn over the character, if any."""
    if char in "φϕ" and re.match(r"CMMI(?:9|1\d)|LMMathItalic(?:9|1\d)", setting.style.font):
        # PDFs disagree on which is which, but the widths differ.
        return "ϕ" if width < MAX_STRAIGHT_PHI_EMS * setting.style.size else "φ", accent
    parts = unicodedata.normalize("NFD", char) if char.isalpha() else char
    if parts[1:] and not accent and setting.face is Face.MATHS:
        return UNKNOWN, ""  # a font of maths has no such letter, so the PDF names it wrongly
    return parts[0], accent or parts[1:]


def opens_row(previous: Line, line: Line) -> bool:
    """Within a table or an algorithm. A line that starts with a small word goes on from the one before."""
    is_lower = line.baseline - previous.baseline > previous.size and line.rect.x0 < previous.rect.x1
    return is_lower and not (face_of(line.opening) is Face.TEXT and line.text[0].islower())


def wraps(glyph: Glyph, following: Glyph) -> bool:
    """Whether the text goes on in another line or column between the two."""
    is_far = abs(following.left - glyph.left) > MIN_WRAP_EMS * glyph.size
    return following.line is not glyph.line and is_far and abs(following.baseline - glyph.baseline) > glyph.size / 2


def in_drawing_order(lines: list[Line]) -> list[Line]:
    """Prose keeps its order, and the pieces of a formula follow the line of prose that was drawn before them.

    Reading order sorts those pieces by height, which tears a fraction or a sum apart. TeX draws them as written.
    """
    ordered = []
    for _, group in groupby(lines, key=lambda line: line.page):
        page = list(group)
        rank = {line: at for at, line in enumerate(page)}
        keys, leader = {}, -1
        for line in sorted(page, key=lambda line: line.turn):
            if line.prose:
                leader = rank[line]
            keys[line] = leader, line.turn
        ordered += sorted(page, key=keys.__getitem__)
    return ordered
