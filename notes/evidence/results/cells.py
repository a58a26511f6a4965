"""Cells as things to point at. A cell's key outlasts renaming and moving its row or column."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from notes.evidence.results.grid import Column, Row
from notes.evidence.results.models import ResultsTable
from notes.passes.method.spread import Score


@dataclass(frozen=True)
class ScoredCell:
    table: ResultsTable
    row: Row
    column: Column
    score: Score

    @property
    def key(self) -> str:
        return f"{self.table.pk}.{self.row.id}.{self.column.id}"

    @property
    def method(self) -> str:
        return self.table.grid.labels[self.row.id]

    @property
    def label(self) -> str:
        return f"{self.method}, {self.column.title}"

    def get_absolute_url(self) -> str:
        return f"{self.table.get_absolute_url()}#cell={self.row.id}.{self.column.id}"


def scored_cells(tables: Iterable[ResultsTable]) -> Iterator[ScoredCell]:
    """Every cell of a metric that holds a number."""
    for table in tables:
        for row in table.grid.rows:
            for column in table.grid.metrics:
                if score := table.grid.score(row, column):
                    yield ScoredCell(table, row, column, score)


def find_cell(tables: Iterable[ResultsTable], key: str) -> ScoredCell | None:
    """None once the cell is gone or holds no number."""
    return next(
        (cell for cell in scored_cells(t for t in tables if key.startswith(str(t.pk))) if cell.key == key), None
    )
