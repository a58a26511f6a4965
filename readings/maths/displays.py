"""Finds the numbers of displayed equations, and the lines that may belong to each."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from readings.latex.glyphs import glyphs_in
from readings.maths.fonts import MATHS_FACES, UNKNOWN, Face, corrections, face_of
from readings.pdf.geometry import Rect, union
from readings.pdf.layout import Page
from readings.pdf.lines import Line, Style

NUMBER = r"(?:[A-Z]{1,4}[.-]?)?\d{1,3}(?:[.-]\d{1,3}){0,2}(?:\.?[a-z])?[′'’]?"
# Authors also name an equation, as in "(ELBO)" or "(∗)".
TAG = rf"\( ?(?:(?P<number>{NUMBER})|(?P<name>[A-Z][A-Za-z-]{{0,11}}\d?|[∗*⋆†‡]{{1,3}})) ?\)"
AT_END, AT_START = re.compile(rf"{TAG}$"), re.compile(TAG)
PROSE_WORD = re.compile(r"(?<!\S)[a-z]{3,}[,.]?(?!\S)")
OPENING_WORD = re.compile(r"[A-Za-z]{2,}(?:[.,:]?$|[.,:]? (?![=≜:←+−]))")
CALLED_BY_NAME = re.compile(r"(?:[A-Za-z]{2,}[.,]?|\)[,–-]?) ?$")
SIGN_FONT = re.compile(r"(?i)symbol|sy[a-dms]?\d*$|ex[as]?\d*$|extension|mathbb|mathcal|mathscr")
MARGIN_EMS = 1.2
MAX_INDENT_EMS = 2
RIGHT_MARGIN_SHARE = 0.1  # of a column, which wide tables can make seem wider than it is
TIGHT_GAP_EMS = 0.3
SAME_ROW_EMS = 0.5
MIN_PROSE_WORDS = 3
MAX_NEAR_LINES = 400  # on either side of a number, in the order of drawing
MAX_STEP_EMS = 0.9  # of white space within one display
MAX_SIGNS = 8
PADDING_POINTS = 3
EXTENSION_DEPTH_EMS = 1.6  # a big sign hangs from its baseline


@dataclass(frozen=True, eq=False)
class Piece:
    """A line, or the part of it beside an equation's number. In `glyphs`, UNKNOWN may stand for any one or none."""

    line: Line
    text: str
    glyphs: str
    rect: Rect


