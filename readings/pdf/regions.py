"""One part of one page as a picture."""

import io
from pathlib import Path

import pypdfium2 as pdfium

from readings.pdf.document import frame_of, open_document, open_page, turned_page
from readings.pdf.geometry import Rect
from readings.pdf.model import Box, UnreadablePdf

MAX_PIXELS = 4000  # on either side
MIN_WIDTH_PIXELS = 16
MIN_BOX_POINTS = 1
SPARE_PIXELS = 2
PNG_COMPRESSION_LEVEL = 3  # of 9


def render_crops(path: Path, places: list[tuple[int, Box, int]], width: int) -> list[bytes]:
    document = open_document(path)
    pictures = []
    for number, box, turn in places:
        shown = frame_of(open_page(document, number))
        rect = shown.rect(box)
        if not (rect.width >= MIN_BOX_POINTS and rect.height >= MIN_BOX_POINTS):
            raise UnreadablePdf(f"That box covers nothing of page {number}.")
        with turned_page(document, number, turn) as page:
            pictures.append(render(page, shown.moved(rect, frame_of(page)), width))
    return pictures


def render(page: pdfium.PdfPage, rect: Rect, width: int) -> bytes:
    page_width, page_height = frame_of(page).size
    scale = min(min(max(width, MIN_WIDTH_PIXELS), MAX_PIXELS) / rect.width, MAX_PIXELS / rect.height)
    # pypdfium2 rounds each margin up to whole pixels, so ask for a little more and trim it.
    margins = [max(at - SPARE_PIXELS / scale, 0) for at in (page_height - rect.y1, page_width - rect.x1)]
    picture = page.render(scale=scale, crop=(rect.x0, *margins, rect.y0), draw_annots=False).to_pil()
    size = min(round(rect.width * scale), picture.width), min(max(round(rect.height * scale), 1), picture.height)
    png = io.BytesIO()
    picture.crop((0, 0, *size)).save(png, "PNG", compress_level=PNG_COMPRESSION_LEVEL)
    return png.getvalue()
