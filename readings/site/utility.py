"""Django's command line, with refusals and outages told in one plain sentence."""

import sys
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.management import BaseCommand, CommandError, ManagementUtility
from django.db import OperationalError

from readings.site.refusals import Refused


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        if subcommand not in ("check", "migrate", "makemigrations"):
            command.requires_system_checks = []  # They would load every view, which takes half a second.
        execute = command.execute

        def execute_plainly(*args: Any, **options: Any) -> Any:
            try:
                return execute(*args, **options)
            except (CommandError, Refused, PermissionDenied, OperationalError) as error:
                if options.get("traceback"):
                    raise
                lead = "The database cannot be used: " if isinstance(error, OperationalError) else ""
                print(f"{lead}{error}", file=sys.stderr)
                sys.exit(getattr(error, "returncode", 1))

        command.execute = execute_plainly  # type: ignore[method-assign]
        return command
