from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from readings.site.signals import starting
from readings.teams.access import give_library
from readings.teams.first_account import claim_path
from readings.teams.models import User


@receiver(post_save, sender=User)
def every_account_gets_a_library(instance: User, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        give_library(instance)


@receiver(starting)
def offer_the_first_account(**kwargs: Any) -> tuple[str, str] | None:
    path = claim_path()
    return ("Make the first account with this link, which works once:", path) if path else None
