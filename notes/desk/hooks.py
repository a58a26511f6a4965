from typing import Any

from django.dispatch import receiver

from notes.desk.refreshing import outdated_texts, refresh_texts
from readings.site.signals import starting


@receiver(starting)
def catch_up_with_the_renderer(**kwargs: Any) -> None:
    if outdated_texts().exists():
        refresh_texts.enqueue()
