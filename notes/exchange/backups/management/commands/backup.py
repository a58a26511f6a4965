from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import filesizeformat

from notes.exchange.backups.backup import back_up
from notes.exchange.backups.stored import plain_failures


class Command(BaseCommand):
    help = "Write the database, the files and the secret key into one archive. The server may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="a ZIP file; one of that name is replaced once the new one is whole"
        )
        parser.add_argument(
            "--allow-missing-files", action="store_true", help="back up even if PDFs or attachments are lost or damaged"
        )

    def handle(self, *, file: Path, allow_missing_files: bool, **options: Any) -> None:
        if file.is_dir():
            raise CommandError(f"{file} is a folder; name a file in it, such as {file / 'threepass.zip'}.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        if file.resolve().is_relative_to(settings.DATA_DIR.resolve()):
            raise CommandError(f"A backup inside {settings.DATA_DIR} would be lost with it; choose another folder.")
        with plain_failures("No backup was made"):
            faulty = back_up(file.resolve(), allow_missing_files=allow_missing_files)
        if faulty:
            self.stderr.write(f"Files are missing or damaged ({len(faulty)}); `threepass doctor` names them.")
        self.stdout.write(f"Backed up to {file} ({' '.join(filesizeformat(file.stat().st_size).split())}).")
