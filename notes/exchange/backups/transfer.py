"""Moves every row between an SQLite file and the server's PostgreSQL, in either direction."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from readings.site.data import DATABASE_FILE

ALIAS = "archive"
BATCH_ROWS = 500


@contextmanager
def migrated_sqlite(folder: Path) -> Iterator[str]:
    """Makes the SQLite database in this folder current, creating it if need be, and gives it an alias."""
    # In a process of its own, where it is the default database: a data migration could otherwise write to the live one.
    settings = {"THREEPASS_DATA": str(folder), "THREEPASS_DATABASE_URL": "", "THREEPASS_COPY_BEFORE_UPGRADE": "0"}
    command = [sys.executable, "-P", "-m", "readings.site.cli", "migrate", "--no-input", "--skip-checks"]
    migration = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    if migration.returncode:
        raise CommandError(f"The backup's database could not be brought up to date:\n{migration.stderr}")
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / DATABASE_FILE), "OPTIONS": {"timeout": 20}}
    connections.settings[ALIAS] = connections.configure_settings({DEFAULT_DB_ALIAS: sqlite})[DEFAULT_DB_ALIAS]
    try:
        yield ALIAS
    finally:
        connections[ALIAS].close()
        del connections[ALIAS], connections.settings[ALIAS]


def copy_rows(*, source: str, target: str) -> None:
    """Replaces all of the target's rows with one moment of the source's, or changes nothing."""
    tables = stored_models()
    reader, writer = connections[source], connections[target]
    with transaction.atomic(using=source), transaction.atomic(using=target), writer.cursor() as cursor:
        if reader.vendor == "postgresql":
            with reader.cursor() as snapshot:
                snapshot.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for statement in writer.ops.sql_flush(no_style(), [model._meta.db_table for model in tables]):
            cursor.execute(statement)
        for model in tables:  # In any order: both databases check foreign keys only at the commit.
            _copy_table(model, source, writer)
        for statement in writer.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def stored_models() -> list[type[models.Model]]:
    return [
        model for model in apps.get_models(include_auto_created=True) if model._meta.managed and not model._meta.proxy
    ]


def _copy_table(model: type[models.Model], source: str, writer: BaseDatabaseWrapper) -> None:
    # Plain INSERTs, because saving models would send signals and renew their timestamps.
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = writer.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    stored = model._base_manager.using(source).order_by("pk").values_list(*(field.attname for field in fields))
    rows = stored.iterator(BATCH_ROWS)
    with writer.cursor() as cursor:
        while batch := list(islice(rows, BATCH_ROWS)):
            values = [[_prepared(*cell, writer) for cell in zip(fields, row, strict=True)] for row in batch]
            try:
                cursor.executemany(insert, values)
            except DatabaseError as error:
                raise CommandError(f"A row of {model._meta.db_table} could not be copied: {error}") from error


def _prepared(field: "models.Field[Any, Any]", value: Any, writer: BaseDatabaseWrapper) -> Any:
    if isinstance(field, models.JSONField) and not field.null:
        return field.get_db_prep_value(_without_nul(value), writer)  # Here None is JSON's null, not SQL's.
    return field.get_db_prep_save(_without_nul(value), writer)


def _without_nul(value: Any) -> Any:
    """SQLite stores the NUL character, which text from PDFs can hold; PostgreSQL refuses it."""
    match value:
        case str():
            return value.replace("\0", "\N{REPLACEMENT CHARACTER}")
        case list():
            return [_without_nul(item) for item in value]
        case dict():
            return {_without_nul(key): _without_nul(item) for key, item in value.items()}
    return value
