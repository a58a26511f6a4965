"""What the audit is given, and what it gives. Pages and boxes are as in `readings.pdf`."""

from dataclasses import dataclass
from enum import StrEnum

from notes.evidence.tables.guesses import Guesses
from notes.evidence.tables.model import Table
from readings.pdf.model import Box, Sentence


class Rule(StrEnum):
    BOLD_NOT_BEST = "bold-not-best"
    TEXT_DIFFERS = "text-differs"
    GAIN_DIFFERS = "gain-differs"
    AVERAGE_DIFFERS = "average-differs"
    BASELINE_DIFFERS = "baseline-differs"
    STRONGER_BASELINE = "stronger-baseline"


@dataclass(frozen=True)
class NamedCell:
    row: str
    column: str
    text: str
    bold: bool = False


@dataclass(frozen=True)
class Spot:
    """One place in the paper. `name` is "Abstract", "Section 6.1" or "Table 2".

    In the text, `words` is the sentence. In a table, it names the cell and its number, and `table` is its label.
    `marks` are the boxes of the numbers that matter. They are `cells` of a table, or `spans` of the sentence, each from
    a start to an end. A place in another paper has the `url` that opens it.
    """

    name: str
    words: str
    page: int
    boxes: tuple[Box, ...] = ()
    marks: tuple[Box, ...] = ()
    table: str = ""
    url: str = ""
    cells: tuple[NamedCell, ...] = ()
    spans: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class PrintedTable:
    """`label` is "2" for Table 2."""

    label: str
    page: int
    box: Box
    table: Table
    guesses: Guesses
    turn: int = 0
    from_source: bool = False

    @property
    def name(self) -> str:
        return f"Table {self.label}"

    def spot(self, row: int, *columns: int) -> Spot:
        """Of these cells of one row, by their positions."""
        return self._spot(self.row_name(row), {(row, at): self.table.columns[at].name for at in columns})

    def column_spot(self, column: int, *rows: int) -> Spot:
        """Of these cells of one column."""
        return self._spot(self.table.columns[column].name, {(at, column): self.row_name(at) for at in rows})

    def _spot(self, line: str, names: dict[tuple[int, int], str]) -> Spot:
        cells = {(row, column): self.table.rows[row].cells[column] for row, column in names}
        words = ", ".join([line, *(f"{names[at]}: {cell.text}" for at, cell in cells.items())])
        named = tuple(
            NamedCell(self.row_name(row), self.table.columns[column].name, cell.text, cell.bold)
            for (row, column), cell in cells.items()
        )
        marks = tuple(cell.box for cell in cells.values() if cell.box)
        return Spot(self.name, words, self.page, (self.box,), marks, self.label, cells=named)

    def row_name(self, row: int) -> str:
        """With its heading, if another row has the same name."""
        rows = self.table.rows
        method, section = rows[row].method or f"Row {row + 1}", rows[row].section
        is_shared = any(other.method == method and other.section != section for other in rows)
        return f"{method} ({section})" if is_shared and section else method


@dataclass(frozen=True)
class Paper:
    title: str
    abstract: str
    tables: tuple[PrintedTable, ...]
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Finding:
    """Two places that seem to disagree. `message` is a question, and `arithmetic` the sum behind it.

    `key` is made of the rule, the table and the numbers, so it stays the same when the paper is read again.
    """

    rule: Rule
    key: str
    table: str
    page: int
    message: str
    arithmetic: str
    spots: tuple[Spot, ...]


@dataclass(frozen=True)
class Match:
    """A number in the text, and the cell that it agrees with."""

    text: Spot
    cell: Spot
    row: int
    column: int


@dataclass(frozen=True)
class Unchecked:
    """What could not be checked and why, as a sentence. `table` is a label, or empty if it is about the whole paper."""

    table: str
    sentence: str


def failure(what: str, error: Exception, table: str = "") -> Unchecked:
    return Unchecked(table, f"{what} could not be checked, because of a fault in threepass ({type(error).__name__}).")


def without_source(reason: str) -> Unchecked:
    return Unchecked("", f"The tables were read from the PDF alone, without the LaTeX source. {reason}")


@dataclass(frozen=True)
class Quote:
    """What the paper says on one question of the checklist. `tables` are those that it is surely about.

    One that is `confined` to them, as a caption is, says nothing about the others.
    """

    question: str
    topic: str
    spot: Spot
    tables: tuple[str, ...] = ()
    confined: bool = False


@dataclass(frozen=True)
class Audit:
    tables: tuple[PrintedTable, ...] = ()
    findings: tuple[Finding, ...] = ()
    matches: tuple[Match, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    quotes: tuple[Quote, ...] = ()


Result = Finding | Match | Unchecked | Quote
