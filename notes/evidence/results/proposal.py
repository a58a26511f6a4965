"""A first grid for a figure or table, from the words that the PDF has in its box."""

from typing import cast

from notes.evidence.results.grid import Grid, from_table
from notes.evidence.tables.model import Table
from readings.papers.models import Exhibit
from readings.papers.stored_files import on_disk
from readings.pdf import UnreadablePdf
from readings.pdf.child import run_in_child
from readings.site.refusals import Refused

READ_BOX = "notes.evidence.tables.printed:read_box"


def propose_grid(exhibit: Exhibit) -> Grid:
    """Reads the file in a child process, so call it outside any transaction."""
    if not (exhibit.file and exhibit.page and exhibit.box):
        raise Refused(f"{exhibit.name} has no box in the PDF to read from. Type or paste its numbers.")
    left, top, right, bottom = exhibit.box
    turn = exhibit.file.turn_of(exhibit)
    try:
        with on_disk(exhibit.file) as path:
            table = cast(Table, run_in_child(READ_BOX, path, exhibit.page, (left, top, right, bottom), turn))
    except UnreadablePdf as error:
        raise Refused(str(error)) from error
    return from_table(table, f"{exhibit.paper.title} {exhibit.paper.abstract}")
