"""A table read from its box on a page. This runs in the child process."""

from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium

from notes.evidence.tables.model import Table, TableError
from notes.evidence.tables.positioned.reading import propose_table
from notes.evidence.tables.sourced import SourceTables
from readings.pdf.document import open_document
from readings.pdf.layout import Page
from readings.pdf.model import Box, Exhibit, UnreadablePdf
from readings.pdf.sideways import read_turned
from readings.pdf.typeset import read_typeset


def read_printed(
    document: pdfium.PdfDocument, page: Page, exhibit: Exhibit, written: SourceTables | None
) -> tuple[Table, bool]:
    """The table, and whether the LaTeX source was used for it. Raises `TableError`."""
    typeset = read_typeset(document, page, exhibit.box, exhibit.turn)
    try:
        printed = propose_table(typeset)
    except TableError:
        if sourced := written and written.table_for(typeset, None):
            return replace(sourced, caption=exhibit.caption), True
        raise
    sourced = written.table_for(typeset, printed) if written else None
    return replace(sourced or printed, caption=exhibit.caption), sourced is not None


def read_box(path: Path, number: int, box: Box, turn: int = 0) -> Table:
    """The job for one box of a file that is not open yet. Raises `UnreadablePdf`, which the parent expects."""
    document = open_document(path)
    try:
        return propose_table(read_typeset(document, read_turned(document, number, 0), box, turn))
    except TableError as error:
        raise UnreadablePdf(str(error)) from None
