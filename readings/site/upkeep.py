"""What a server does beside its jobs, so that it needs no cron."""

import threading
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections, transaction
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from readings.site.signals import minute_passed
from readings.site.storage import UNFINISHED

FINISHED_JOBS_KEPT = timedelta(days=14)
DRAFTS_KEPT = timedelta(days=1)
FEW_ROWS = 50  # Below this, any plan is quick.


def start_the_clock() -> None:
    """Sends `minute_passed` for as long as this process lives, so its receivers must allow being cut off."""

    def tick() -> None:
        while True:
            minute_passed.send_robust(None)
            connections.close_all()
            time.sleep(60)

    threading.Thread(target=tick, name="clock", daemon=True).start()


def tidy() -> None:
    DBTaskResult.objects.finished().filter(finished_at__lt=timezone.now() - FINISHED_JOBS_KEPT).delete()
    call_command("clearsessions")
    for draft in Path(settings.MEDIA_ROOT, UNFINISHED).glob("*"):
        with suppress(FileNotFoundError):
            if draft.stat().st_mtime < time.time() - DRAFTS_KEPT.total_seconds():
                draft.unlink()


def refresh_statistics() -> list[str]:
    """Analyses the SQLite tables that have doubled or halved, and names them. PostgreSQL sees to that itself.

    `PRAGMA optimize` would not do: before SQLite 3.46 it looks only at tables that its own connection has queried.
    """
    if connection.vendor != "sqlite":
        return []
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        known: dict[str, int] = {}
        if cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat1'").fetchone():
            known = dict(cursor.execute("SELECT tbl, max(CAST(stat AS INT)) FROM sqlite_stat1 GROUP BY tbl").fetchall())
        stale = []
        for table in connection.introspection.django_table_names(only_existing=True):
            (now,) = cursor.execute(f"SELECT count(*) FROM {quote(table)}").fetchone()
            fewer, more = sorted([now, known.get(table, 0)])
            if more >= max(FEW_ROWS, 2 * fewer):
                cursor.execute(f"ANALYZE {quote(table)}")
                stale.append(table)
        if stale:
            # The other connections read statistics again only when the schema has changed.
            with transaction.atomic():
                cursor.execute("CREATE VIEW statistics_changed AS SELECT 1")
                cursor.execute("DROP VIEW statistics_changed")
    return stale
