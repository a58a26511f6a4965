"""A printed table's numbers, by method and by measure."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import zip_longest

from notes.evidence.audit.model import PrintedTable, Spot
from notes.evidence.audit.prose.axes import Axis
from notes.evidence.audit.prose.terms import (
    METRICS,
    QUALITIES,
    WITHOUT,
    Scope,
    cost_in,
    name_terms,
    read_words,
    terms_of,
)
from notes.evidence.tables import roles
from notes.evidence.tables.meaning import ColumnKind, Role
from notes.evidence.tables.model import LEVELS
from notes.evidence.tables.numbers import read_cell

_OF_QUALITY = ("dB", "mm", "cm")  # which a table's readers know, so that it often leaves them out
_TWO_RESULTS = re.compile(r"\d\.\d[^\skM]* +\d+\.\d")
_OF_A_GAIN = re.compile(
    r"^[-+−][\d.]|\d ?[×x]$|[Δ∆]|gain|impro?v|speed-?up|diff\b|rel\.|reduction|drop\b|ratio\b", re.I
)
_TAKEN_AWAY = re.compile(r"^[-−–] ?(?=[A-Za-z])")


@dataclass(frozen=True, eq=False)
class Entry:
    """One number of a cell."""

    sheet: "Sheet"
    row: int
    column: int
    part: int
    value: Decimal
    unit: str

    @property
    def cell(self) -> tuple[str, int, int]:
        return self.sheet.label, self.row, self.column

    @property
    def shown(self) -> str:
        """As it is printed, without its spread."""
        cell = self.sheet.printed.table.rows[self.row].cells[self.column]
        return re.split(r" ?[±(]", read_cell(cell.text).parts[self.part])[0]

    @property
    def may_be_a_gain(self) -> bool:
        """It is printed with a sign or beside another number, or its row or column is one of gains."""
        table = self.sheet.printed.table
        row = table.rows[self.row]
        texts = row.cells[self.column].text, row.method, table.columns[self.column].name
        return self.part > 0 or any(map(_OF_A_GAIN.search, texts))

    def is_in(self, unit: str) -> bool:
        """Whether a number of the text that has this unit can be set beside it."""
        named = self.sheet.terms.union(self.sheet.measure_name(self).lower().split())
        return unit in ("", "%", self.unit) or (not self.unit and (unit in _OF_QUALITY or unit.lower() in named))

    def spot(self) -> Spot:
        return self.sheet.printed.spot(self.row, self.column)


class Sheet:
    """Methods usually have the rows and measures the columns, but a table that `is_turned` has them the other way.

    `own` are the paper's own methods, and `about` are the terms of its title and abstract.
    """

    def __init__(self, printed: PrintedTable, own_names: Sequence[Scope], about: Scope) -> None:
        self.printed, self.label = printed, printed.label
        table = printed.table
        details = [at for at, each in enumerate(printed.guesses.columns) if each.kind is ColumnKind.DETAIL]
        self.at = {
            (row, column): [Entry(self, row, column, part, each.value, each.unit) for part, each in enumerate(numbers)]
            for row, line in enumerate(table.rows)
            for column, cell in enumerate(line.cells)
            if column not in details and (numbers := read_cell(cell.text).numbers)
        }
        names, headers = [row.method for row in table.rows], [column.name for column in table.columns]
        own_rows, own_columns = _called_ours(names, own_names), _called_ours(headers, own_names)
        self.is_turned = printed.guesses.methods_across or (not own_rows and 0 < len(own_columns) < len(headers))
        self.own = own_columns if self.is_turned else own_rows | _guessed_ours(printed, about)
        labels = [
            [_TAKEN_AWAY.sub("w/o ", name) for name in names],
            *([row.cells[at].text for row in table.rows] for at in details),
        ]
        # Where the first column only sorts the rows into kinds, the names are in a later one.
        labels.sort(key=lambda texts: -len({text for text in texts if text[:1].isalpha()}))
        by_row = [labels[0], [row.section for row in table.rows], *labels[1:]]
        by_column = list(zip_longest(*(reversed(name.split(LEVELS)) for name in headers), fillvalue=""))
        rows = {row for row, _ in self.at}, by_row
        columns = {column for _, column in self.at}, by_column
        methods, measures = (columns, rows) if self.is_turned else (rows, columns)
        self.methods = Axis.of(methods[0], methods[1], self.own)
        self.measures = Axis.of(*measures)
        self.caption = terms_of(read_words(f"{table.caption} {table.method_heading}"))
        self.terms = self.caption | self.methods.terms | self.measures.terms
        self._metrics = {measure: self._metrics_of(measure) for measure in self.measures.lines}

    def method(self, entry: Entry) -> int:
        return entry.column if self.is_turned else entry.row

    def measure(self, entry: Entry) -> int:
        return entry.row if self.is_turned else entry.column

    def group(self, entry: Entry) -> tuple[str, ...]:
        """Methods are compared within their group, such as those with one backbone."""
        groups = () if self.is_turned else self.printed.guesses.groups
        return (groups[entry.row],) if groups else self.methods.setting(self.method(entry))[:1]

    def is_ablated(self, method: int) -> bool:
        """Its name says only what was taken away."""
        return WITHOUT in self.methods.terms_at(method)

    def is_added(self, method: int) -> bool:
        """Its name says only what was added."""
        return self.methods.facets[0].names[method].startswith("+")

    @cached_property
    def may_lack_rows(self) -> bool:
        """Results were left out of the grid, or were read as a heading."""
        table = self.printed.table
        return any(_TWO_RESULTS.search(text) for text in (*table.warnings, *(row.section for row in table.rows)))

    def among(self, methods: Iterable[int], measures: Iterable[int]) -> list[Entry]:
        rows, columns = (measures, methods) if self.is_turned else (methods, measures)
        return [entry for row in sorted(rows) for column in sorted(columns) for entry in self.at.get((row, column), ())]

    def method_name(self, entry: Entry) -> str:
        return self._column_name(entry.column) if self.is_turned else self.printed.row_name(entry.row)

    def measure_name(self, entry: Entry) -> str:
        return self.printed.row_name(entry.row) if self.is_turned else self._column_name(entry.column)

    def metrics(self, measure: int) -> frozenset[str]:
        return self._metrics[measure]

    def _metrics_of(self, measure: int) -> frozenset[str]:
        """Those of its name, or else of the caption."""
        terms = self.measures.terms_at(measure)
        named = terms & METRICS | {cost for term in terms if len(term) > 1 and (cost := cost_in(term))}
        return named or self.caption & QUALITIES or self.caption & METRICS

    def _column_name(self, column: int) -> str:
        return self.printed.table.columns[column].name.replace(LEVELS, " ")


def _guessed_ours(printed: PrintedTable, about: Scope) -> frozenset[int]:
    """A guess counts if the row is set in bold or the abstract has its name."""
    return frozenset(
        at
        for at, (row, role) in enumerate(zip(printed.table.rows, printed.guesses.roles, strict=True))
        if role is Role.PROPOSED
        and (
            any(cell.bold for cell in row.cells)
            or roles.OURS.search(row.section)
            or about.intersection(name_terms(row.method)[:1])
        )
    )


def _called_ours(names: Sequence[str], own_names: Sequence[Scope]) -> frozenset[int]:
    return frozenset(
        at
        for at, name in enumerate(names)
        if roles.OURS.search(name) or any(own.issubset(name_terms(name)) for own in own_names)
    )
