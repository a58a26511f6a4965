import logging
from typing import Any

from django.dispatch import receiver
from django.template.loader import render_to_string

from notes.exchange.backups import snapshots
from readings.site.panels import panel
from readings.site.signals import minute_passed, starting
from readings.teams.access import ReaderRequest
from readings.teams.models import User

logger = logging.getLogger(__name__)

minute_passed.connect(snapshots.Schedule().make_if_due, weak=False)


@receiver(starting)
def warn_of_an_emptied_database(**kwargs: Any) -> None:
    if snapshots.latest() and not User.objects.exists():
        logger.warning("The database is empty, but there are snapshots of an earlier one: see `threepass snapshots`.")


@panel("dashboard.foot")
def last_snapshot(request: ReaderRequest) -> str | None:
    return _about_snapshots("notes/exchange/backups/_last_snapshot.html")


@panel("account.sections", order=90)
def backups(request: ReaderRequest) -> str | None:
    return _about_snapshots("notes/exchange/backups/_backups.html")


def _about_snapshots(template: str) -> str | None:
    if not snapshots.are_kept():
        return None
    return render_to_string(template, {"snapshot": snapshots.latest(), "failed": snapshots.last_failure()})
