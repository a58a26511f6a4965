"""Decides which statement of the source a numbered display prints.

Counting only says where to look first. A match needs the characters of the statement to be those that the page draws
around the number, in the same order.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from rapidfuzz.distance import LCSseq

from readings.latex.glyphs import glyphs_in, glyphs_of
from readings.latex.rows import Statement, statements_of
from readings.latex.source import Source
from readings.latex.standalone import of_rows
from readings.maths.displays import Display, Piece
from readings.maths.fonts import UNKNOWN

LOOK_AHEAD = 12
MAX_SEARCHED = 400  # statements on either side of the expected one
SLACK_SHARE = 0.15
MIN_SLACK = 2
MIN_GLYPHS_OUT_OF_TURN = 6  # a shorter statement could be a part of many others
# Older files give these no name, or that of another character.
FRAGILE = re.compile(
    r"\\(?:ell|(?:var)?epsilon|varrho|varpi|neq?|Re|Im|[ij]math|hbar|odot|otimes|oplus|pm|[lg]eqslant|var[A-Z][a-z]+)(?![a-z])"
)
ARROW = re.compile(
    r"\\(?:(?:over|under|x|[lL]ong)\w*(?:arrow|mapsto)|iff|implie|var\w+lim|models|[A-Za-z]*coloneq|triangleq)"
)
# These may draw their parts in another order than they are written in.
REORDERING = re.compile(
    r"\\(?:underset|overbrace|x\w+arrow|mathop|(?:no)?limits|operatorname\*|not|atop|smash|math[lrc]lap)(?![a-z])"
    r"|\\(?:max|min|sup|inf|lim)[_^].*\^"
)
PIECES_OF_AN_ARROW = "-" * 12 + "==→"
REFERENCE = re.compile(r"\\(?:(?:eq|c|C|auto)?ref|cite[a-z]*)\b")
GLYPHS_OF_A_REFERENCE = 12


@dataclass(frozen=True, eq=False)
class Candidate:
    """A statement as a page may print it: whole, or, where the page breaks within it, from its numbered row on."""

    at: int
    statement: Statement
    tex: str
    glyphs: str

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.glyphs)

    @cached_property
    def fragile(self) -> Counter[str]:
        return Counter(glyphs_of(" ".join(FRAGILE.findall(self.tex))))

    @cached_property
    def drawn(self) -> Counter[str]:
        """The pieces of which TeX may build its long arrows."""
        return Counter(PIECES_OF_AN_ARROW * len(ARROW.findall(self.tex)))

    @cached_property
    def unforeseen(self) -> int:
        return GLYPHS_OF_A_REFERENCE * len(REFERENCE.findall(self.tex))


@dataclass(frozen=True)
class Match:
    candidate: Candidate
    pieces: list[Piece]
    errors: int


class Surroundings:
    """The stretches of a page's drawing that a display may be: each reaches its number."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self.pieces = [*display.before, *filter(None, [display.beside]), *display.after]
        self.glyphs = [piece.glyphs for piece in self.pieces]
        self.offsets = [0, *accumulate(map(len, self.glyphs))]
        self.text = "".join(self.glyphs)
        self.counts = Counter(self.text)
        self.last_start = len(display.before)
        self.first_end = self.last_start + bool(display.beside)
        # Whatever stands level with the number is a part of its equation.
        level = [at for at, piece in enumerate(self.pieces) if piece.glyphs and display.is_level_with(piece)]
        self.last_start = min([self.last_start, *level])
        self.first_end = max([self.first_end, *(at + 1 for at in level)])

    def match(self, candidate: Candidate, unnamed: set[str]) -> Match | None:
        wanted, size = candidate.counts, len(candidate.glyphs)
        excused = sum(wanted[glyph] for glyph in unnamed.intersection(wanted)) + candidate.unforeseen
        slack = max(MIN_SLACK, round(SLACK_SHARE * size)) + excused + self.counts[UNKNOWN] + candidate.drawn.total()
        if not size or (wanted - self.counts).total() > slack:
            return None
        matches = []
        for start in range(bisect_left(self.offsets, self.offsets[self.first_end] - size - slack), self.last_start + 1):
            reach = self.offsets[start] + size
            first_end = max(bisect_left(self.offsets, reach - slack), self.first_end)
            for end in range(first_end, bisect_right(self.offsets, reach + slack)):
                errors = _errors(candidate, self.text[self.offsets[start] : self.offsets[end]], unnamed)
                if errors is not None and self.display.may_number(self.pieces[start:end]):
                    matches.append(Match(candidate, self.pieces[start:end], errors))
        return min(matches, key=lambda match: (match.errors, len(match.pieces)), default=None)


def _errors(candidate: Candidate, text: str, unnamed: set[str]) -> int | None:
    """How many differences had to be excused; None if one has no excuse, as when a later version mends a sign."""
    printed = Counter(text)
    missing, extra = candidate.counts - printed, printed - candidate.counts - candidate.drawn
    unknown, errors = extra.pop(UNKNOWN, 0), missing.total() + extra.total()
    # A font without names gives some other character in place of each, or none.
    lost = (missing & candidate.fragile) | Counter({glyph: missing[glyph] for glyph in unnamed if glyph in missing})
    is_explained = (missing - lost).total() <= unknown and extra.total() <= lost.total() + candidate.unforeseen
    if not is_explained or 2 * missing.total() > len(candidate.glyphs):
        return None
    moved = len(candidate.glyphs) - missing.total() - LCSseq.similarity(candidate.glyphs, text)
    return errors + moved if moved <= errors or REORDERING.search(candidate.tex) else None


def match_displays(displays: list[Display], source: Source, printed: str) -> dict[Display, Match]:
    statements = [each for formula in source.formulas if formula.displayed for each in statements_of(formula)]
    candidates = [_candidates(at, statement, source) for at, statement in enumerate(statements)]
    unnamed = {glyph for forms in candidates for each in forms for glyph in each.glyphs} - set(
        glyphs_in("".join(set(printed)))
    )
    matches, expected = {}, 0
    for display in displays:
        around = Surroundings(display)
        near = range(expected, min(expected + LOOK_AHEAD, len(candidates)))
        wide = range(max(expected - MAX_SEARCHED, 0), min(expected + MAX_SEARCHED, len(candidates)))
        for places in near, wide if display.certain else ():
            forms = (each for at in places for each in candidates[at] if _may_be(each, display, expected))
            if found := [match for each in forms if (match := around.match(each, unnamed))]:
                matches[display] = best = min(found, key=lambda match: _rank(match, expected))
                expected = best.candidate.at + 1
                break
    return matches


def _candidates(at: int, statement: Statement, source: Source) -> list[Candidate]:
    whole = of_rows(statement.rows, source.packages, statement.environment)
    row = of_rows(statement.row, source.packages, statement.environment) if statement.row != statement.rows else whole
    return [Candidate(at, statement, whole, glyphs) for glyphs in dict.fromkeys(map(glyphs_of, (whole, row)))]


def _may_be(candidate: Candidate, display: Display, expected: int) -> bool:
    is_long = len(candidate.glyphs) >= MIN_GLYPHS_OUT_OF_TURN
    if not display.certain:
        return candidate.statement.is_numbered and is_long
    return is_long or (candidate.statement.is_numbered and 0 <= candidate.at - expected < LOOK_AHEAD)


def _rank(match: Match, expected: int) -> tuple[object, ...]:
    candidate = match.candidate
    distance = candidate.at - expected
    return match.errors, not candidate.statement.is_numbered, -len(candidate.glyphs), distance < 0, abs(distance)
