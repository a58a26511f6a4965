"""What a file holds, told by its first bytes and its name."""

from pathlib import Path, PurePath
from typing import Protocol

from notes.exchange.imports.bibliography.importer import BibliographyFile
from notes.exchange.imports.folder import archives
from notes.exchange.imports.folder.finding import NOTE_SUFFIXES
from notes.exchange.imports.folder.importer import SOURCE_SUFFIXES, WHERE_SOURCES_GO, Folder, PdfAdder, add_to_read
from notes.exchange.imports.folder.trees import HEAD_BYTES
from notes.exchange.imports.json_export.importer import Export, is_export
from notes.exchange.imports.tally import Progress, Tally
from readings.site.refusals import Refused
from readings.sources import bibliography
from readings.teams.access import Viewer

SUFFIXES = (".zip", *NOTE_SUFFIXES, *bibliography.SUFFIXES)


class Importable(Protocol):
    def preview(self, viewer: Viewer) -> Tally: ...

    def bring_in(self, viewer: Viewer, progress: Progress) -> Tally: ...


def is_pdf(name: str, head: bytes) -> bool:
    """A file that only calls itself a PDF counts, so that its reader is told what is wrong with it."""
    return head.startswith(b"%PDF-") or name.lower().endswith(".pdf")


def is_archive(name: str, head: bytes) -> bool:
    return head.startswith(archives.SIGNATURES) or name.lower().endswith(".zip")


def refuse_latex_source(name: str) -> None:
    if name.lower().endswith(SOURCE_SUFFIXES):
        raise Refused(WHERE_SOURCES_GO)


def open_importable(
    path: Path, name: str, *, pdfs_within: Path | None = None, add_pdf: PdfAdder = add_to_read
) -> Importable:
    if path.is_dir():
        return Folder.at(path, name, add_pdf)
    refuse_latex_source(name)
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    if is_archive(name, head):
        return Folder.at(path, name, add_pdf)
    if PurePath(name).suffix.lower() in NOTE_SUFFIXES:
        return Folder.of_one_note(path, name)
    return Export.at(path) if is_export(head) else BibliographyFile(path, pdfs_within=pdfs_within)
