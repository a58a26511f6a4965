"""What a file says about itself: metadata, bookmarks and the targets of its links."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pypdf import PdfReader
from pypdf.errors import PdfReadError

from readings.pdf.geometry import Rect

log = logging.getLogger(__name__)


class Target(NamedTuple):
    """A named point in the file's own space."""

    name: str
    level: int
    page: int
    x: float | None
    y: float | None


class WebLink(NamedTuple):
    address: str
    rect: Rect  # in the file's own space


@dataclass(frozen=True)
class Offered:
    title: str = ""
    authors: tuple[str, ...] = ()
    subject: str = ""
    bookmarks: tuple[Target, ...] = ()
    citation_targets: tuple[Target, ...] = ()
    section_targets: tuple[Target, ...] = ()  # each named by its section's number, in order
    first_page_links: tuple[WebLink, ...] = ()


SECTION_TARGET = re.compile(r"section\.([1-9]\d?)")


def read_offered(path: Path) -> Offered:
    try:
        with path.open("rb") as file:
            reader = PdfReader(file)
            info: dict[Any, Any] = reader.metadata or {}
            title, author, subject = (
                str(info[key]) if key in info else "" for key in ("/Title", "/Author", "/Subject")
            )
            named = reader.named_destinations
            cited = [place for name, place in named.items() if str(name).startswith("cite.")]
            return Offered(
                title=title,
                authors=max(split_authors(author), listed_authors(reader), key=len),
                subject=subject,
                bookmarks=tuple(targets(reader, reader.outline)),
                citation_targets=tuple(targets(reader, cited)),
                section_targets=section_targets(reader, named),
                first_page_links=tuple(web_links(reader)),
            )
    except Exception:  # pypdf raises many kinds on files that PDFium still reads, and layout can do without it
        log.warning("Cannot read the bookmarks and metadata of %s", path, exc_info=True)
        return Offered()


def split_authors(text: str) -> tuple[str, ...]:
    return tuple(name for piece in re.split(r"[,;&]|\band\b", text) if (name := " ".join(piece.split())))


def listed_authors(reader: PdfReader) -> tuple[str, ...]:
    """Publishers list every author in the XMP metadata, and often only the first in the older kind."""
    try:
        creators = reader.xmp_metadata.dc_creator if reader.xmp_metadata else None
    except PdfReadError:  # its XML is malformed, which is no reason to go without the bookmarks
        return ()
    return split_authors(";".join(creators or ()))


def section_targets(reader: PdfReader, named: dict[str, Any]) -> tuple[Target, ...]:
    places = {int(found[1]): place for name, place in named.items() if (found := SECTION_TARGET.fullmatch(str(name)))}
    return tuple(
        target._replace(name=str(number)) for number in sorted(places) for target in targets(reader, [places[number]])
    )


def web_links(reader: PdfReader) -> Iterator[WebLink]:
    for annotation in reader.pages[0].annotations or ():
        try:
            fields = annotation.get_object()
            yield WebLink(str(fields["/A"]["/URI"]), Rect(*map(float, fields["/Rect"])))
        except (KeyError, TypeError, ValueError):  # it is no link to the web
            continue


def targets(reader: PdfReader, places: list[Any], level: int = 1) -> Iterator[Target]:
    for place in places:
        if isinstance(place, list):
            yield from targets(reader, place, level + 1)
        elif (index := reader.get_destination_page_number(place)) is not None:
            x, y = (float(at) if isinstance(at, int | float) else None for at in (place.left, place.top))
            yield Target(str(place.title), level, index + 1, x, y)
