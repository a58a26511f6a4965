from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management import BaseCommand
from django.urls import reverse

from readings.teams.commands import add_user_argument, chosen_user


class Command(BaseCommand):
    help = "Print a link with which someone chooses a new password. It works once, within three days."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_user_argument(parser)
        parser.add_argument(
            "--url", default=settings.PUBLIC_URL or "http://127.0.0.1:8000", help="the server's address"
        )

    def handle(self, *, url: str, **options: Any) -> None:
        user = chosen_user(options)
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        self.stdout.write(url.rstrip("/") + reverse("account_reset_password_from_key", kwargs=key))
