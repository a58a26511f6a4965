"""One part of one page, as a picture or as words."""

import io
import re
from itertools import groupby
from pathlib import Path

from readings.pdf.document import frame_of, open_document, open_page
from readings.pdf.layout import rows
from readings.pdf.lines import Line, read_lines
from readings.pdf.model import Box, UnreadablePdf, Word

MAX_PIXELS = 4000  # on either side
MIN_WIDTH_PIXELS = 16
MIN_BOX_POINTS = 1
SPARE_PIXELS = 2
PNG_COMPRESSION_LEVEL = 3  # of 9
WORD = re.compile(r"\S*\d ?[·⋅×] ?10\S*|\S+")  # a number with its power of ten is one word


def render_crops(path: Path, places: list[tuple[int, Box]], width: int) -> list[bytes]:
    document = open_document(path)
    pictures = []
    for number, box in places:
        page = open_page(document, number)
        frame = frame_of(page)
        rect, (page_width, page_height) = frame.rect(box), frame.size
        if not (rect.width >= MIN_BOX_POINTS and rect.height >= MIN_BOX_POINTS):
            raise UnreadablePdf(f"That box covers nothing of page {number}.")
        scale = min(min(max(width, MIN_WIDTH_PIXELS), MAX_PIXELS) / rect.width, MAX_PIXELS / rect.height)
        # pypdfium2 rounds each margin up to whole pixels, so ask for a little more and trim it.
        margins = [max(at - SPARE_PIXELS / scale, 0) for at in (page_height - rect.y1, page_width - rect.x1)]
        picture = page.render(scale=scale, crop=(rect.x0, *margins, rect.y0), draw_annots=False).to_pil()
        size = min(round(rect.width * scale), picture.width), min(max(round(rect.height * scale), 1), picture.height)
        png = io.BytesIO()
        picture.crop((0, 0, *size)).save(png, "PNG", compress_level=PNG_COMPRESSION_LEVEL)
        pictures.append(png.getvalue())
        page.close()
    return pictures


def read_words(path: Path, number: int, box: Box) -> list[Word]:
    document = open_document(path)
    page = open_page(document, number)
    frame = frame_of(page)
    area = frame.rect(box)
    words = []
    for row in rows([line for line in read_lines(page, number, frame)[0] if area.shared_width(line.rect) > 0]):
        for line in row:
            for word in WORD.finditer(line.text):
                if area.holds_centre_of(rect := line.part(*word.span())):
                    words.append(Word(with_carets(line, *word.span()).replace(" ", ""), frame.box(rect)))
    return words


def with_carets(line: Line, start: int, end: int) -> str:
    stretches = groupby(range(start, end), key=line.raised.__contains__)
    return "".join("^" * raised + "".join(line.text[at] for at in indices) for raised, indices in stretches)
