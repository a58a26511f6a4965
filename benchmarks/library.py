"""A data folder that holds a large library, for the benchmarks to serve."""

import gc
import os
import sys
import time
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import django

from tests.support.processes import threepass

if TYPE_CHECKING:
    from readings.teams.access import Viewer
    from readings.teams.models import User

TEAMMATES = 4


def set_up_django(data: Path, **settings: str) -> None:
    threepass("clearsessions", data=data, **settings)  # Any command creates and migrates the folder.
    os.environ.update(settings, THREEPASS_DATA=str(data), THREEPASS_OFFLINE="1")
    os.environ["DJANGO_SETTINGS_MODULE"] = "readings.site.settings"
    django.setup()


def open_library(data: Path, size: int, **settings: str) -> "Viewer":
    """Sets Django up in this process on `data`, and fills it unless an earlier run has."""
    set_up_django(data, **settings)

    from django.db import connection, transaction

    from benchmarks.fillers import Stock, fillers
    from readings.teams.access import Viewer
    from readings.teams.models import User
    from tests.support.making import make_user

    if reader := User.objects.filter(username="reader").first():
        return Viewer.of(reader)
    if connection.vendor == "sqlite":  # A log of gigabytes slows every read. The next connection has one again.
        connection.cursor().executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-2000000")
    gc.set_threshold(200_000, 50, 1000)
    with transaction.atomic():
        viewer = Viewer.of(make_user("reader"))
        teammates = [make_user(f"teammate{number}", viewer.library) for number in range(TEAMMATES)]
        stock = Stock(size, viewer, teammates, Random(0))
        for filler in (filler for filler in fillers() if hasattr(filler, "fill")):
            started = time.perf_counter()
            filler.fill(stock)
            connection.cursor().execute("ANALYZE")
            print(f"{filler.__name__}: {time.perf_counter() - started:.0f} s", file=sys.stderr)
    connection.close()
    return viewer


def credentials(user: "User") -> dict[str, str]:
    """The headers of a signed-in browser."""
    from django.conf import settings
    from django.test import Client

    client = Client()
    client.force_login(user)
    session, token = client.cookies[settings.SESSION_COOKIE_NAME], "t" * 32
    return {"Cookie": f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={token}", "X-CSRFToken": token}
