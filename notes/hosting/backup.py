"""Writes the database, the files and the secret key into one archive, while the server runs."""

import io
import os
import sqlite3
import tempfile
import zipfile
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection
from django.utils import timezone

from notes.hosting import archive
from notes.hosting.stored import stored_names
from notes.hosting.transfer import copy_rows, migrated_sqlite
from readings.papers.models import PaperFile
from readings.site.cli import version
from readings.site.data import DATABASE_FILE
from readings.site.upgrade import copy_sqlite


def back_up(target: Path) -> list[str]:
    """Gives the names of PDFs that the database lists but that are missing or damaged in the storage.

    The target appears only once the archive has been read back, so a failure leaves an earlier backup as it was.
    """
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".threepass-backup-") as scratch:
        # The database first: a file is stored before any row names it, so the files that it needs are there by now.
        database = _snapshot(Path(scratch))
        with closing(sqlite3.connect(database)) as snapshot:
            migrations = snapshot.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
            pdfs = [sha256 for (sha256,) in snapshot.execute("SELECT DISTINCT sha256 FROM papers_paperfile")]
        draft = Path(scratch, "draft.zip")
        draft.touch(mode=0o600)  # It holds everyone's private notes.
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", compresslevel=1) as zipped:
                _write(archive.ArchiveWriter(zipped), database, migrations)
            file.flush()
            os.fsync(file.fileno())
        with archive.open_verified(draft) as written:
            files = written.files
        draft.replace(target)
    expected = {PaperFile(sha256=sha256).storage_name: sha256 for sha256 in pdfs}
    return [name for name, sha256 in expected.items() if files.get(name) != sha256]


def _snapshot(folder: Path) -> Path:
    database = folder / DATABASE_FILE
    if connection.vendor == "sqlite":
        try:
            copy_sqlite(Path(connection.settings_dict["NAME"]), database)
        except sqlite3.Error as error:
            raise CommandError(f"No backup was made, because the database could not be copied: {error}") from error
    else:
        with migrated_sqlite(folder) as alias:
            copy_rows(source=DEFAULT_DB_ALIAS, target=alias)
    return database


def _write(writer: archive.ArchiveWriter, database: Path, migrations: list[tuple[str, str]]) -> None:
    with database.open("rb") as content:
        writer.add(archive.DATABASE, content)
    writer.add(archive.SECRET_KEY, io.BytesIO(settings.SECRET_KEY.encode()))
    for name in stored_names():
        with suppress(FileNotFoundError), default_storage.open(name) as stored:  # It may be purged meanwhile.
            writer.add(archive.FILES + name, stored)
    writer.finish(made_at=timezone.now().isoformat(timespec="seconds"), threepass=version(), migrations=migrations)
