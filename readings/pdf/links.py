"""A page's links, which say exactly what a citation cites and what an entry's DOI is."""

import ctypes
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from readings.pdf.geometry import Frame, Rect

MAX_LINKS_PER_PAGE = 1000
MAX_ADDRESS_BYTES = 2048


class Destination(NamedTuple):
    """A point in the file's own space."""

    page: int
    x: float | None
    y: float | None


class Link(NamedTuple):
    """It leads either to a place in the file or to an address outside."""

    rect: Rect
    destination: Destination | None = None
    address: str = ""


def read_links(page: pdfium.PdfPage, frame: Frame) -> list[Link]:
    links: list[Link] = []
    position, link, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while len(links) < MAX_LINKS_PER_PAGE and raw.FPDFLink_Enumerate(page, position, link):
        if raw.FPDFLink_GetAnnotRect(link, box):
            rect = frame.shown_rect(box.left, box.bottom, box.right, box.top)
            links.append(Link(rect, destination_of(page.pdf, link), address_of(page.pdf, link)))
    return links


def destination_of(document: pdfium.PdfDocument, link: object) -> Destination | None:
    place = raw.FPDFLink_GetDest(document, link)
    if not place or (index := raw.FPDFDest_GetDestPageIndex(document, place)) < 0:
        return None
    has_x, has_y, has_zoom = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
    x, y, zoom = ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFDest_GetLocationInPage(place, has_x, has_y, has_zoom, x, y, zoom)
    return Destination(index + 1, x.value if has_x else None, y.value if has_y else None)


def address_of(document: pdfium.PdfDocument, link: object) -> str:
    action = raw.FPDFLink_GetAction(link)
    if not action or raw.FPDFAction_GetType(action) != raw.PDFACTION_URI:
        return ""
    address = ctypes.create_string_buffer(MAX_ADDRESS_BYTES)
    raw.FPDFAction_GetURIPath(document, action, address, len(address))
    return address.value.decode(errors="replace")
