"""A table's numbers by rows and by columns, since papers set their methods either way."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from notes.evidence.audit.model import PrintedTable
from notes.evidence.tables.model import Cell
from notes.evidence.tables.numbers import read_cell, step


@dataclass(frozen=True, eq=False)
class Entry:
    """A cell that holds one number or several."""

    row: int
    column: int
    cell: Cell
    values: list[Decimal]
    unit: str

    @cached_property
    def step(self) -> Decimal:
        """One in the last printed digit."""
        return max(map(step, self.values))


@dataclass(frozen=True)
class Sheet:
    """Each line has its entries by their place, and `names` names the places."""

    names: list[str]
    lines: list[dict[int, Entry]]

    @cached_property
    def has_pairs(self) -> bool:
        return any(len(entry.values) > 1 for line in self.lines for entry in line.values())


def entries_of(printed: PrintedTable) -> list[Entry]:
    return [
        Entry(row, column, cell, [number.value for number in numbers], numbers[0].unit)
        for row, line in enumerate(printed.table.rows)
        for column, cell in enumerate(line.cells)
        if (numbers := read_cell(cell.text).numbers)
    ]


def sheets_of(printed: PrintedTable) -> tuple[Sheet, Sheet]:
    """The table as it stands, and with its rows and columns swapped."""
    table = printed.table
    upright = Sheet([column.name for column in table.columns], [{} for _ in table.rows])
    swapped = Sheet([row.method for row in table.rows], [{} for _ in table.columns])
    for entry in entries_of(printed):
        upright.lines[entry.row][entry.column] = swapped.lines[entry.column][entry.row] = entry
    return upright, swapped
