"""A first grid for a figure or table, from the words that the PDF has in its box."""

from notes.evidence.results.grid import Grid, from_table
from notes.evidence.tables.model import TableError
from notes.evidence.tables.positioned import LETTER, propose_table
from readings.papers.models import Exhibit
from readings.papers.stored_files import on_disk
from readings.pdf import UnreadablePdf, words_in
from readings.site.refusals import Refused


def propose_grid(exhibit: Exhibit) -> Grid:
    """Reads the file in a child process, so call it outside any transaction."""
    if not (exhibit.file and exhibit.page and exhibit.box):
        raise Refused(f"{exhibit.name} has no box in the PDF to read from. Type or paste its numbers.")
    sizes = exhibit.file.extraction.get("page_sizes", ())
    width, height = sizes[exhibit.page - 1] if exhibit.page <= len(sizes) else LETTER
    left, top, right, bottom = exhibit.box
    turn = exhibit.file.turn_of(exhibit)
    try:
        with on_disk(exhibit.file) as path:
            words = words_in(path, exhibit.page, (left, top, right, bottom), turn)
        table = propose_table(((word.text, word.box) for word in words), (height, width) if turn else (width, height))
    except (TableError, UnreadablePdf) as error:
        raise Refused(str(error)) from error
    return from_table(table, f"{exhibit.paper.title} {exhibit.paper.abstract}")
