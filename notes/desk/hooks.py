from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.html import format_html

from notes.desk.refreshing import outdated_texts, refresh_texts
from readings.site.panels import panel
from readings.site.signals import starting
from readings.teams.access import ReaderRequest


@receiver(starting)
def catch_up_with_the_renderer(**kwargs: Any) -> None:
    if outdated_texts().exists():
        refresh_texts.enqueue()


@panel("header.menu", order=80)
def trash_link(request: ReaderRequest) -> str:
    return format_html('<a href="{}">Trash</a>', reverse("desk:trash"))
