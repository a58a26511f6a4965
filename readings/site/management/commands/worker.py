import signal
import time
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand

from readings.site.upkeep import start_the_clock
from readings.site.worker import run_until_idle, working_in_background


class Command(BaseCommand):
    help = "Fetch and extract papers without serving pages. Any number of workers may run at once."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--until-idle", action="store_true", help="stop when no job is due")

    def handle(self, *, until_idle: bool, **options: Any) -> None:
        if until_idle:
            run_until_idle()
            return
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        start_the_clock()
        with working_in_background(grace_seconds=60), suppress(KeyboardInterrupt):
            self.stdout.write("Waiting for jobs. Ctrl+C stops.")
            self.stdout.flush()
            while True:
                time.sleep(3600)
