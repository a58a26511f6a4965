"""Finds pages that are damaged inside a file that opens. PDFium draws what it can of them, and reports nothing."""

import logging
import zlib
from collections.abc import Collection
from itertools import groupby
from pathlib import Path

import pypdfium2 as pdfium
from pypdf import PageObject, PdfReader
from pypdf.generic import ArrayObject, StreamObject

from readings.pdf.model import DAMAGED

log = logging.getLogger(__name__)

LONGEST_BLANK_PAGE_BYTES = 200  # a page that is meant to be blank still sets a colour or a clip
MOST_INFLATED_BYTES = 2**24
GLIMPSE_PIXELS = 200
WHITE = 255
NAMED_STRETCHES = 6


def broken_pages(path: Path, empty: Collection[int]) -> set[int]:
    """Pages whose instructions are missing or garbled. `empty` are those on which PDFium found nothing at all."""
    try:
        with path.open("rb") as file:
            pages = enumerate(PdfReader(file).pages, 1)
            return {number for number, page in pages if _is_broken(page, empty=number in empty)}
    except Exception:  # pypdf raises many kinds on files that PDFium still reads
        log.info("Cannot check the pages of %s", path, exc_info=True)
        return set()


def _is_broken(page: PageObject, *, empty: bool) -> bool:
    if "/Contents" not in page:
        return False
    contents = page.raw_get("/Contents").get_object()
    size = 0
    for stream in [part.get_object() for part in contents] if isinstance(contents, ArrayObject) else [contents]:
        if not isinstance(stream, StreamObject):
            return empty
        # pypdf's own decoder mends what it can, and so would hide the damage.
        data = stream._data
        try:
            is_deflated = stream.get("/Filter") in ("/FlateDecode", ["/FlateDecode"])
            size += len(zlib.decompressobj().decompress(data, MOST_INFLATED_BYTES) if is_deflated else data)
        except zlib.error:
            return True
    return empty and size > LONGEST_BLANK_PAGE_BYTES


def is_blank(document: pdfium.PdfDocument, number: int) -> bool:
    try:
        page = document[number - 1]
    except pdfium.PdfiumError:
        return True
    picture = page.render(scale=GLIMPSE_PIXELS / max(*page.get_size(), 1), grayscale=True).to_pil()
    page.close()
    return bool(picture.getextrema() == (WHITE, WHITE))


def damage_to(pages: Collection[int]) -> str:
    """As in "This PDF is damaged: pages 2–4 and 9 cannot be drawn in full."."""
    runs = [[page for _, page in run] for _, run in groupby(enumerate(sorted(pages)), lambda pair: pair[1] - pair[0])]
    *others, last = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    if len(runs) > NAMED_STRETCHES:
        return f"{DAMAGED}: {len(pages):,} of its pages cannot be drawn in full."
    named = f"{', '.join(others)} and {last}" if others else last
    return f"{DAMAGED}: page{'s' * (len(pages) > 1)} {named} cannot be drawn in full."
