from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from notes.exchange.backups import doctor, snapshots
from notes.exchange.backups.stored import plain_failures


class Command(BaseCommand):
    help = "Report a damaged database, missing or damaged files, failed snapshots and stuck jobs. Nothing is changed."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        if latest := snapshots.latest():
            self.stdout.write(f"Last snapshot: {latest.made_at:%Y-%m-%d %H:%M}, in {latest.path}")
        else:
            self.stdout.write(f"Last snapshot: {'none yet' if snapshots.are_kept() else 'none are kept'}")
        found = 0
        for name, check in doctor.CHECKS.items():
            try:
                with plain_failures("The storage cannot be read"):
                    problems = list(check())
            except DatabaseError as error:
                problems = [f"The database cannot be read: {str(error).splitlines()[0]}"]
            self.stdout.write(f"{name}:" if problems else f"{name}: ok")
            for problem in problems:
                self.stdout.write(f"  {problem}")
            found += len(problems)
            if problems and check is doctor.database:
                break
        if found:
            raise CommandError(f"Problems found: {found}.")
