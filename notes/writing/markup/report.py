"""What `threepass inspect note` prints."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from notes.writing.markup.deadline import render_within_deadline
from notes.writing.markup.limits import MAX_CHARACTERS, TextTooLong
from readings.sources.decoding import Decoded, decode
from readings.sources.errors import FinalError


def read_note(path: Path) -> Decoded:
    """The text of a Markdown file. Raises `ValueError`, with a message for the reader."""
    if path.stat().st_size > 4 * MAX_CHARACTERS + 4:
        raise TextTooLong(f"{path.name} is past the limit of {MAX_CHARACTERS:,} characters for a text.")
    try:
        return decode(path.read_bytes())
    except FinalError as error:
        raise ValueError(f"{path.name} is not a text file. Save it as Markdown, in UTF-8.") from error


def inspect(path: Path) -> dict[str, Any]:
    note = read_note(Path(path))
    rendered = render_within_deadline(note.text, name="")
    return {
        "html": rendered.html,
        "formulas": [asdict(formula) for formula in rendered.formulas],
        "links": [link.target for link in rendered.links],
        "formatted": rendered.formatted,
        "warnings": [note.remark] if note.remark else [],
    }
