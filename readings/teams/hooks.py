from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from readings.site.panels import panel
from readings.site.signals import starting
from readings.teams.access import ReaderRequest, give_library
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


@panel("header.library")
def switcher(request: ReaderRequest) -> str:
    viewer = request.viewer
    others = [membership.library for membership in viewer.memberships.values() if membership != viewer.membership]
    return render_to_string("readings/teams/_switcher.html", {"viewer": viewer, "others": others}, request)


@panel("header.menu", order=80)
def account_link(request: ReaderRequest) -> str:
    return format_html('<a href="{}">Account</a>', reverse("teams:account"))
