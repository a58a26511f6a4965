from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from notes.exchange.api.tokens import issue_token
from readings.teams.access import Viewer
from readings.teams.commands import add_user_argument, chosen_user, chosen_viewer


class Command(BaseCommand):
    help = "Print a new token for /api/. It is shown only this once, and is revoked on the account's page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_user_argument(parser)
        parser.add_argument("--library", metavar="NAME", help="for calls that name none (default: the account's first)")
        parser.add_argument("--name", default="From the terminal", help="what it is for")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["library"]:
            viewer = chosen_viewer(options)
        else:
            viewer = Viewer.of(chosen_user(options))
            viewer = viewer.within(viewer.library_ids[0])
            if viewer.has_several_libraries:
                self.stderr.write(f"Calls that name no library will use {viewer.library.name}; --library sets another.")
        self.stdout.write(issue_token(user=viewer.user, name=options["name"], library_id=viewer.library.pk))
