"""The stored files, in the data folder or in S3."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files.storage import default_storage
from django.core.management import CommandError

from notes.hosting.archive import sha256_of
from readings.site.storage import UNFINISHED

NOT_KEPT = {"crops", UNFINISHED}  # Crops are cut from the PDFs again when they are asked for.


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
