"""What the grid's editor is told: the document that it patches, and how the server reads it."""

from typing import Any

from notes.evidence.results.edits import keyed
from notes.evidence.results.grid import Column, Grid, Row
from notes.evidence.results.metrics import metrics_of
from notes.evidence.results.models import ResultsTable
from notes.evidence.tables.meaning import ColumnKind, likely_direction
from notes.evidence.tables.numbers import State
from notes.passes.method.spread import show


def editor_state(table: ResultsTable) -> dict[str, Any]:
    grid = table.grid
    numeric = [column for column in grid.columns if column.kind is not ColumnKind.DETAIL]
    parted = {metric.column.id for metric in metrics_of(grid) if metric.part is not None}
    return {
        "version": table.version,
        "document": keyed(grid) | {"title": table.title},
        "labels": grid.labels,
        "columns": {column.id: _column(column) for column in grid.columns},
        "cells": {
            f"{row.id}.{column.id}": note
            for row in grid.rows
            for column in numeric
            if (note := _cell(grid, row, column, is_parted=column.id in parted))
        },
    }


def _column(column: Column) -> dict[str, str]:
    """What follows from its name, unless the reader says otherwise."""
    metric, dataset = column.measure
    unit = column.cost[1] if column.kind is ColumnKind.COST else column.unit
    guess = "" if column.better else likely_direction(column.metric or column.title) or ""
    return {"better": column.better or "", "guess": guess, "metric": metric, "dataset": dataset, "unit": unit}


def _cell(grid: Grid, row: Row, column: Column, *, is_parted: bool) -> dict[str, Any] | None:
    """Nothing for a cell that is empty, or that means just what it says."""
    cell = row.cell(column)
    if not cell.text:
        return None
    score = grid.score(row, column)
    note: dict[str, Any] = {"state": cell.content.state, "unread": cell.is_unread, "read": str(score or "")}
    if score and (score.spread is not None or (cell.number and cell.number.interval)):
        note["spread"] = True
    if cell.content.state is State.SEVERAL:
        return note | {"parts": cell.content.parts, "parted": is_parted, "unread": cell.is_unread and not is_parted}
    return None if score and cell.text == show(score.value) else note
