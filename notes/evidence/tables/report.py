"""What `threepass inspect table` prints."""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from notes.evidence.tables.model import MAX_CHARACTERS, Cell, Table
from notes.evidence.tables.numbers import Number, State, read_cell
from notes.evidence.tables.read import read_table_file


def inspect(path: Path) -> dict[str, Any]:
    """Raises `TableError`, a `ValueError`."""
    with Path(path).open("rb") as file:
        table = read_table_file(file.read(4 * MAX_CHARACTERS + 1))
    return {
        "columns": [
            {"name": each.name, "direction": each.direction and each.direction.value} for each in table.columns
        ],
        "rows": [{"method": row.method, "cells": [cell_json(cell) for cell in row.cells]} for row in table.rows],
        "warnings": [*table.warnings, *_unread(table)],
    }


def _unread(table: Table) -> Iterator[str]:
    """In a column of numbers. The grid marks such cells by itself."""
    for column, cells in zip(table.columns, zip(*(row.cells for row in table.rows), strict=True), strict=True):
        unread = [cell.text for cell in cells if read_cell(cell.text).state is State.TEXT]
        if unread and len(unread) * 2 < len(cells):
            yield f"In the column “{column.name}”, this was not read as a number: {', '.join(unread)}"


def cell_json(cell: Cell) -> dict[str, Any]:
    content = read_cell(cell.text)
    numbers = [_number_json(number) for number in content.numbers]
    if content.state is State.NUMBER:
        return numbers[0]
    nothing = {"value": None, "spread": None}
    if content.state is State.SEVERAL:
        return nothing | {"text": cell.text, "candidates": numbers}
    return nothing if content.state is State.EMPTY else nothing | {"text": cell.text}


def _number_json(number: Number) -> dict[str, Any]:
    found: dict[str, Any] = {"value": _json(number.value), "spread": _json(number.spread)}
    if number.interval:
        found |= {"interval": list(map(_json, number.interval)), "half_width": _json(number.half_width)}
    return found


def _json(number: Decimal | None) -> float | int | None:
    if number is None:
        return None
    return int(number) if number == int(number) and abs(number) < 2**53 else float(number)
