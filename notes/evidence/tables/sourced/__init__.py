"""A printed table as its LaTeX source gives it. This runs in the child process.

The source knows where each cell begins and ends, but it may be of another version, and TeX is never run. So it is
used only if the page shows the same numbers in the same rows and columns.

terms -> claiming -> confirming, and then amending the page's reading or, where that is miscut, rereading.
"""

import re
from collections import Counter
from itertools import islice

from notes.evidence.tables.model import Cell, Table, TableError
from notes.evidence.tables.numbers import read_cell
from notes.evidence.tables.sourced.amending import amended
from notes.evidence.tables.sourced.confirming import Placed, confirmed, holds
from notes.evidence.tables.sourced.rereading import is_miscut, reread
from notes.evidence.tables.sourced.terms import terms_of, terms_printed
from notes.evidence.tables.tabular import BEGIN, Tabular, read_tabular
from readings.latex.macros import EndlessMacro
from readings.latex.source import Source
from readings.pdf.typeset import Typeset

MAX_TABULARS = 2000
MAX_CHARACTERS = 1_000_000  # in all of them
MAX_TERMS = 4000  # Comparing takes quadratic time.
MAX_TRIES = 3
MIN_SHARED = 0.6  # of the source's terms
MIN_COVERED = 0.3  # of the page's, which include citations and notes


class SourceTables:
    def __init__(self, source: Source) -> None:
        self._written = [
            (tabular, Counter(term for row in tabular.rows for entry in row for term in terms_of(entry.cell.text)))
            for tabular in _tabulars(source)
        ]

    def table_for(self, typeset: Typeset, printed: Table | None) -> Table | None:
        """The table that is set here, if the source has it. `printed` is what was read from the page alone."""
        shown = Counter(term.text for term in terms_printed(typeset.pieces))
        if not 0 < shown.total() <= MAX_TERMS:
            return None
        alike = [each for each in self._written if (each[1] & shown).total() > MIN_SHARED * each[1].total()]
        alike.sort(key=lambda each: (each[1] - shown).total() + (shown - each[1]).total())
        for tabular, terms in alike[:MAX_TRIES]:
            placed = confirmed(tabular, typeset) if terms.total() > MIN_COVERED * shown.total() else None
            if placed and not (printed and _leaves_out(placed, printed, typeset)):
                return _best_of(placed, printed)
        return None


def _tabulars(source: Source) -> list[Tabular]:
    """Inner ones too, since a tabular may only serve to set two tables side by side."""
    tabulars, room = [], MAX_CHARACTERS
    for begin in islice(BEGIN.finditer(source.body), MAX_TABULARS):
        text = source.body[begin.start() : begin.start() + room]
        text = text[: _length(text)]
        room -= len(text)
        try:
            text = source.macros.expand(text)
            tabulars.append(read_tabular(text, BEGIN.match(text)))
        except (TableError, EndlessMacro):
            continue
    return [tabular for tabular in tabulars if len(tabular.rows) > 1]


def _length(text: str) -> int:
    """Of the environment that the text starts with."""
    depth = 0
    for mark in re.finditer(r"\\(begin|end)\{[^{}]*\}", text):
        depth += 1 if mark[1] == "begin" else -1
        if not depth:
            return mark.end()
    return len(text)


def _leaves_out(placed: Placed, printed: Table, typeset: Typeset) -> bool:
    """Whether the page has a further row, or a second table under the same caption."""
    numbers = [cell for row in printed.rows for cell in row.cells if read_cell(cell.text).numbers]
    return any(holds(cell, Cell(box=typeset.box(piece.rect))) for piece in placed.unclaimed for cell in numbers)


def _best_of(placed: Placed, printed: Table | None) -> Table | None:
    written = reread(placed, printed)
    if not printed or (written and is_miscut(printed, written)):
        return written
    return amended(printed, placed)
