"""What a file holds, told by its first bytes and its name."""

from functools import partial
from pathlib import Path, PurePath
from typing import Protocol

from notes.imports import notebooks
from notes.imports.bibliographies import BibliographyFile
from notes.imports.exported import Export, is_export
from notes.imports.tally import Progress, Tally
from readings.teams.access import Viewer

HEAD_BYTES = 1024


class Importable(Protocol):
    def preview(self, viewer: Viewer) -> Tally: ...

    def bring_in(self, viewer: Viewer, progress: Progress) -> Tally: ...


def is_pdf(name: str, head: bytes) -> bool:
    """A file that only calls itself a PDF counts, so that its reader is told what is wrong with it."""
    return head.startswith(b"%PDF-") or name.lower().endswith(".pdf")


def open_importable(path: Path, name: str, *, pdfs_within: Path | None = None) -> Importable:
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    if head.startswith(b"PK\x03\x04"):
        return notebooks.Notebook.at(path)
    if PurePath(name).suffix.lower() in notebooks.SUFFIXES:
        return notebooks.Notebook({name: partial(notebooks.open_bytes, path)})
    return Export.at(path) if is_export(head) else BibliographyFile(path, pdfs_within=pdfs_within)
