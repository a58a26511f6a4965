"""Looks for what is missing or damaged, and changes nothing."""

import os
import stat
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Q
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from notes.exchange.backups import snapshots
from notes.exchange.backups.archive import open_verified
from notes.exchange.backups.stored import needed_files, stored_digest
from readings.site.data import SECRET_KEY_FILE
from readings.site.upgrade import missing_database, unknown_migrations

Problems = Iterator[str]


def database() -> Problems:
    if missing := missing_database():
        yield missing
        return
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            for (finding,) in cursor.execute("PRAGMA integrity_check(10)").fetchall():
                if finding != "ok":
                    yield f"The database is damaged ({finding}); restore a snapshot or a backup."
            for table, row, parent, _ in cursor.execute("PRAGMA foreign_key_check").fetchmany(10):
                yield f"Row {row} of {table} refers to a row of {parent} that is gone."
    executor = MigrationExecutor(connection)
    if unknown_migrations(executor.loader.applied_migrations, executor.loader):
        yield "The database was last used by a newer version of threepass; upgrade this one."
    elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
        yield "The database is not set up for this version yet; `threepass migrate` does that, as does any start."


def files() -> Problems:
    digest = cache(stored_digest)
    for what, name, sha256 in needed_files():
        if digest(name) != sha256:
            yield f"{what} is {'damaged' if digest(name) else 'missing'}; copy files/{name} back from a backup."


def daily_snapshots() -> Problems:
    if snapshots.are_kept() and (failure := snapshots.last_failure()):
        yield f"The last snapshot failed, and a running server tries again each hour. {failure}"
    if latest := snapshots.latest():
        try:
            with open_verified(latest.path):
                pass
        except CommandError as error:
            yield str(error)


def jobs() -> Problems:
    now = timezone.now()
    long_ago = now - timedelta(minutes=15)
    overdue = DBTaskResult.objects.ready().filter(enqueued_at__lt=long_ago).exclude(run_after__range=(long_ago, now))
    active = DBTaskResult.objects.filter(Q(started_at__gte=long_ago) | Q(finished_at__gte=long_ago))
    if (waiting := overdue.count()) and not active.exists():
        yield f"Jobs are waiting ({waiting}), and no worker takes them; start `threepass serve` or `threepass worker`."
    for job in DBTaskResult.objects.failed().filter(finished_at__gte=now - timedelta(days=1))[:10]:
        reason = job.traceback.strip().rpartition("\n")[2]
        yield f"The job {job.task_path} failed at {job.finished_at:%Y-%m-%d %H:%M} UTC: {reason}"


def installation() -> Problems:
    if not finders.find("built/main.js"):
        yield "The browser's files are not built; install threepass again."
    key = Path(settings.DATA_DIR, SECRET_KEY_FILE)
    if os.name == "posix" and key.stat().st_mode & stat.S_IROTH:
        yield f"{key} is not private; run `chmod 600` on it."


# The checks after that of the database read from it.
CHECKS: dict[str, Callable[[], Problems]] = {
    "Installation": installation,
    "Snapshots": daily_snapshots,
    "Database": database,
    "Files": files,
    "Jobs": jobs,
}
