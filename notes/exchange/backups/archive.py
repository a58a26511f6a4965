"""The backup's format: a ZIP file whose manifest gives the SHA-256 of every other member.

The database in it is always an SQLite file, whatever the server runs on, so any backup restores onto any server.
"""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from django.core.management import CommandError

FORMAT = "threepass-backup"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
DATABASE = "database.sqlite3"
SECRET_KEY = "secret_key"
FILES = "files/"
CHUNK_BYTES = 1024 * 1024


class ArchiveWriter:
    def __init__(self, zipped: zipfile.ZipFile) -> None:
        self.zipped = zipped
        self.digests: dict[str, str] = {}

    def add(self, name: str, content: IO[bytes]) -> None:
        # PDFs and pictures are compressed already.
        self.zipped.compression = zipfile.ZIP_STORED if name.startswith(FILES) else zipfile.ZIP_DEFLATED
        digest = hashlib.sha256()
        with self.zipped.open(name, "w", force_zip64=True) as member:
            while chunk := content.read(CHUNK_BYTES):
                digest.update(chunk)
                member.write(chunk)
        self.digests[name] = digest.hexdigest()

    def finish(self, **about: Any) -> None:
        manifest = {"format": FORMAT, "format_version": FORMAT_VERSION, **about, "sha256": self.digests}
        self.zipped.writestr(MANIFEST, json.dumps(manifest, indent=1), zipfile.ZIP_DEFLATED)


class Archive:
    def __init__(self, zipped: zipfile.ZipFile, manifest: dict[str, Any]) -> None:
        self.zipped = zipped
        self.digests: dict[str, str] = manifest["sha256"]
        self.made_at: str = manifest["made_at"]
        self.migrations = [(app, name) for app, name in manifest["migrations"]]

    @property
    def files(self) -> dict[str, str]:
        """Each stored file's name in the storage, with its SHA-256."""
        return {name.removeprefix(FILES): digest for name, digest in self.digests.items() if name.startswith(FILES)}

    def open(self, name: str) -> IO[bytes]:
        return self.zipped.open(name)


def sha256_of(content: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while chunk := content.read(CHUNK_BYTES):
        digest.update(chunk)
    return digest.hexdigest()


@contextmanager
def open_verified(path: Path) -> Iterator[Archive]:
    """Reads the whole archive once, so that nothing is restored from a damaged one."""
    try:
        zipped = zipfile.ZipFile(path)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from error
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise CommandError(f"{path} is not a threepass backup, or it was cut short.") from error
    with zipped:
        archive = _read_manifest(zipped, path)
        for name in {DATABASE, SECRET_KEY, *archive.digests}:
            if not _is_intact(archive, name):
                raise CommandError(f"{path} is damaged: {name} is missing from it, or has changed.")
        yield archive


# zipfile has no single exception for a damaged member.
UNREADABLE = (KeyError, ValueError, OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


def _read_manifest(zipped: zipfile.ZipFile, path: Path) -> Archive:
    try:
        manifest = json.loads(zipped.read(MANIFEST))
        if manifest["format"] == FORMAT and manifest["format_version"] > FORMAT_VERSION:
            raise CommandError(f"{path} was made by a newer version of threepass; upgrade this one first.")
        return Archive(zipped, manifest)
    except (*UNREADABLE, TypeError) as error:
        raise CommandError(f"{path} is not a threepass backup: it has no readable {MANIFEST}.") from error


def _is_intact(archive: Archive, name: str) -> bool:
    if ".." in PurePosixPath(name).parts or "//" in name or "\\" in name:
        return False
    try:
        with archive.open(name) as member:
            return sha256_of(member) == archive.digests[name]
    except UNREADABLE:
        return False
