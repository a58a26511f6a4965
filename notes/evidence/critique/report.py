"""What `threepass inspect summary` prints."""

from pathlib import Path
from typing import Any

from notes.evidence.critique.checks import check
from notes.evidence.critique.structure import stated_verdict
from notes.evidence.critique.summary import parse
from notes.evidence.critique.symbols import notation
from notes.writing.markup.limits import check_limits
from notes.writing.markup.report import read_note

UNSEEN_TABLES = "Embedded tables are not in the file, so the results were not checked against them."


def inspect(path: Path) -> dict[str, Any]:
    """Raises `ValueError`, with a message for the reader, if the file is no text or is past a limit."""
    note = read_note(Path(path))
    check_limits(note.text)
    summary = parse(note.text)
    warnings = [note.remark, UNSEEN_TABLES if summary.embeds else ""]
    return {
        "findings": [{"rule": str(each.rule), "line": each.line, "message": each.message} for each in check(summary)],
        "parts": [part.heading for part in sorted(summary.headings, key=lambda part: summary.headings[part].line)],
        "notation": notation(summary),
        "verdict": stated_verdict(summary),
        "warnings": [warning for warning in warnings if warning],
    }
