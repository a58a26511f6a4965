"""Puts a verified backup in place of whatever this server holds."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from notes.exchange.backups import archive
from notes.exchange.backups.scratch import scratch_folder
from notes.exchange.backups.stored import stored_digest
from notes.exchange.backups.transfer import copy_rows, migrated_sqlite
from readings.site.data import DATABASE_FILE, SECRET_KEY_FILE
from readings.site.upgrade import dump_postgresql, prepare_database, unknown_migrations
from readings.teams.models import User

PATIENCE_SECONDS = 2  # For the connections of a process that has just ended to close.


def restore(backup: archive.Archive, *, replace: bool) -> Path | None:
    """Gives the folder in which the replaced database was kept, if there was one."""
    if unknown := unknown_migrations(backup.migrations, MigrationLoader(None)):
        raise CommandError(
            f"This backup was made by a newer version of threepass (it has the migration {unknown[0]}); upgrade first."
        )
    occupied = _holds_data()
    if occupied and not replace:
        raise CommandError("This server already holds data, so nothing was restored; add --replace to overwrite it.")
    _refuse_while_in_use()
    kept = None
    if occupied:
        kept = Path(settings.DATA_DIR, "before-restore", f"{timezone.now():%Y-%m-%dT%H%M%S.%f}")
        kept.mkdir(parents=True)
        shutil.copy(Path(settings.DATA_DIR, SECRET_KEY_FILE), kept)
    # Files are only added, and before the database, so a restore that stops halfway leaves the old data whole.
    _restore_files(backup)
    with scratch_folder(settings.DATA_DIR) as scratch:
        database = _extract(backup, archive.DATABASE, scratch / DATABASE_FILE)
        key = _extract(backup, archive.SECRET_KEY, scratch / SECRET_KEY_FILE)
        if connection.vendor == "sqlite":
            _swap_sqlite(database, kept)
        else:
            _fill_postgresql(database, kept)
        key.replace(Path(settings.DATA_DIR, SECRET_KEY_FILE))
    prepare_database()
    return kept


def _holds_data() -> bool:
    try:
        if User._meta.db_table not in connection.introspection.table_names():
            return False
        return User.objects.exists()
    except DatabaseError as error:
        if connection.vendor == "sqlite":  # A damaged file may still be worth something.
            return True
        raise CommandError(f"The database cannot be used: {str(error).splitlines()[0]}") from error


def _refuse_while_in_use() -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while _sqlite_in_use() if connection.vendor == "sqlite" else _postgresql_in_use():
        if time.monotonic() > deadline:
            raise CommandError(
                "The database is in use, so nothing was restored; stop the server and its workers first."
            )
        time.sleep(0.1)


def _sqlite_in_use() -> bool:
    connection.close()
    # In WAL mode every open connection holds a shared lock on the file, which only this locking mode runs into.
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _postgresql_in_use() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
        )
        return cursor.fetchone() is not None


def _restore_files(backup: archive.Archive) -> None:
    for name, digest in backup.files.items():
        if (present := stored_digest(name)) != digest:
            if present:
                default_storage.delete(name)
            with backup.open(archive.FILES + name) as content:
                default_storage.save(name, File(content, name))


def _extract(backup: archive.Archive, name: str, target: Path) -> Path:
    target.touch(mode=0o600)
    with backup.open(name) as content, target.open("wb") as file:
        shutil.copyfileobj(content, file)
    return target


def _swap_sqlite(database: Path, kept: Path | None) -> None:
    connection.close()
    live = Path(connection.settings_dict["NAME"])
    # The log belongs to the old file; left beside the new one, it would be replayed into it.
    for part in (live.with_name(live.name + suffix) for suffix in ("", "-wal", "-shm")):
        if kept and part.exists():
            shutil.move(part, kept)
        part.unlink(missing_ok=True)
    shutil.move(database, live)


def _fill_postgresql(database: Path, kept: Path | None) -> None:
    if kept:
        dump_postgresql(kept / "database.pgdump")
    prepare_database()
    with migrated_sqlite(database.parent) as alias:
        copy_rows(source=alias, target=DEFAULT_DB_ALIAS)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
