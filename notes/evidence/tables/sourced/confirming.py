"""Holds a source's table against the page, and gives its cells their places and their type."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from notes.evidence.tables.model import Cell
from notes.evidence.tables.numbers import read_cell
from notes.evidence.tables.plain import RAISED, tidy
from notes.evidence.tables.sourced.claiming import CITES, TURNED, claim
from notes.evidence.tables.sourced.terms import SPACE_EMS, gap, is_raised, leaves_a_number, spelling, terms_of
from notes.evidence.tables.tabular import Entry, Tabular
from readings.pdf.geometry import Rect, union
from readings.pdf.model import Box
from readings.pdf.typeset import Piece, Typeset

NAMES_AUTHORS = re.compile(r"\\(?:[cC]ite(?:t|author|al[pt])|textcite|newcite)(?![a-z])")
FOOTNOTE = re.compile(r"\\(?:tnote|(?:table)?footnote)")


@dataclass(frozen=True)
class Placed:
    """`with_citations` has the printed words of the cells that cite, by their boxes."""

    tabular: Tabular
    with_citations: dict[Box | None, str]
    unclaimed: list[Piece]

    def as_printed(self, cell: Cell) -> Cell:
        return replace(cell, text=self.with_citations.get(cell.box, cell.text))


def holds(outer: Cell, inner: Cell) -> bool:
    """Whether the middle of one cell lies in another."""
    big, small = outer.box, inner.box
    if not big or not small:
        return False
    return big[1] <= (small[1] + small[3]) / 2 <= big[3] and big[0] <= (small[0] + small[2]) / 2 <= big[2]


def confirmed(tabular: Tabular, typeset: Typeset) -> Placed | None:
    """None unless every number is on the page, in its row and its column. Where words differ, the page's are taken."""
    rows = [[replace(entry) for entry in row] for row in tabular.rows]
    entries = [entry for row in rows for entry in row]
    claimed: dict[int | None, list[Piece]] = defaultdict(list)
    for piece, owner in zip(typeset.pieces, claim(entries, typeset.pieces), strict=True):
        claimed[owner].append(piece)
    shows_bold = any(piece.bold for piece in typeset.pieces)
    with_citations: dict[Box | None, str] = {}
    places: list[tuple[int, Entry, Rect]] = []
    for place, row in enumerate(number for number, cells in enumerate(rows) for _ in cells):
        entry, pieces = entries[place], claimed[place]
        if TURNED.search(entry.source) and (entry.height != 1 or not read_cell(entry.cell.text).numbers):
            continue
        words = _words(pieces, entry)
        if not _has_same_numbers(entry, words):
            return None
        entry.cell = replace(entry.cell, text=_text(entry, words))
        if pieces:
            rect = union(piece.rect for piece in pieces)
            entry.cell = _in_type(replace(entry.cell, box=typeset.box(rect)), pieces, shows_bold=shows_bold)
            if CITES.search(entry.source):
                with_citations[entry.cell.box] = words
            if entry.height == 1 and read_cell(entry.cell.text).numbers:
                places.append((row, entry, rect))
    if not _is_in_order(places):
        return None
    unclaimed = [piece for piece in claimed[None] if any(map(str.isdigit, piece.text))]
    return Placed(replace(tabular, rows=rows), with_citations, unclaimed)


def _words(pieces: Sequence[Piece], entry: Entry) -> str:
    text = pieces[0].text if pieces else ""
    for before, piece in pairwise(pieces):
        if is_raised(before, piece) and CITES.search(entry.source) and piece.text[0].isdigit():
            text += f" [{piece.text}]"
        elif is_raised(before, piece):
            text += "" if FOOTNOTE.search(entry.source) else piece.text.translate(RAISED)
        else:
            is_apart = piece.spaced or gap(before, piece) >= SPACE_EMS or leaves_a_number(before, piece)
            text += " " * is_apart + piece.text
    return tidy(text)


def _has_same_numbers(entry: Entry, words: str) -> bool:
    written, shown = (read_cell(text).numbers for text in (entry.cell.text, words))
    if not (written or shown) or terms_of(entry.cell.text) == terms_of(words):
        return True
    return [(each.value, each.spread) for each in written] == [(each.value, each.spread) for each in shown]


def _text(entry: Entry, words: str) -> str:
    """The source's, which has no citations and knows its formulas, unless the page says something else."""
    text = entry.cell.text
    if not words:
        return "" if re.fullmatch(r"\\[a-zA-Z]+", text) else text
    written, shown = spelling(text), spelling(words)
    if written and CITES.search(entry.source) and not NAMES_AUTHORS.search(entry.source):
        remaining = iter(shown)
        return tidy(re.sub(r"\([\s,;]*\)", "", text)) if all(char in remaining for char in written) else words
    is_garbled = read_cell(words).numbers and not read_cell(text).numbers
    return text if text and written == shown and not is_garbled else words


def _in_type(cell: Cell, pieces: Sequence[Piece], *, shows_bold: bool) -> Cell:
    """Some fonts do not tell that they are bold, and then the source is believed."""
    first = next((piece for piece in pieces if any(map(str.isalnum, piece.text))), pieces[0])
    return replace(cell, bold=first.bold) if shows_bold else cell


def _is_in_order(places: list[tuple[int, Entry, Rect]]) -> bool:
    """Whether the numbers of a row stand beside each other, and those of a column under each other."""
    rows, columns = defaultdict(list), defaultdict(list)
    for row, entry, rect in places:
        rows[row].append(rect)
        columns[entry.column, entry.column + entry.width].append(rect)
    bands = [union(rects) for rects in rows.values()]
    strips = sorted((span, union(rects)) for span, rects in columns.items())
    return all(upper.y1 < lower.middle for upper, lower in pairwise(bands)) and all(
        left.x1 < right.centre and left.centre < right.x0
        for ((_, end), left), ((start, _), right) in combinations(strips, 2)
        if end <= start
    )
