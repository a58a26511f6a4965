"""Writes the database, the files and the secret key into one archive, while the server runs."""

import io
import os
import sqlite3
import zipfile
from collections.abc import Collection, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection
from django.utils import timezone

from notes.exchange.backups import archive
from notes.exchange.backups.scratch import scratch_folder
from notes.exchange.backups.stored import needed_files, stored_names
from notes.exchange.backups.transfer import copy_rows, migrated_sqlite
from readings.site.cli import version
from readings.site.data import DATABASE_FILE
from readings.site.upgrade import copy_sqlite
from readings.teams.models import Library, User


def back_up(target: Path, *, allow_missing_files: bool = False) -> list[str]:
    """Gives the names of the files that the database lists but that are missing or damaged in the storage.

    The target appears only once the archive has been read back, so a failure leaves an earlier backup as it was.
    """
    if not User.objects.exists():
        raise CommandError(
            f"No backup was made, because the database {connection.settings_dict['NAME']} has no account in it."
            " Check THREEPASS_DATA and THREEPASS_DATABASE_URL."
        )
    needed = {file.name: file.sha256 for file in needed_files()}
    with scratch_folder(target.parent) as scratch:
        _refuse_to_replace_anothers(target, scratch)
        # The database first: a file is stored before any row names it, so the files that it needs are there by now.
        database = copy_database(scratch)
        names = list(stored_names())
        if not allow_missing_files:
            _refuse_without(needed.keys() - names, "missing", len(needed))
        draft, written = write_archive(database, names)
        faulty = [name for name, sha256 in needed.items() if written.get(name) != sha256]
        if not allow_missing_files:
            _refuse_without(faulty, "damaged", len(needed))
        draft.replace(target)
    return faulty


def _refuse_to_replace_anothers(target: Path, scratch: Path) -> None:
    """Wrong settings can also lead to data that is real, but is not what the earlier backup holds."""
    try:
        with zipfile.ZipFile(target) as zipped:
            earlier = zipped.extract(archive.DATABASE, scratch)
        with closing(sqlite3.connect(earlier)) as opened:
            libraries = {pk for (pk,) in opened.execute("SELECT id FROM teams_library")}
    except (*archive.UNREADABLE, sqlite3.Error):
        return  # There is no backup to lose.
    finally:
        (scratch / archive.DATABASE).unlink(missing_ok=True)
    if libraries and libraries.isdisjoint(pk.hex for pk in Library.objects.values_list("pk", flat=True)):
        raise CommandError(
            f"No backup was made, because {target} holds other libraries than {connection.settings_dict['NAME']}."
            " Check THREEPASS_DATA and THREEPASS_DATABASE_URL, or choose another name."
        )


def _refuse_without(names: Collection[str], state: str, needed: int) -> None:
    if names:
        bucket = getattr(default_storage, "bucket_name", None)
        raise CommandError(
            f"No backup was made, because PDFs or attachments are {state} in"
            f" {f'the bucket {bucket}' if bucket else settings.MEDIA_ROOT} ({len(names)} of {needed})."
            " `threepass doctor` names them. If they are lost for good, add --allow-missing-files."
        )


def copy_database(folder: Path) -> Path:
    database = folder / DATABASE_FILE
    if connection.vendor == "sqlite":
        try:
            copy_sqlite(Path(connection.settings_dict["NAME"]), database)
        except sqlite3.Error as error:
            raise CommandError(
                f"The database is damaged or could not be copied, so no copy was kept: {error}"
            ) from error
    else:
        with migrated_sqlite(folder) as alias:
            copy_rows(source=DEFAULT_DB_ALIAS, target=alias)
    return database


def write_archive(database: Path, names: Iterable[str] = (), **about: Any) -> tuple[Path, dict[str, str]]:
    """Gives a checked archive that lies beside this copy of the database, and the SHA-256 of each stored file in it."""
    with closing(sqlite3.connect(database)) as copy:
        migrations = copy.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
    draft = database.with_name("draft.zip")
    draft.touch(mode=0o600)  # It holds everyone's private notes.
    with draft.open("wb") as file:
        with zipfile.ZipFile(file, "w", compresslevel=1) as zipped:
            _fill(writer := archive.ArchiveWriter(zipped), database, names)
            made_at = timezone.now().isoformat(timespec="seconds")
            writer.finish(made_at=made_at, threepass=version(), migrations=migrations, **about)
        file.flush()
        os.fsync(file.fileno())
    with archive.open_verified(draft) as written:
        return draft, written.files


def _fill(writer: archive.ArchiveWriter, database: Path, names: Iterable[str]) -> None:
    with database.open("rb") as content:
        writer.add(archive.DATABASE, content)
    writer.add(archive.SECRET_KEY, io.BytesIO(settings.SECRET_KEY.encode()))
    for name in names:
        with suppress(FileNotFoundError), default_storage.open(name) as stored:  # It may be purged meanwhile.
            writer.add(archive.FILES + name, stored)
