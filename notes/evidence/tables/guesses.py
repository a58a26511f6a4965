"""All that is inferred about one table."""

from dataclasses import dataclass

from notes.evidence.tables import meaning
from notes.evidence.tables.meaning import ColumnKind, Role
from notes.evidence.tables.model import Table
from notes.passes.method.spread import Direction


@dataclass(frozen=True)
class ColumnGuess:
    """A direction `is_sure` if the paper states it, or if everybody reads that metric one way."""

    kind: ColumnKind
    direction: Direction | None
    is_sure: bool


@dataclass(frozen=True)
class Guesses:
    columns: tuple[ColumnGuess, ...]
    roles: tuple[Role, ...]


def guess(table: Table, about: str = "") -> Guesses:
    """`about` is the paper's title and abstract."""
    columns = []
    for place, column in enumerate(table.columns):
        direction = column.direction or meaning.usual_direction(column.name)
        kind = meaning.column_kind(column.name, [row.cells[place].text for row in table.rows])
        columns.append(ColumnGuess(kind, direction, is_sure=bool(direction)))
    roles = meaning.roles([row.method for row in table.rows], [row.section for row in table.rows], about)
    return Guesses(tuple(columns), tuple(roles))
