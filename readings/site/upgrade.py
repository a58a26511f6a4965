"""Brings the database up to this version of the code, without risking what is in it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from readings.site.data import SNAPSHOTS_FOLDER
from readings.site.locks import holding

COPIES_KEPT = 5


def prepare_database(*, migrate: bool = True, create: bool = True) -> None:
    """Refuses a database from a newer version, and copies an older one before it is migrated."""
    try:
        if not create and (missing := missing_database()):
            raise CommandError(missing)
        with holding("upgrade"):
            executor = MigrationExecutor(connection)
            applied = executor.loader.applied_migrations
            if unknown := unknown_migrations(applied, executor.loader):
                raise CommandError(
                    f"This database was last used by a newer version of threepass (it has the migration {unknown[0]}),"
                    " so it was left untouched; upgrade threepass, or restore a backup made by this version."
                )
            if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
                return
            if applied and os.environ.get("THREEPASS_COPY_BEFORE_UPGRADE") != "0":
                print(f"Upgrading the database. A copy of it as it was is in {_keep_a_copy()}.", file=sys.stderr)
            if migrate:
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except DatabaseError as error:
        reason = str(error).strip().partition("\n")[0]
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} cannot be used: {reason}.{_way_back()}"
        ) from error


def missing_database() -> str | None:
    """Says so if threepass has never set this database up. Connecting to SQLite would create its file."""
    name = connection.settings_dict["NAME"]
    if (connection.vendor != "sqlite" or Path(name).exists()) and MigrationRecorder(connection).has_table():
        return None
    return f"The database {name} is missing or empty; check THREEPASS_DATA and THREEPASS_DATABASE_URL.{_way_back()}"


def _way_back() -> str:
    offered = connection.vendor == "sqlite" and any(Path(settings.DATA_DIR, SNAPSHOTS_FOLDER).glob("*.zip"))
    return " `threepass snapshots` lists the copies that you can go back to." if offered else ""


def unknown_migrations(applied: Iterable[tuple[str, str]], loader: MigrationLoader) -> list[str]:
    squashed = {replaced for migration in loader.disk_migrations.values() for replaced in migration.replaces}
    return sorted(f"{app}.{name}" for app, name in set(applied) - loader.disk_migrations.keys() - squashed)


def copy_sqlite(source: Path, target: Path) -> None:
    """Copies one moment of a database that may be in use, into a single file, and checks that the copy is sound."""
    with closing(sqlite3.connect(source, timeout=60)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def _keep_a_copy() -> Path:
    folder = Path(settings.DATA_DIR, "before-upgrade")
    draft = folder / "unfinished"
    try:
        folder.mkdir(exist_ok=True)
        draft.unlink(missing_ok=True)
        if connection.vendor == "sqlite":
            copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
        else:
            dump_postgresql(draft)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"The database needs an upgrade, but was left as it is because no copy could be made first ({error});"
            " mend that, or make a copy yourself and set THREEPASS_COPY_BEFORE_UPGRADE=0."
        ) from error
    suffix = "sqlite3" if connection.vendor == "sqlite" else "pgdump"
    copy = draft.replace(folder / f"{timezone.now():%Y-%m-%dT%H%M%S.%f}.{suffix}")
    for old in sorted(folder.glob(f"*.{suffix}"))[:-COPIES_KEPT]:
        old.unlink()
    return copy


def dump_postgresql(target: Path) -> None:
    if not shutil.which("pg_dump"):
        raise OSError("pg_dump is not installed")
    # pg_dump takes psql's arguments for where the database is and how to log in.
    psql, environment = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = ["pg_dump", "--format=custom", "--no-password", f"--file={target}", *psql[1:]]
    dump = subprocess.run(command, env=os.environ | (environment or {}), capture_output=True, text=True)
    if dump.returncode:
        raise OSError(dump.stderr.strip().partition("\n")[0])
