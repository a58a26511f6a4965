"""Looks for what is missing or damaged, and changes nothing."""

import os
import stat
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Q
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from notes.hosting.stored import stored_digest
from notes.texts.models import Attachment
from readings.papers.models import PaperFile
from readings.site.data import SECRET_KEY_FILE
from readings.site.upgrade import unknown_migrations

Problems = Iterator[str]


def database() -> Problems:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            for (finding,) in cursor.execute("PRAGMA integrity_check(10)").fetchall():
                if finding != "ok":
                    yield f"The database is damaged ({finding}); restore a backup."
            for table, row, parent, _ in cursor.execute("PRAGMA foreign_key_check").fetchmany(10):
                yield f"Row {row} of {table} refers to a row of {parent} that is gone."
    executor = MigrationExecutor(connection)
    if unknown_migrations(executor.loader.applied_migrations, executor.loader):
        yield "The database was last used by a newer version of threepass; upgrade this one."
    elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
        yield "The database is not set up for this version yet; `threepass migrate` does that, as does any start."


def files() -> Problems:
    digest = cache(stored_digest)
    for what, name, sha256 in _files_that_rows_name():
        if digest(name) != sha256:
            yield f"{what} is {'damaged' if digest(name) else 'missing'}; copy files/{name} back from a backup."


def _files_that_rows_name() -> Iterator[tuple[str, str, str]]:
    for file in PaperFile.objects.select_related("paper").defer("extraction").order_by("paper__title").iterator():
        yield f"The PDF of “{file.paper.name}”", file.storage_name, file.sha256
    for image in Attachment.objects.select_related("scope__author").iterator():
        # Not the title of its note, which is private.
        yield f"An image of {image.scope.author.username}", image.storage_name, image.sha256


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
    "Database": database,
    "Files": files,
    "Jobs": jobs,
}
