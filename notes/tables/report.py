"""What `threepass inspect table` prints."""

from decimal import Decimal
from pathlib import Path
from typing import Any

from notes.tables.model import MAX_CHARACTERS, Cell
from notes.tables.numbers import State, read_cell
from notes.tables.read import read_table_file


def inspect(path: Path) -> dict[str, Any]:
    """Raises `TableError`, a `ValueError`."""
    with Path(path).open("rb") as file:
        table = read_table_file(file.read(4 * MAX_CHARACTERS + 1))
    return {
        "columns": [
            {"name": each.name, "direction": each.direction and each.direction.value} for each in table.columns
        ],
        "rows": [{"method": row.method, "cells": [_cell(cell) for cell in row.cells]} for row in table.rows],
        "warnings": list(table.warnings),
    }


def _cell(cell: Cell) -> dict[str, Any]:
    reading = read_cell(cell.text)
    numbers = [{"value": _json(number.value), "spread": _json(number.spread)} for number in reading.numbers]
    if reading.state is State.NUMBER:
        return numbers[0]
    nothing = {"value": None, "spread": None}
    if reading.state is State.SEVERAL:
        return nothing | {"text": cell.text, "candidates": numbers}
    return nothing if reading.state is State.EMPTY else nothing | {"text": cell.text}


def _json(number: Decimal | None) -> float | int | None:
    if number is None:
        return None
    return int(number) if number == int(number) and abs(number) < 2**53 else float(number)
