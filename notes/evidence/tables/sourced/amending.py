"""Corrects the page's reading of a table where the source knows what positions can only suggest.

The page keeps the say in what authors arrange by hand, such as a name on two rows or a label centred beside its group.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from notes.evidence.tables.latex import grid_of
from notes.evidence.tables.layout import bare_label, named_column
from notes.evidence.tables.model import LEVELS, Cell, Column, Row, Table
from notes.evidence.tables.numbers import read_cell
from notes.evidence.tables.pairs import parted
from notes.evidence.tables.sourced.confirming import Placed, holds
from notes.evidence.tables.sourced.terms import is_same_name, spelling, terms_of
from notes.evidence.tables.tabular import Entry


def amended(printed: Table, placed: Placed) -> Table:
    return Amender(printed, placed).table()


class Amender:
    """`rows` and `columns` give the source's position for each of the page's, or None if it has no single one."""

    def __init__(self, printed: Table, placed: Placed) -> None:
        self.printed, self.placed = printed, placed
        self.grid = grid_of(placed.tabular).rows
        self.entries = [(top, entry) for top, row in enumerate(placed.tabular.rows) for entry in row]
        self.rows = [_only(top for top, entry in self.owners(row.cells) if entry.height == 1) for row in printed.rows]
        self.columns = [self.column_of(cells) for cells in zip(*(row.cells for row in printed.rows), strict=True)]
        self.label_column = self.column_of(row.label for row in printed.rows)

    def table(self) -> Table:
        columns = tuple(map(self.column, self.printed.columns, self.columns))
        rows: list[Row] = []
        for top, pairs in groupby(zip(self.rows, self.printed.rows, strict=True), key=itemgetter(0)):
            lines = [row for _, row in pairs]
            # The page may have taken the lines of one row for several rows.
            is_known = len(lines) == 1 or None not in self.columns
            rows += [self.row(lines[0], top, columns)] if top is not None and is_known else lines
        return replace(self.printed, columns=columns, rows=tuple(rows))

    def owners(self, cells: Iterable[Cell]) -> list[tuple[int, Entry]]:
        return [(top, entry) for cell in cells if cell.box for top, entry in self.entries if holds(entry.cell, cell)]

    def column_of(self, cells: Iterable[Cell]) -> int | None:
        entries = [entry for _, entry in self.owners(cells)]
        narrowest = min((entry.width for entry in entries), default=1)
        return _only(entry.column for entry in entries if entry.width == narrowest)

    def column(self, column: Column, place: int | None) -> Column:
        first = self.rows[0]
        if place is None or first is None:
            return column
        # Headings of rows start in the names' column, and so do not count.
        header = [
            (top, entry)
            for top, entry in self.entries
            if top < first
            and entry.cell.text
            and not (entry.column <= (self.label_column or 0) < entry.column + entry.width)
        ]
        is_explicit = any(entry.width > 1 for _, entry in header) or len({top for top, _ in header}) == 1
        written = {term for _, entry in header for term in terms_of(entry.cell.text)}
        shown = {term for each in self.printed.columns for term in terms_of(each.name)}
        is_unnamed = column.name.startswith("Column ")
        if not is_explicit or not (is_unnamed or written.issuperset(terms_of(column.name))):
            return column
        # The page leaves out a row of sizes under the header, and rightly.
        levels = [
            entry.cell.text
            for _, entry in header
            if entry.column <= place < entry.column + entry.width
            and (shown.issuperset(terms_of(entry.cell.text)) or not read_cell(entry.cell.text).numbers)
        ]
        named = named_column(LEVELS.join(text for text, _ in groupby(levels)).replace(f"{LEVELS}(", " ("))
        is_same = is_same_name(named.name, column.name) and named.name.count(LEVELS) >= column.name.count(LEVELS)
        return column if is_same or not named.name else Column(named.name, named.direction or column.direction)

    def row(self, row: Row, top: int, columns: tuple[Column, ...]) -> Row:
        cells = tuple(
            self.cell(cell, top, place, column.name)
            for cell, place, column in zip(row.cells, self.columns, columns, strict=True)
        )
        return self.in_group(self.named(replace(row, cells=cells), top), top)

    def at(self, top: int, place: int | None) -> Cell | None:
        return self.grid[top][place] if place is not None and place < len(self.grid[top]) else None

    def cell(self, printed: Cell, top: int, place: int | None, heading: str) -> Cell:
        written = self.at(top, place)
        if not written or not (written.box or written.joined) or not self.is_only_its_own(printed):
            return printed
        if written.joined:
            return written if place and self.starts_in_a_column(top, place) else printed
        is_same = spelling(written.text) == spelling(printed.text) and not read_cell(written.text).numbers
        if is_same or (read_cell(printed.text).numbers and holds(printed, written)):
            return printed
        return replace(written, text=parted(written.text, heading), underlined=written.underlined or printed.underlined)

    def starts_in_a_column(self, top: int, place: int) -> bool:
        start = max(at for at in range(place) if not self.grid[top][at].joined)
        return start in self.columns and bool(self.grid[top][start].box)

    def is_only_its_own(self, printed: Cell) -> bool:
        """False where the page has joined cells of the source, such as a value and the spread under it."""
        return sum(holds(printed, entry.cell) for _, entry in self.entries) < 2

    def named(self, row: Row, top: int) -> Row:
        written = self.at(top, self.label_column)
        if not written or not written.box or not self.is_only_its_own(row.label):
            return row
        method, label = bare_label(written.text), self.placed.as_printed(written)
        return row if is_same_name(method, row.method) else replace(row, method=method, label=label)

    def in_group(self, row: Row, top: int) -> Row:
        """Under the labels that span it, to the left of its name."""
        spanning = {entry.cell.text for _, entry in self.entries if entry.height != 1}
        cells = (self.at(top, place) for place in range(self.label_column or 0) if place not in self.columns)
        groups = [bare_label(cell.text) for cell in cells if cell and cell.text and cell.text in spanning]
        if all(spelling(group) in spelling(row.section) for group in groups):
            return row
        others = {spelling(bare_label(text)) for text in spanning}
        headings = [level for level in row.section.split(LEVELS) if level and spelling(level) not in others]
        return replace(row, section=LEVELS.join([*headings, *groups]))


def _only(places: Iterable[int]) -> int | None:
    found = set(places)
    return found.pop() if len(found) == 1 else None
