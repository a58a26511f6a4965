"""The numbers in the text that the pane marks, each with the cell that it leads to."""

from collections.abc import Iterator
from typing import Any

from notes.evidence.audit.model import Spot
from notes.evidence.crosschecks.addresses import frame_of
from notes.evidence.crosschecks.queries import audit_of
from notes.passes.reading.models import Reading


def marks_of(reading: Reading) -> list[dict[str, Any]]:
    return [
        {
            "boxes": [{"page": number.page, "box": box} for box in number.marks],
            "name": cell.name,
            "words": question or cell.words,
            "agrees": not question,
            "page": cell.page,
            "table": frame_of(cell.boxes),
            "cell": frame_of(cell.marks) if cell.marks else None,
        }
        for number, cell, question in _numbers(reading)
        if number.marks and cell.boxes
    ]


def _numbers(reading: Reading) -> Iterator[tuple[Spot, Spot, str]]:
    """Those that agree with a cell, and those whose question the reader has not dismissed."""
    if not (audit := audit_of(reading.paper.file_id, "matches", "findings")):
        return
    yield from ((match.text, match.cell, "") for match in audit.matches)
    dismissed = set(reading.rulings.filter(dismissed=True).values_list("key", flat=True) if audit.findings else ())
    for finding in audit.findings:
        number = next((spot for spot in finding.spots if not spot.table), None)
        cell = next((spot for spot in finding.spots if spot.table), None)
        if number and cell and finding.key not in dismissed:
            yield number, cell, finding.message
