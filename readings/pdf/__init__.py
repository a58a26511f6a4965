"""A PDF in; its outline, figures, tables, references and citations out.

PDFium is not thread-safe and can crash on a bad file, so every call here runs in a child process, and raises
`UnreadablePdf` when that fails. Importing this package loads no PDF library.
"""

from collections.abc import Iterable
from os import PathLike
from typing import cast

from readings.pdf.child import run_in_child
from readings.pdf.model import (
    Annotation,
    Box,
    Exhibit,
    Extraction,
    Hedge,
    Mention,
    Reference,
    Section,
    Span,
    UnreadablePdf,
)

__all__ = [
    "Annotation",
    "Box",
    "Exhibit",
    "Extraction",
    "Hedge",
    "Mention",
    "Reference",
    "Section",
    "Span",
    "UnreadablePdf",
    "annotated_copy",
    "count_pages",
    "crop",
    "crops",
    "extract",
]

FilePath = str | PathLike[str]

CROP_WIDTH_PIXELS = 1400


def extract(path: FilePath) -> Extraction:
    return cast(Extraction, run_in_child("readings.pdf.paper:read_paper", path))


def count_pages(path: FilePath) -> int:
    """The quickest way to learn whether a file opens at all."""
    return cast(int, run_in_child("readings.pdf.document:count_pages", path))


def crop(path: FilePath, page: int, box: Box, width: int = CROP_WIDTH_PIXELS) -> bytes:
    """A PNG of one part of a page, `width` pixels wide, or narrower if it would be over 4,000 pixels high."""
    return crops(path, [(page, box, 0)], width)[0]


def crops(path: FilePath, places: Iterable[tuple[int, Box, int]], width: int = CROP_WIDTH_PIXELS) -> list[bytes]:
    """Like `crop`, for many places at the cost of one process. Each is first turned clockwise by so many degrees."""
    return cast(list[bytes], run_in_child("readings.pdf.regions:render_crops", path, list(places), width))


def annotated_copy(path: FilePath, marks: Iterable[Annotation]) -> bytes:
    """The file with these highlights added, for other PDF viewers. The file itself is not changed."""
    return cast(bytes, run_in_child("readings.pdf.annotations:write_highlights", path, list(marks)))
