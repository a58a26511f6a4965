"""What `threepass inspect tables` prints."""

from pathlib import Path
from typing import Any

from notes.evidence.audit import audit_paper
from notes.evidence.audit.model import Finding, PrintedTable
from notes.evidence.tables.model import LEVELS, Cell
from notes.evidence.tables.report import cell_json


def inspect(pdf: Path, source: Path | None = None) -> dict[str, Any]:
    """Raises `UnreadablePdf`."""
    audit = audit_paper(pdf, source)
    return {
        "tables": [_table(each) for each in audit.tables],
        "findings": [_finding(each) for each in audit.findings],
        "unchecked": [each.sentence for each in audit.unchecked],
    }


def _table(printed: PrintedTable) -> dict[str, Any]:
    table, guesses = printed.table, printed.guesses
    return {
        "label": printed.label,
        "page": printed.page,
        "from_source": printed.from_source,
        "columns": [
            {"name": column.name.replace(LEVELS, " "), "direction": guess.direction and guess.direction.value}
            for column, guess in zip(table.columns, guesses.columns, strict=True)
        ],
        "rows": [
            {"method": row.method, "group": row.section or None, "role": role, "cells": list(map(_cell, row.cells))}
            for row, role in zip(table.rows, guesses.roles, strict=True)
        ],
        "warnings": table.warnings,
    }


def _cell(cell: Cell) -> dict[str, Any]:
    """Of several numbers in a cell, `value` is the first."""
    found = cell_json(cell)
    first: dict[str, Any] = found.get("candidates", [{}])[0]
    return found | first | {"bold": cell.bold, "underlined": cell.underlined}


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "table": finding.table,
        "page": finding.page,
        "message": finding.message,
        "arithmetic": finding.arithmetic,
        "places": [{"name": spot.name, "page": spot.page, "words": spot.words} for spot in finding.spots],
    }
