"""One table from several that are stacked, or set side by side, under one caption."""

from collections import Counter
from dataclasses import replace
from functools import reduce

from notes.evidence.tables.layout import bare_label
from notes.evidence.tables.model import LEVELS, Cell, Row, Table


def unfolded(table: Table) -> list[Table]:
    """A table whose heading of names comes again is several, side by side."""
    starts = [at for at, column in enumerate(table.columns) if column.name == table.method_heading]
    if not starts or starts[0] == 0 or starts[-1] == len(table.columns) - 1:
        return [table]
    tables = []
    for start, end in zip([-1, *starts], [*starts, len(table.columns)], strict=True):
        rows: list[Row] = []
        for row in table.rows:
            name = row.cells[start] if start >= 0 else row.label
            is_new = not rows or (rows[-1].section, rows[-1].label) != (row.section, name)
            if any(cell.text for cell in row.cells[start + 1 : end]) or (is_new and (name.text or start < 0)):
                method = bare_label(name.text) if start >= 0 else row.method
                rows.append(replace(row, method=method, label=name, cells=row.cells[start + 1 : end]))
        tables.append(replace(table, columns=table.columns[start + 1 : end], rows=tuple(rows)))
    return tables


def join(tables: list[Table]) -> Table:
    """Where they measure the same, each one's caption heads its rows."""
    names = Counter(name for table in tables for name in {column.name for column in table.columns})
    if len(tables) > 1 and max(names.values(), default=0) > 1:
        tables = [
            replace(table, rows=tuple(replace(row, section=_under(table.caption, row.section)) for row in table.rows))
            for table in tables
        ]
    return replace(reduce(_join, tables), caption="")


def _under(caption: str, section: str) -> str:
    return LEVELS.join(filter(None, [caption, section]))


def _join(first: Table, second: Table) -> Table:
    """Under the same columns the rows go on. New columns are added to the rows of the same name."""
    known = _keys([column.name for column in first.columns])
    wanted = _keys([column.name for column in second.columns])
    added = [(key, column) for key, column in zip(wanted, second.columns, strict=True) if key not in known]
    keys = known + [key for key, _ in added]
    rows = [replace(row, cells=row.cells + (Cell(),) * len(added)) for row in first.rows]
    is_beside = added and second.method_heading == first.method_heading
    places = {key: at for at, key in enumerate(_keys([_name(row) for row in rows]))} if is_beside else {}
    next_block = max((row.block for row in rows), default=-1) + 1
    for key, row in zip(_keys([_name(row) for row in second.rows]), second.rows, strict=True):
        own = dict(zip(wanted, row.cells, strict=True))
        cells = tuple(own.get(column, Cell()) for column in keys)
        pairs = list(zip(rows[places[key]].cells, cells, strict=True)) if key in places else []
        if pairs and all(not old.text or not new.text or old.text == new.text for old, new in pairs):
            rows[places[key]] = replace(rows[places[key]], cells=tuple(old if old.text else new for old, new in pairs))
        else:
            section = row.section or (second.method_heading if second.method_heading != first.method_heading else "")
            rows.append(replace(row, cells=cells, section=section, block=row.block + next_block))
    columns = first.columns + tuple(column for _, column in added)
    return replace(first, columns=columns, rows=tuple(rows))


def _name(row: Row) -> str:
    return f"{row.section}\n{row.method}"


def _keys(names: list[str]) -> list[tuple[str, int]]:
    """Each name, with how often it has come before."""
    seen: Counter[str] = Counter()
    keys = []
    for name in names:
        keys.append((name, seen[name]))
        seen[name] += 1
    return keys
