from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from notes.api.tokens import issue_token
from readings.teams.commands import add_user_argument, chosen_user


class Command(BaseCommand):
    help = "Print a new token for /api/. It is shown only this once, and is revoked on the account's page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_user_argument(parser)
        parser.add_argument("--name", default="From the terminal", help="what it is for")

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(issue_token(user=chosen_user(options), name=options["name"]))
