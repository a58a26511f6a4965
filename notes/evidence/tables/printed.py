"""A table read from its box on a page. This runs in the child process."""

from dataclasses import replace
from pathlib import Path

from notes.evidence.tables.model import Table
from notes.evidence.tables.positioned import propose_table
from readings.pdf.document import frame_of, open_document, open_page
from readings.pdf.model import Exhibit
from readings.pdf.regions import read_words


def read_printed(path: Path, exhibit: Exhibit) -> Table:
    """Raises `TableError`."""
    width, height = frame_of(open_page(open_document(path), exhibit.page)).size
    words = read_words(path, exhibit.page, exhibit.box, exhibit.turn)
    size = (height, width) if exhibit.turn else (width, height)
    return replace(propose_table(((word.text, word.box) for word in words), size), caption=exhibit.caption)
