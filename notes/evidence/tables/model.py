"""A table as it was laid out (`Grid`), and as it is understood (`Table`)."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from notes.passes.method.spread import Direction
from readings.pdf.model import Box

MAX_ROWS = 500
MAX_COLUMNS = 100
MAX_CELL = 1000
MAX_CHARACTERS = 2_000_000
LEVELS = " / "


class TableError(ValueError):
    """Its message is for the reader."""


@dataclass(frozen=True)
class Cell:
    """Plain text. A cell that spans columns stands in the first of them; the others are `joined` to it.

    One that was read from a PDF has its `box` on the page as that is displayed.
    """

    text: str = ""
    joined: bool = False
    bold: bool = False
    underlined: bool = False
    box: Box | None = field(default=None, compare=False)
    # How many full rules stand above it.
    block: int = field(default=0, compare=False)


@dataclass
class Grid:
    """`rule_after` counts the rows above the first full rule; `has_spans` is false where merged cells look empty."""

    rows: list[list[Cell]]
    rule_after: int | None = None
    has_spans: bool = False
    caption: str = ""
    semicolons: bool = False
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Column:
    name: str
    direction: Direction | None = None


@dataclass(frozen=True)
class Row:
    """`section` is the heading inside the table that the row stands under, or the label that spans it."""

    method: str
    cells: tuple[Cell, ...]
    section: str = ""
    # Rows between the same two rules have the same number.
    block: int = 0
    # The cell that names the row, as it was set: with its citation, its note marks and its type.
    label: Cell = Cell()


@dataclass(frozen=True)
class Table:
    method_heading: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    caption: str = ""
    warnings: tuple[str, ...] = ()


def in_blocks(rows: list[list[Cell]], rules: Collection[int]) -> list[list[Cell]]:
    """`rules` are the positions of the rows that have a rule above them."""
    blocks = (sum(rule <= place for rule in rules) for place in range(len(rows)))
    return [[replace(cell, block=block) for cell in row] for row, block in zip(rows, blocks, strict=True)]


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise TableError(f"A results table can have at most {MAX_ROWS} rows. Keep those that the main claims rest on.")
    if columns > MAX_COLUMNS:
        raise TableError(f"A results table can have at most {MAX_COLUMNS} columns. Keep the ones that you will weigh.")


def check_source(rows: list[list[str]]) -> None:
    """Refuses early, with room to spare for the headers, headings and spacer columns that do not count."""
    check_size(len(rows) // 2, max(map(len, rows), default=0) // 2)
    for number, row in enumerate(rows, 1):
        if any(len(cell) > MAX_CELL for cell in row):
            raise TableError(f"Row {number} has a cell of more than {MAX_CELL:,} characters, which is the limit.")
