"""A grid that takes the place of another keeps the ids of what is recognisably the same.

Reproductions and comments hold on to those ids. The reader's settings go along with them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from difflib import SequenceMatcher
from typing import TypeVar

from notes.evidence.results import edits
from notes.evidence.results.grid import Cell, Column, Grid, Row
from notes.evidence.tables.listing import listed
from notes.evidence.tables.meaning import ColumnKind, Role, column_kind
from notes.evidence.tables.model import MAX_CELL, TableError
from notes.evidence.tables.numbers import State

Part = TypeVar("Part", Row, Column)
COLUMN_SETTINGS = frozenset(Column.model_fields) - {"position", "name", "kind", "guessed_direction"}
LEAST_LIKENESS = 0.6


def in_place_of(old: Grid, new: Grid) -> Grid:
    """It stays confirmed only if it has no row that the reader was not asked about."""
    new = _split_as(old, new)
    rows, columns = _same_rows(old, new), _same_columns(old, new)
    kept_columns = [_column(column, columns.get(column.id), old) for column in new.columns]
    ids = {column.id: kept.id for column, kept in zip(new.columns, kept_columns, strict=True)}
    kept_rows = [_row(row, rows.get(row.id), ids, is_answered=old.confirmed) for row in new.rows]
    had_theirs, has_theirs = (any(row.role is Role.PROPOSED for row in each) for each in (old.rows, kept_rows))
    confirmed = old.confirmed and len(rows) == len(new.rows) and had_theirs == has_theirs
    if confirmed:
        for row in kept_rows:
            row.group = next(before.group for before in old.rows if before.id == row.id)
    return Grid(
        method_heading=new.method_heading,
        caption=new.caption or old.caption,
        columns=kept_columns,
        rows=kept_rows,
        confirmed=confirmed,
        within_groups=old.within_groups if confirmed else new.within_groups,
        warnings=[*new.warnings, *_lost(old, {*ids.values(), *(row.id for row in kept_rows)})],
    )


def likeness(old: Grid, new: Grid) -> int:
    """How many cells would be kept."""
    return len(_same_rows(old, new)) * len(_same_columns(old, new))


def _split_as(old: Grid, new: Grid) -> Grid:
    """Columns that the reader had split are split again."""
    known = {_key(column.name) for column in old.columns}
    for column in new.columns:
        if _key(column.name) not in known and any(row.cell(column).content.state is State.SEVERAL for row in new.rows):
            with suppress(TableError):
                parted = edits.split(new, column.id)
                if any(each.id == column.id and _key(each.name) in known for each in parted.columns):
                    new = parted
    return new


def _same_rows(old: Grid, new: Grid) -> dict[str, Row]:
    """The old row for the id of a new one."""
    numbers = {row.id: _numbers(row.cells.values()) for grid in (old, new) for row in grid.rows}
    details = {
        row.id: [row.cell(column).text for column in grid.columns if column.kind is ColumnKind.DETAIL]
        for grid in (old, new)
        for row in grid.rows
    }
    names = {row.id: _key(row.method) for row in (*old.rows, *new.rows)}
    settings = {row.id: (row.section, *details[row.id]) for row in (*old.rows, *new.rows)}
    return _paired(old.rows, new.rows, names, numbers, settings)


def _same_columns(old: Grid, new: Grid) -> dict[str, Column]:
    columns = [(grid, column) for grid in (old, new) for column in grid.columns]
    numbers = {column.id: _numbers(row.cell(column) for row in grid.rows) for grid, column in columns}
    names = {column.id: _key(column.name) for _, column in columns}
    return _paired(old.columns, new.columns, names, numbers, dict.fromkeys(names, ()))


def _paired(
    old: list[Part],
    new: list[Part],
    names: dict[str, str],
    numbers: dict[str, frozenset[str]],
    settings: dict[str, tuple[str, ...]],
) -> dict[str, Part]:
    """By name and numbers, then by name alone, and last by the numbers, since a name may have been misread."""
    pairs: dict[str, Part] = {}

    def unpaired() -> tuple[list[Part], list[Part]]:
        taken = {part.id for part in pairs.values()}
        return [part for part in old if part.id not in taken], [part for part in new if part.id not in pairs]

    keys: list[Callable[[str], Hashable]] = [
        lambda at: (names[at] or numbers[at]) and (names[at], numbers[at]),
        lambda at: names[at] and (names[at], settings[at]),
        lambda at: names[at],
    ]
    for key in keys:
        alike: dict[Hashable, tuple[list[Part], list[Part]]] = defaultdict(lambda: ([], []))
        for side, parts in enumerate(unpaired()):
            for part in parts:
                alike[key(part.id)][side].append(part)
        for shared, (before, after) in alike.items():
            if shared and len(before) == len(after):
                pairs |= {part.id: was for was, part in zip(before, after, strict=True)}

    def agrees(was: str, now: str) -> bool:
        fewer, more = sorted((numbers[was], numbers[now]), key=len)
        if not fewer or not fewer <= more:
            return False
        return len(fewer) > 1 or SequenceMatcher(None, names[was], names[now]).ratio() >= LEAST_LIKENESS

    before, after = unpaired()
    agreeing = [(was, part) for was in before for part in after if agrees(was.id, part.id)]
    uses = Counter(each.id for pair in agreeing for each in pair)
    return pairs | {part.id: was for was, part in agreeing if uses[was.id] == uses[part.id] == 1}


def _key(name: str) -> str:
    return "".join(character for character in name.casefold() if character.isalnum() or character in "+-−.")


def _numbers(cells: Iterable[Cell]) -> frozenset[str]:
    return frozenset(str(number.value) for cell in cells for number in cell.content.numbers)


def _column(column: Column, was: Column | None, old: Grid) -> Column:
    settings = was.model_dump(include=set(COLUMN_SETTINGS), exclude_defaults=True) | {"id": was.id} if was else {}
    if was and was.kind is not column_kind(was.name, [row.cell(was).text for row in old.rows]):
        settings["kind"] = was.kind
    if was and was.guessed_direction == "none" and not was.direction:
        settings |= {"direction": None, "guessed_direction": "none"}
    return Column(**column.model_dump() | settings)


def _row(row: Row, was: Row | None, column_ids: dict[str, str], *, is_answered: bool) -> Row:
    cells = {column_ids[key]: cell for key, cell in row.cells.items()}
    if not was:
        return row.model_copy(update={"cells": cells})
    for key, cell in cells.items():
        if before := was.cells.get(key):
            pick = before.pick if len(before.content.numbers) == len(cell.content.numbers) else None
            cells[key] = cell.model_copy(update={"pick": pick, "spread_kind": before.spread_kind, "runs": before.runs})
    return row.model_copy(update={"id": was.id, "cells": cells, "role": was.role if is_answered else row.role})


def _lost(old: Grid, kept: set[str]) -> list[str]:
    lost = [f"the row “{old.labels[row.id]}”" for row in old.rows if row.id not in kept and row.cells]
    lost += [f"the column “{column.title}”" for column in old.columns if column.id not in kept and column.name]
    if not lost:
        return []
    advice = "Reproductions and comments there have lost their cells. “Earlier states” brings the old grid back."
    return [f"Not found again: {listed(lost)}."[: MAX_CELL - len(advice) - 1] + f" {advice}"]
