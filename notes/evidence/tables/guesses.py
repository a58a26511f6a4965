"""All that is inferred about one table."""

from dataclasses import dataclass

from notes.evidence.tables.directions import Leaning, directions
from notes.evidence.tables.groups import groups
from notes.evidence.tables.meaning import ColumnKind, Role, column_kind
from notes.evidence.tables.model import Table
from notes.evidence.tables.roles import roles
from notes.evidence.tables.swapping import has_methods_across
from notes.evidence.tables.terms import Terms
from notes.passes.method.spread import Direction


@dataclass(frozen=True)
class ColumnGuess:
    """A direction `is_sure` if the paper states it, or if everybody reads that metric one way."""

    kind: ColumnKind
    direction: Direction | None
    is_sure: bool


@dataclass(frozen=True)
class Guesses:
    """`groups` names each row's contest, if there are several. With `methods_across`, the rows are not methods."""

    columns: tuple[ColumnGuess, ...]
    roles: tuple[Role, ...]
    groups: tuple[str, ...] = ()
    methods_across: bool = False

    @property
    def kinds(self) -> list[ColumnKind]:
        return [column.kind for column in self.columns]


def guess(table: Table, about: str = "") -> Guesses:
    """`about` is from `terms.about_paper`."""
    terms = Terms(about)
    kinds = [
        column_kind(column.name, [row.cells[place].text for row in table.rows])
        for place, column in enumerate(table.columns)
    ]
    across = has_methods_across(table, kinds, terms)
    leanings = directions(table, [place for place, kind in enumerate(kinds) if kind is ColumnKind.METRIC])
    columns = []
    for place, (column, kind) in enumerate(zip(table.columns, kinds, strict=True)):
        leaning = leanings.get(place, Leaning(column.direction, is_sure=bool(column.direction)))
        columns.append(ColumnGuess(kind, leaning.direction, leaning.is_sure and not across))
    found = roles(table, terms)
    details = [place for place, kind in enumerate(kinds) if kind is ColumnKind.DETAIL]
    return Guesses(tuple(columns), tuple(found), groups(table, found, details), across)
