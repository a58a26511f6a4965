"""What `threepass inspect note` prints."""

from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from notes.markup.deadline import render_within_deadline
from notes.markup.limits import MAX_CHARACTERS, TextTooLong


def read_note(path: Path) -> str:
    """The text of a Markdown file. Raises `ValueError`, with a message for the reader."""
    if path.stat().st_size > 4 * MAX_CHARACTERS + 4:
        raise TextTooLong(f"{path.name} is past the limit of {MAX_CHARACTERS:,} characters for a text.")
    decoded = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None or "\0" in str(decoded):
        raise ValueError(f"{path.name} is not a text file. Save it as Markdown, in UTF-8.")
    return str(decoded).replace("\r\n", "\n").replace("\r", "\n")


def inspect(path: Path) -> dict[str, Any]:
    rendered = render_within_deadline(read_note(Path(path)))
    return {
        "html": rendered.html,
        "formulas": [{"tex": each.tex, "display": each.display, "line": each.line} for each in rendered.formulas],
        "links": [link.target for link in rendered.links],
        "formatted": rendered.formatted,
    }