@dataclass(eq=False)
class Display:
    """`before` and `after` are what the page draws between this number and its neighbours, in that order.

    A display that is not `certain` may be a number in a table or a list. `beside` is in the number's own line.
    """

    number: str
    page: Page
    line: Line
    rect: Rect
    certain: bool
    beside: Piece | None
    before: tuple[Piece, ...] = ()
    after: tuple[Piece, ...] = ()

    @property
    def is_left(self) -> bool:
        return self.rect.x0 < sum(self.page.column(self.line.column)) / 2

    def is_level_with(self, piece: Piece) -> bool:
        is_near = abs(piece.line.baseline - self.line.baseline) < SAME_ROW_EMS * self.line.size
        is_inward = (piece.rect.x0 > self.rect.x0) == self.is_left  # a wrapped figure stands beyond the number
        return self.certain and is_near and is_inward and piece.line.column in (self.line.column, 0)

    def may_number(self, pieces: list[Piece]) -> bool:
        """A number stands beside its equation. With no room there, it goes above on the left, or below on the right."""
        span, middle = union([piece.rect for piece in pieces]), (self.rect.y0 + self.rect.y1) / 2
        return middle < span.y1 if self.is_left else middle > span.y0

    def rect_around(self, pieces: list[Piece]) -> Rect:
        return union([self.rect, *(piece.rect for piece in pieces)]).grown(PADDING_POINTS)

    def with_signs(self, pieces: list[Piece]) -> list[Piece]:
        """Adds the brackets and big operators that are drawn just before or after these."""
        span, near = self.rect_around(pieces), [*self.before, *self.after]
        turns = [piece.line.turn for piece in pieces]
        signs = [
            piece
            for piece in near
            if min(turns) - MAX_SIGNS <= piece.line.turn <= max(turns) + MAX_SIGNS
            and not any(map(str.isalnum, piece.text))
            and piece.rect.shared_height(span) > piece.rect.height / 2
        ]
        return sorted({*pieces, *signs}, key=lambda piece: piece.line.turn)

    def likely_pieces(self) -> list[Piece]:
        """What is drawn with the number, and hangs together with it on the page."""
        taken, span = [self.beside] if self.beside else [], self.rect
        for side in reversed(self.before), self.after:
            waiting: list[Piece] = []
            for piece in side:
                if self._is_text(piece.line) and piece.rect.shared_height(self.rect) <= 0:
                    break
                waiting.append(piece)
            if side is self.after and taken and not self.is_left:
                waiting = [piece for piece in waiting if span.holds_centre_of(piece.rect)]
            for piece in sorted(waiting, key=lambda piece: -piece.rect.shared_height(self.rect)):
                if piece.rect.shared_height(span) > -MAX_STEP_EMS * self.line.size:
                    taken.append(piece)
                    span = union([span, piece.rect])
        return sorted(taken, key=lambda piece: piece.line.turn)

    def _is_text(self, line: Line) -> bool:
        """A short line, such as "where", is known by its place: displays stand in from the margin."""
        indent = (line.rect.x0 - self.page.column(line.column)[0]) / line.size
        is_worded = OPENING_WORD.match(line.text) and face_of(line.stretches[0].style) not in MATHS_FACES
        return _is_prose(line) or bool(is_worded and indent < MAX_INDENT_EMS)


def _is_prose(line: Line) -> bool:
    words = len(PROSE_WORD.findall(line.text))
    return words >= MIN_PROSE_WORDS or bool(words and line.prose) or bool(line.style.bold and words)


def find_displays(pages: list[Page], floating: set[Line]) -> list[Display]:
    """In the order of drawing. `floating` are the lines of figures and tables."""
    displays: list[Display] = []
    for page in pages:
        # A number or a fraction at the page's edge can be taken for a running head. Line numbers stand further out.
        inner = [line for line in page.furniture if line.rect.x1 > page.left and line.rect.x0 < page.right]
        lines = sorted([*page.lines, *inner], key=lambda line: line.turn)
        found = {at: each for at, line in enumerate(lines) if (each := _display_in(line, page, lines, floating))}
        pieces = [found[at].beside if at in found else _piece(line) for at, line in enumerate(lines)] if found else []
        sure = {at: display for at, display in found.items() if display.certain}
        for at, display in found.items():
            start = max([at - MAX_NEAR_LINES, 0, *(other + 1 for other in sure if other < at)])
            end = min([at + MAX_NEAR_LINES, *(other for other in sure if other > at)])
            display.before = _up_to(sure.get(start - 1), display, pieces[start:at][::-1])[::-1]
            display.after = _up_to(sure.get(end), display, pieces[at + 1 : end])
        displays += found.values()
    _doubt_strays(displays)
    return displays


def _up_to(neighbour: Display | None, display: Display, pieces: list[Piece | None]) -> tuple[Piece, ...]:
    """What stands level with the neighbour's number is a part of that equation, and so is all beyond it."""

    def is_free(piece: Piece) -> bool:
        return not (neighbour and piece.glyphs and neighbour.is_level_with(piece)) or display.is_level_with(piece)

    return tuple(takewhile(is_free, filter(None, pieces)))


