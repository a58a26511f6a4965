"""What a grid measures. A column of `86.7/85.9` holds two metrics, which are weighed apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from notes.evidence.results.grid import Column, Grid, Row, score_of
from notes.evidence.tables.meaning import ColumnKind, Role, column_kind
from notes.evidence.tables.model import MAX_CELL
from notes.evidence.tables.numbers import Number
from notes.evidence.tables.parts import named_parts, part_names
from notes.evidence.tables.units import on_one_scale
from notes.passes.method.spread import Direction, Score


@dataclass(frozen=True)
class Entry:
    row: Row
    label: str
    score: Score
    unit: str

    def __str__(self) -> str:
        if self.unit in ("$", "€", "£"):
            return f"{self.unit}{self.score}"
        return f"{self.score} {self.unit}" if self.unit[:1].isalpha() else f"{self.score}{self.unit}"


@dataclass(frozen=True)
class Metric:
    column: Column
    title: str
    better: Direction | None
    # Which of each cell's numbers it is, in a column that holds several metrics.
    part: int | None = None

    @property
    def key(self) -> str:
        return f"{self.column.id}.{self.part}" if self.part else self.column.id

    @property
    def heading(self) -> str:
        if self.part is None:
            return self.column.heading
        return f"{self.title} {self.better.arrow}" if self.better else self.title

    def number(self, row: Row) -> Number | None:
        cell = row.cell(self.column)
        if self.part is None:
            return cell.number
        return cell.content.numbers[self.part] if len(cell.content.numbers) > 1 else None

    def is_unread(self, row: Row) -> bool:
        cell = row.cell(self.column)
        return self.number(row) is None and (cell.is_unread or cell.number is not None)


def metrics_of(grid: Grid) -> list[Metric]:
    rows = counted(grid, grid.rows)
    filled = (column for column in grid.metrics if any(row.cell(column).text for row in rows))
    return [metric for each in filled for metric in _parts(grid, each) or [Metric(each, each.title, each.better)]]


def counted(grid: Grid, rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if grid.role_of(row) is not Role.ASIDE]


def entries(grid: Grid, metric: Metric, rows: Sequence[Row]) -> list[Entry] | None:
    """The scores of those rows that count, in one unit. None if their units do not compare."""
    scored = [(row, number) for row in counted(grid, rows) if (number := metric.number(row))]
    numbers = on_one_scale(*(number for _, number in scored), assumed=metric.column.unit) if scored else ()
    if numbers is None:
        return None
    return [
        Entry(row, grid.labels[row.id], score_of(number, row.cell(metric.column), metric.column), number.unit)
        for (row, _), number in zip(scored, numbers, strict=True)
    ]


def _parts(grid: Grid, column: Column) -> list[Metric]:
    """None unless it is plain what each number is: a bracket may hold a rank or a time, and "Acc/Time" a cost."""
    cells = [cell for row in grid.rows if len((cell := row.cell(column)).content.numbers) > 1]
    counts = {len(cell.content.numbers) for cell in cells}
    if len(counts) != 1 or any(cell.pick is not None for cell in cells):
        return []
    if sum(row.cell(column).number is not None for row in counted(grid, grid.rows)) >= len(cells):
        return []
    [count] = counts
    if not named_parts(column.title, count) and not all("/" in cell.text for cell in cells):
        return []
    if any(column_kind(piece, ()) is ColumnKind.COST for piece in column.title.split("/")):
        return []
    names = part_names(column.title, count)
    directions = [Column(name=name[:MAX_CELL]).better for name in names]
    if len(set(directions)) == 1:
        directions = [column.better] * count
    elif None in directions:
        return []
    return [Metric(column, *named, part) for part, named in enumerate(zip(names, directions, strict=True))]
