"""The source's own reading of a table, for when the page's has lost numbers or cut its cells wrongly."""

import re
from dataclasses import replace

from notes.evidence.tables.latex import grid_of
from notes.evidence.tables.layout import METHOD_HEADING, bare_label, understand
from notes.evidence.tables.model import LEVELS, Row, Table, TableError
from notes.evidence.tables.numbers import State, read_cell
from notes.evidence.tables.sourced.confirming import Placed, holds
from notes.evidence.tables.sourced.terms import is_same_name


def reread(placed: Placed, printed: Table | None) -> Table | None:
    try:
        table = _grouped(understand(grid_of(placed.tabular)))
    except TableError:
        return None
    rows = tuple(_named(row, placed, printed.rows if printed else ()) for row in table.rows)
    left_out = " ".join(piece.text for piece in placed.unclaimed)
    return replace(table, rows=rows, warnings=(f"This is not in the grid: “{left_out}”.",) if left_out else ())


def is_miscut(printed: Table, written: Table) -> bool:
    shown = [cell for row in printed.rows for cell in row.cells if cell.box]
    labels = [row.label for row in printed.rows]
    cells = [cell for row in written.rows for cell in row.cells if cell.box and re.search(r"\d", cell.text)]
    numbers = [cell for cell in cells if read_cell(cell.text).numbers]
    measured = [cell for cell in numbers if re.search(r"\d\.\d", cell.text)]
    sections = " ".join(row.section for row in printed.rows)
    is_lost = any(
        cell.text not in sections and not any(holds(each, cell) for each in [*shown, *labels]) for cell in measured
    )
    is_split = any(len({each.box for each in shown if holds(cell, each)}) > 1 for cell in cells)
    is_fused = any(
        len({cell.box for cell in numbers if holds(each, cell)}) > 1
        for each in shown
        if read_cell(each.text).state is not State.NUMBER
    )
    return is_lost or is_split or is_fused


def _named(row: Row, placed: Placed, printed: tuple[Row, ...]) -> Row:
    same = next(
        (each for each in printed if holds(row.label, each.label) and is_same_name(row.method, each.method)), None
    )
    return (
        replace(row, method=same.method, label=same.label) if same else replace(row, label=placed.as_printed(row.label))
    )


def _grouped(table: Table) -> Table:
    """A first column that has few names for many rows holds their groups, if the next one has a name for each."""
    if len(table.columns) < 2:
        return table
    names = [row.cells[0] for row in table.rows]
    is_wordy = sum(read_cell(name.text).state is State.TEXT for name in names) > 0.7 * len(names)
    is_grouping = len({row.label.text for row in table.rows}) <= 0.67 * len(names)
    is_titled = table.method_heading != "Method" and METHOD_HEADING.fullmatch(table.method_heading)
    if not (is_wordy and is_grouping) or is_titled:
        return table
    rows = tuple(
        replace(
            row,
            method=bare_label(name.text),
            label=name,
            cells=row.cells[1:],
            section=LEVELS.join(filter(None, [row.section, row.method])),
        )
        for row, name in zip(table.rows, names, strict=True)
    )
    return replace(table, method_heading=table.columns[0].name, columns=table.columns[1:], rows=rows)
