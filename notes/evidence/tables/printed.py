"""A table read from its box on a page. This runs in the child process."""

from dataclasses import replace

import pypdfium2 as pdfium

from notes.evidence.tables.model import Cell, Table
from notes.evidence.tables.positioned import propose_table
from readings.pdf.geometry import union
from readings.pdf.layout import Page
from readings.pdf.model import Exhibit
from readings.pdf.regions import words_of
from readings.pdf.sideways import read_turned
from readings.pdf.typeset import Typeset, read_typeset


def read_printed(document: pdfium.PdfDocument, page: Page, exhibit: Exhibit) -> Table:
    """Raises `TableError`."""
    typeset = read_typeset(document, page, exhibit.box, exhibit.turn)
    view = read_turned(document, page.number, exhibit.turn) if exhibit.turn else page
    words = words_of(view, page.frame.moved(page.frame.rect(exhibit.box), view.frame))
    table = propose_table(((word.text, word.box) for word in words), view.frame.size)
    rows, block, above = [], 0, None
    for row in table.rows:
        rects = [view.frame.rect(cell.box) for cell in row.cells if cell.box]
        here = union(rects) if rects else above
        if above and here:
            rules = (rule for rule in typeset.drawing.across if rule.shared_width(here) > 0.7 * here.width)
            block += any(above.middle < rule.y0 < here.middle for rule in rules)
        above = here
        cells = tuple(_in_type(cell, typeset) for cell in row.cells)
        rows.append(replace(row, cells=cells, label=_in_type(row.label, typeset), block=block))
    return replace(table, rows=tuple(rows), caption=exhibit.caption)


def _in_type(cell: Cell, typeset: Typeset) -> Cell:
    if not cell.box:
        return cell
    rect = typeset.view.rect(cell.box)
    pieces = (piece for piece in typeset.pieces if rect.holds_centre_of(piece.rect))
    first = next((piece for piece in pieces if any(map(str.isalnum, piece.text))), None)
    underlined = first is not None and any(
        0 < rule.y0 - first.baseline < 0.45 * first.size
        and rule.shared_width(first.rect) > 0
        and rule.width < rect.width + 2
        for rule in typeset.drawing.across
    )
    return replace(cell, bold=bool(first and first.bold), underlined=underlined, box=typeset.box(rect))
