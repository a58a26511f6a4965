"""`--user` and `--library`, for the commands that act for an account."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from django.core.management import CommandError

from readings.teams.access import Viewer
from readings.teams.models import User


def add_user_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--user", metavar="NAME", help="the account; it may be left out where there is only one")


def add_viewer_arguments(parser: ArgumentParser) -> None:
    add_user_argument(parser)
    parser.add_argument("--library", metavar="NAME", help="its library; it may be left out where there is only one")


def chosen_user(options: Mapping[str, Any]) -> User:
    if name := options.get("user"):
        if user := User.objects.filter(username=name).first() or User.objects.filter(username__iexact=name).first():
            return user
        raise CommandError(f"There is no account named {name}.")
    match list(User.objects.order_by("username")[:11]):
        case []:
            raise CommandError("There is no account yet; `threepass createsuperuser` makes one.")
        case [user]:
            return user
        case users:
            names = ", ".join(user.username for user in users[:10]) + (", …" if len(users) > 10 else "")
            raise CommandError(f"There are several accounts ({names}); name one with --user.")


def chosen_viewer(options: Mapping[str, Any]) -> Viewer:
    """Never in the library last chosen in a browser: a script must do the same each time that it runs."""
    viewer, name = Viewer.of(chosen_user(options)), options.get("library")
    libraries = [membership.library for membership in viewer.memberships.values()]
    if not name:
        if viewer.has_several_libraries:
            names = ", ".join(library.name for library in libraries)
            raise CommandError(f"The account has several libraries ({names}); name one with --library.")
        return viewer
    named = [library for library in libraries if name.casefold() in (library.name.casefold(), str(library.pk))]
    if len(named) != 1:
        choices = ", ".join(f"{library.name} ({library.pk})" for library in libraries)
        raise CommandError(f"--library takes the name or ID of exactly one of these: {choices}.")
    return viewer.within(named[0].pk)
