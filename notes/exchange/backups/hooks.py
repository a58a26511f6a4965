import logging
from typing import Any

from django.dispatch import receiver

from notes.exchange.backups import snapshots
from notes.exchange.backups.templatetags.backups import backups_section
from readings.site.signals import minute_passed, starting
from readings.teams.models import User
from readings.teams.signals import account_shown

logger = logging.getLogger(__name__)

minute_passed.connect(snapshots.Schedule().make_if_due, weak=False)


@receiver(starting)
def warn_of_an_emptied_database(**kwargs: Any) -> None:
    if snapshots.latest() and not User.objects.exists():
        logger.warning("The database is empty, but there are snapshots of an earlier one: see `threepass snapshots`.")


@receiver(account_shown)
def tell_of_backups(**kwargs: Any) -> str:
    return backups_section()