def _display_in(line: Line, page: Page, lines: list[Line], floating: set[Line]) -> Display | None:
    left, right = page.column(line.column)
    reach = MARGIN_EMS * line.size
    at_end, at_start = AT_END.search(line.text), AT_START.match(line.text)
    if at_end and (at_end.start() == 0 or _stands_apart(line, at_end.start() - 1)):
        tag, rest = at_end, (0, at_end.start())
    elif at_start and at_start.end() in line.gaps and not _is_prose(line):
        tag, rest = at_start, (at_start.end(), len(line.text))
    else:
        return None
    rect = line.part(*tag.span())
    row = [
        other for other in lines if other is not line and abs(other.baseline - line.baseline) < SAME_ROW_EMS * line.size
    ]
    row = [other for other in row if other.column in (line.column, 0) or line.column == 0]
    is_last = (
        tag is at_end
        and rect.x1 > right - RIGHT_MARGIN_SHARE * (right - left)
        and not any(other.rect.x0 > rect.x1 for other in row)
    )
    is_first = tag.start() == 0 and rect.x0 < left + reach / 2 and not any(map(_is_prose, row))
    is_wide = tag.start() == 0 or tag.start() - 1 in line.gaps or not _is_prose(line)
    certain = bool(tag["number"]) and (is_last or is_first) and is_wide and line not in floating
    beside = _piece(line, *rest) if rest[0] < rest[1] else None
    return Display(_piece(line, *tag.span(tag.lastgroup or 0)).text, page, line, rect, certain, beside)


def _stands_apart(line: Line, space: int) -> bool:
    """An equation that fills the line leaves little room before its number."""
    if line.text[space] != " ":
        return False
    is_spaced = line.edges[space + 1] - line.edges[space] > TIGHT_GAP_EMS * line.size
    return space in line.gaps or (is_spaced and not CALLED_BY_NAME.search(line.text[:space]))


def _piece(line: Line, start: int = 0, end: int | None = None) -> Piece:
    end = len(line.text) if end is None else end
    text, glyphs, rect = "", "", line.part(start, end) if end - start < len(line.text) else line.rect
    for stretch, until in zip(line.stretches, [*(each.start for each in line.stretches[1:]), end], strict=True):
        if characters := line.text[max(stretch.start, start) : min(until, end)]:
            is_big = face_of(stretch.style) is Face.LARGE
            named = characters.translate(corrections(stretch.style.font))
            text += named.replace(UNKNOWN, " ")
            glyphs += "" if is_big else _glyphs(named, stretch.style)
            top, depth = (0, EXTENSION_DEPTH_EMS) if is_big else (0.8, 0.24)
            height = stretch.baseline - top * stretch.style.size, stretch.baseline + depth * stretch.style.size
            rect = rect._replace(y0=min(rect.y0, height[0]), y1=max(rect.y1, height[1]))
    return Piece(line, text, glyphs, rect)


def _glyphs(characters: str, style: Style) -> str:
    """A font of signs has capitals, but any other plain character in it is a sign that the file does not name."""
    if face_of(style) in (Face.CALLIGRAPHIC, Face.BLACKBOARD) or SIGN_FONT.search(style.font):
        characters = re.sub("[a-z0-9<>⊬-⊯]" if face_of(style) in MATHS_FACES else "[!-~]", UNKNOWN, characters)
    return UNKNOWN.join(map(glyphs_in, characters.split(UNKNOWN)))


def _doubt_strays(displays: list[Display]) -> None:
    """A paper has its numbers on one side, and they count upwards. One that stands elsewhere may fill a gap."""
    sure = [display for display in displays if display.certain]
    on_left = [each for each in sure if each.is_left]
    for display in on_left if 2 * len(on_left) <= len(sure) else set(sure) - set(on_left):
        display.certain = False
    taken = {display.number for display in displays if display.certain}
    for one, following in pairwise(displays):
        if _follows(following.number, one.number) and one.certain != following.certain:
            doubted = following if one.certain else one
            is_clear = doubted.beside is None or not _is_prose(doubted.line)
            fills_gap = any(_follows(number, doubted.number) for number in taken)
            doubted.certain = doubted.number not in taken and is_clear and fills_gap


def _follows(number: str, earlier: str) -> bool:
    return number != earlier and re.sub(r"\d+$", lambda last: str(int(last[0]) + 1), earlier) == number
