"""The stored files, in the data folder or in S3."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.core.files.storage import default_storage
from django.core.management import CommandError

from notes.exchange.backups.archive import sha256_of
from notes.writing.texts.models import Attachment
from readings.papers.models import PaperFile
from readings.papers.queries import stored_sources
from readings.site.storage import UNFINISHED

NOT_KEPT = {"crops", UNFINISHED}  # Crops are cut from the PDFs again when they are asked for.


class NeededFile(NamedTuple):
    description: str
    name: str
    sha256: str


def needed_files() -> Iterator[NeededFile]:
    """Those that rows of the database name."""
    pdfs = PaperFile.objects.select_related("paper").defer("extraction", "paper__abstract").order_by("paper__title")
    for pdf in pdfs.iterator():
        yield NeededFile(f"The PDF of “{pdf.paper.name}”", pdf.storage_name, pdf.sha256)
    for source in stored_sources().order_by("file__paper__title").iterator():
        yield NeededFile(f"The LaTeX source of “{source.file.paper.name}”", source.storage_name, source.sha256)
    for attached in Attachment.objects.select_related("scope__author").iterator():
        # Not the title of its note, which is private.
        yield NeededFile(f"An attachment of {attached.scope.author.username}", attached.storage_name, attached.sha256)


def stored_names(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:  # Nothing has been stored yet.
        return
    yield from (folder + name for name in sorted(files))
    for name in sorted(set(folders) - (set() if folder else NOT_KEPT)):
        yield from stored_names(f"{folder}{name}/")


def stored_digest(name: str) -> str | None:
    try:
        with default_storage.open(name) as content:
            return sha256_of(content)
    except FileNotFoundError:
        return None


@contextmanager
def plain_failures(what: str) -> Iterator[None]:
    """A full disk or an absent bucket is the operator's to mend, and needs no traceback."""
    try:
        yield
    except OSError as error:
        raise CommandError(f"{what}: {error}") from error
