"""A guess at whether a table holds several contests, as when a method is tried on each of three base models."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, pairwise

from notes.evidence.tables.layout import CONDITION_MARK
from notes.evidence.tables.meaning import Role
from notes.evidence.tables.model import Row, Table


def groups(table: Table, roles: Sequence[Role], details: Sequence[int]) -> tuple[str, ...]:
    """Each row's contest by its name, or nothing. Every contest has a row of theirs and a baseline."""
    for keys in _divisions(table, roles, details):
        parts = defaultdict(list)
        for place, key in enumerate(keys):
            parts[key].append(place)
        held = [{roles[place] for place in part} - {Role.ASIDE} for part in parts.values()]
        if sum(map(bool, held)) > 1 and all({Role.PROPOSED, Role.BASELINE} <= each for each in held if each):
            names = _names([[table.rows[place] for place in part] for part in parts.values()], details)
            by_key = dict(zip(parts, names, strict=True))
            return tuple(by_key[key] for key in keys)
    return ()


def _divisions(table: Table, roles: Sequence[Role], details: Sequence[int]) -> Iterator[Sequence[Hashable]]:
    rows = table.rows
    yield [(row.section, row.block) for row in rows]
    yield [row.section for row in rows]
    theirs = Counter(row.method for row, role in zip(rows, roles, strict=True) if role is Role.PROPOSED)
    for place in details:
        settings = [row.cells[place].text for row in rows]
        # Their method was tried in each setting.
        tried = {(row.method, setting) for row, setting in zip(rows, settings, strict=True) if row.method in theirs}
        if len(tried) > len(theirs):
            yield settings
    yield [_opening(row) for row in rows]
    if len(theirs) < theirs.total():
        # Their rows close each run of rows.
        yield [0, *accumulate(int(above is Role.PROPOSED and role is not above) for above, role in pairwise(roles))]


def _opening(row: Row) -> str:
    """The base model of "Base (tuned)" and "Base + tuning"."""
    return re.split(r" ?[(+]| w/", row.method)[0]


def _names(parts: list[list[Row]], details: Sequence[int]) -> list[str]:
    """What the rows of each part share, and the other parts do not."""
    shared = [
        [
            _shared([row.section for row in rows]),
            _shared([_opening(row) for row in rows]),
            *(_shared([row.cells[place].text for row in rows]) for place in details),
        ]
        for rows in parts
    ]
    marks = [_shared(["".join(CONDITION_MARK.findall(row.label.text)) for row in rows]) for rows in parts]
    telling = [len(set(zip(values, marks, strict=True))) > 1 for values in zip(*shared, strict=True)]
    names = [
        next((value for value, tells in zip(values, telling, strict=True) if value and tells), rows[0].method)
        for values, rows in zip(shared, parts, strict=True)
    ]
    names = [name + mark * (names.count(name) > 1) for name, mark in zip(names, marks, strict=True)]
    alike = Counter(names)
    return [name if name and alike[name] == 1 else f"{name} (group {at})".strip() for at, name in enumerate(names, 1)]


def _shared(values: list[str]) -> str:
    return values[0] if len(set(values)) == 1 else ""
