from typing import Any

from django.core.management import BaseCommand

from readings.site.signals import rebuild_requested
from readings.site.worker import run_until_idle


class Command(BaseCommand):
    help = "Make all derived data again: extraction, HTML, links, the search index and scores. Corrections are kept."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        self.stdout.write("Rebuilding. The server may keep running.")
        rebuild_requested.send(sender=None)
        run_until_idle()
        self.stdout.write("Rebuilt.")
