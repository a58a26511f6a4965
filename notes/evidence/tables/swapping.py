"""Tables that have their methods across the top."""

from collections.abc import Sequence
from dataclasses import replace

from notes.evidence.tables.layout import named_column
from notes.evidence.tables.meaning import ColumnKind, names_a_metric, usual_direction
from notes.evidence.tables.model import LEVELS, Cell, Row, Table, check_size
from notes.evidence.tables.roles import OURS, is_cited
from notes.evidence.tables.terms import Terms

SWAPPED = "The methods seem to stand across the top, so rows and columns were swapped."


def has_methods_across(table: Table, kinds: Sequence[ColumnKind], terms: Terms) -> bool:
    """The paper's own name heads a column and no row, or the rows are metrics and the columns are not."""
    columns = [column for column, kind in zip(table.columns, kinds, strict=True) if kind is not ColumnKind.DETAIL]
    heads, labels = [column.name for column in columns], _labels(table, kinds)
    if len(heads) < 2 or any(column.direction or usual_direction(column.name) for column in columns):
        return False
    if _theirs(labels, terms) or any(map(is_cited, table.rows)):
        return False
    return 0 < len(_theirs(heads, terms)) < len(heads) or sum(map(names_a_metric, labels)) * 2 > len(labels)


def swapped(table: Table, kinds: Sequence[ColumnKind]) -> Table:
    """Columns of details go into the new columns' names. Raises `TableError`."""
    places = [place for place, kind in enumerate(kinds) if kind is not ColumnKind.DETAIL]
    check_size(len(places), len(table.rows))
    rows = tuple(
        Row(name, tuple(replace(row.cells[place], joined=False) for row in table.rows), label=Cell(name))
        for place in places
        for name in [table.columns[place].name]
    )
    return replace(table, method_heading="Method", columns=tuple(map(named_column, _labels(table, kinds))), rows=rows)


def _labels(table: Table, kinds: Sequence[ColumnKind]) -> list[str]:
    details = [place for place, kind in enumerate(kinds) if kind is ColumnKind.DETAIL]
    methods = [row.method for row in table.rows]
    parts = (
        [row.section * (methods.count(row.method) > 1), row.method, *(row.cells[at].text for at in details)]
        for row in table.rows
    )
    return [LEVELS.join(part for part in each if part.strip("-–—")) for each in parts]


def _theirs(names: list[str], terms: Terms) -> list[int]:
    return [place for place, name in enumerate(names) if OURS.search(name)] or terms.naming(names)
