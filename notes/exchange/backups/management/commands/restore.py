from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from notes.exchange.backups.archive import open_verified
from notes.exchange.backups.restore import restore
from notes.exchange.backups.stored import needed_files, plain_failures, stored_names


class Command(BaseCommand):
    help = "Verify a backup or a snapshot and restore it, into SQLite or PostgreSQL. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--replace", action="store_true", help="overwrite the data that is here, keeping a copy of it")
        how.add_argument("--verify-only", action="store_true", help="check the archive, and restore nothing")

    def handle(self, *, file: Path, replace: bool, verify_only: bool, **options: Any) -> None:
        with open_verified(file) as backup, plain_failures("The restore stopped"):
            if verify_only:
                self.stdout.write(f"The backup of {backup.made_at} is whole.")
                return
            kept = restore(backup, replace=replace)
            missing = {file.name for file in needed_files()}.difference(stored_names())
        self.stdout.write(f"Restored the backup of {backup.made_at}.")
        if kept:
            self.stdout.write(f"The database that it replaced is in {kept}.")
        if missing:
            self.stderr.write(
                f"PDFs or attachments were neither in it nor here ({len(missing)}); `threepass doctor` names them."
            )
