"""Decides which statement of the source a numbered display prints.

Counting only says where to look first. A match needs the characters of the statement to be those that the page draws
around the number.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from rapidfuzz.fuzz import ratio

from readings.latex.glyphs import SIGNS, glyphs_in, glyphs_of
from readings.latex.rows import Statement, statements_of
from readings.latex.source import Source
from readings.latex.standalone import of_rows
from readings.pdf.displays import Display, Piece

LOOK_AHEAD = 12
MAX_SEARCHED = 400  # statements on either side of the expected one
SLACK_SHARE = 0.15
MIN_SLACK = 2
MIN_GLYPHS_OUT_OF_TURN = 6  # a shorter statement could be a part of many others
# What these print cannot be told from the source.
UNFORESEEN = re.compile(r"\\(?:(?:eq|c|C|auto)?ref|cite[a-z]*|mathrm\{\\[a-z]+)")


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


@dataclass(frozen=True)
class Match:
    candidate: Candidate
    pieces: list[Piece]
    errors: int
    order: float


class Surroundings:
    """The stretches of a page's drawing that a display may be: each reaches its number."""

    def __init__(self, display: Display) -> None:
        self.pieces = [*display.before, *filter(None, [display.beside]), *display.after]
        self.glyphs = [glyphs_in(piece.text) for piece in self.pieces]
        self.offsets = [0, *accumulate(map(len, self.glyphs))]
        self.text = "".join(self.glyphs)
        self.counts = Counter(self.text)
        self.last_start = len(display.before)
        self.first_end = self.last_start + bool(display.beside)
        # Whatever stands level with the number is a part of its equation.
        level = [at for at, piece in enumerate(self.pieces) if _is_level(piece, display) and self.glyphs[at]]
        self.last_start, self.first_end = (
            min([self.last_start, *level]),
            max([self.first_end, *(at + 1 for at in level)]),
        )

    def match(self, candidate: Candidate, unnamed: set[str]) -> Match | None:
        wanted, size = candidate.counts, len(candidate.glyphs)
        excused = sum(wanted[glyph] for glyph in unnamed.intersection(wanted))
        slack = max(MIN_SLACK, round(SLACK_SHARE * size)) + excused
        if not size or (wanted - self.counts).total() > slack:
            return None
        best = None
        for start in range(bisect_left(self.offsets, self.offsets[self.first_end] - size - slack), self.last_start + 1):
            reach = self.offsets[start] + size
            for end in range(
                max(bisect_left(self.offsets, reach - slack), self.first_end), bisect_right(self.offsets, reach + slack)
            ):
                printed = self.text[self.offsets[start] : self.offsets[end]]
                errors = _errors(candidate, Counter(printed), unnamed)
                if errors is not None and (best is None or (errors, end - start) < best[:2]):
                    best = errors, end - start, start, printed
        if best is None:
            return None
        errors, count, start, printed = best
        return Match(candidate, self.pieces[start : start + count], errors, ratio(candidate.glyphs, printed))


def _is_level(piece: Piece, display: Display) -> bool:
    is_in_column = piece.line.column in (display.line.column, 0)
    return is_in_column and abs(piece.line.baseline - display.line.baseline) < 1 and display.certain


def _errors(candidate: Candidate, printed: Counter[str], unnamed: set[str]) -> int | None:
    """How many differences had to be excused; None if one has no excuse, as when a later version mends a sign."""
    missing, extra = candidate.counts - printed, printed - candidate.counts
    lost = sum(missing.pop(glyph) for glyph in unnamed.intersection(missing))
    if missing or 2 * lost > len(candidate.glyphs):
        return None
    # A font without names gives some other character in place of each, or none.
    allowed = lost + 6 * len(UNFORESEEN.findall(candidate.tex))
    return lost + extra.total() if extra.total() <= allowed else None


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
    return (
        match.errors,
        not candidate.statement.is_numbered,
        -len(candidate.glyphs),
        -round(match.order),
        distance < 0,
        abs(distance),
    )
