"""Opens a file with PDFium, or says why it cannot be opened."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from readings.pdf.child import MARKER_REACH_BYTES, MAX_PAGES
from readings.pdf.geometry import FULL_TURN_DEGREES, Frame
from readings.pdf.model import DAMAGED, UnreadablePdf


def open_document(path: Path) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadablePdf("This PDF is encrypted. Save a copy without the password, and add that.") from error
        raise damaged(path) from error
    if len(document) > MAX_PAGES:
        raise UnreadablePdf(f"This PDF has {len(document):,} pages, more than the limit of {MAX_PAGES:,}.")
    return document


def count_pages(path: Path) -> int:
    return len(open_document(path))


def damaged(path: Path) -> UnreadablePdf:
    with path.open("rb") as file:
        file.seek(-min(MARKER_REACH_BYTES, path.stat().st_size), os.SEEK_END)
        if b"%%EOF" not in file.read():
            return UnreadablePdf(f"{DAMAGED}: it is truncated, so its end is missing. Download it again.")
    return UnreadablePdf(f"{DAMAGED}: its pages cannot be read.")


def open_page(document: pdfium.PdfDocument, number: int) -> pdfium.PdfPage:
    if not 1 <= number <= len(document):
        raise UnreadablePdf(f"This PDF has no page {number}: its last is page {len(document)}.")
    return document[number - 1]


@contextmanager
def turned_page(document: pdfium.PdfDocument, number: int, turn: int) -> Iterator[pdfium.PdfPage]:
    """A page turned clockwise by so many degrees, for as long as it is open."""
    page = open_page(document, number)
    rotation = page.get_rotation()
    page.set_rotation((rotation + turn) % FULL_TURN_DEGREES)
    try:
        yield page
    finally:
        page.set_rotation(rotation)
        page.close()


def frame_of(page: pdfium.PdfPage) -> Frame:
    left, bottom, right, top = page.get_bbox()
    return Frame(left, bottom, right, top, page.get_rotation())
