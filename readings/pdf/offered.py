"""What a file says about itself: metadata, bookmarks and the targets of its citation links."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pypdf import PdfReader

log = logging.getLogger(__name__)


class Target(NamedTuple):
    """A named point in the file's own space."""

    name: str
    level: int
    page: int
    x: float | None
    y: float | None


@dataclass(frozen=True)
class Offered:
    title: str = ""
    author: str = ""
    subject: str = ""
    bookmarks: tuple[Target, ...] = ()
    citation_targets: tuple[Target, ...] = ()


def read_offered(path: Path) -> Offered:
    try:
        with path.open("rb") as file:
            reader = PdfReader(file)
            info: dict[Any, Any] = reader.metadata or {}
            title, author, subject = (
                str(info[key]) if key in info else "" for key in ("/Title", "/Author", "/Subject")
            )
            cited = [place for name, place in reader.named_destinations.items() if str(name).startswith("cite.")]
            return Offered(
                title, author, subject, tuple(targets(reader, reader.outline)), tuple(targets(reader, cited))
            )
    except Exception:  # pypdf raises many kinds on files that PDFium still reads, and layout can do without it
        log.warning("Cannot read the bookmarks and metadata of %s", path, exc_info=True)
        return Offered()


def targets(reader: PdfReader, places: list[Any], level: int = 1) -> Iterator[Target]:
    for place in places:
        if isinstance(place, list):
            yield from targets(reader, place, level + 1)
        elif (index := reader.get_destination_page_number(place)) is not None:
            x, y = (float(at) if isinstance(at, int | float) else None for at in (place.left, place.top))
            yield Target(str(place.title), level, index + 1, x, y)
