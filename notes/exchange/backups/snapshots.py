"""A copy of the SQLite database for each day on which the server runs.

A snapshot is a backup archive without the stored files, which never change, so `threepass restore` takes it too.
"""

import json
import logging
import shutil
import sqlite3
import time
import zipfile
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from notes.exchange.backups import archive
from notes.exchange.backups.backup import copy_database, write_archive
from notes.exchange.backups.scratch import clear_abandoned, scratch_folder
from notes.writing.texts.models import Text
from readings.papers.models import Paper
from readings.site.data import SNAPSHOTS_FOLDER
from readings.site.locks import holding
from readings.teams.models import User

logger = logging.getLogger(__name__)

MONTHS_KEPT = 3
RETRY_SECONDS = 3600
SPARE_BYTES = 100 * 1024 * 1024  # A snapshot must not take the room that saves need.


@dataclass(frozen=True)
class Snapshot:
    path: Path
    made_at: datetime
    papers: int
    characters: int

    @classmethod
    def at(cls, path: Path) -> Self | None:
        try:
            with zipfile.ZipFile(path) as zipped:
                about = json.loads(zipped.read(archive.MANIFEST))
            made_at = timezone.localtime(datetime.fromisoformat(about["made_at"]))
            return cls(path, made_at, about["papers"], about["characters"])
        except archive.UNREADABLE:
            return None

    def holds_much_more_than(self, other: Self) -> bool:
        return self.papers > 1.1 * other.papers or self.characters > 1.1 * other.characters


def are_kept() -> bool:
    return connection.vendor == "sqlite" and settings.SNAPSHOTS > 0


def folder() -> Path:
    return Path(settings.DATA_DIR, SNAPSHOTS_FOLDER)


def newest_first() -> Iterable[Snapshot]:
    return filter(None, map(Snapshot.at, sorted(folder().glob("????-??-??.zip"), reverse=True)))


def latest() -> Snapshot | None:
    return next(iter(newest_first()), None)


def last_failure() -> str | None:
    """Why the last attempt failed, if it did."""
    with suppress(OSError):
        return _failure_file().read_text(encoding="utf-8") or "The disk is full."
    return None


def _failure_file() -> Path:
    return Path(settings.DATA_DIR, "snapshot-failed.txt")


class Schedule:
    """Goes by the calendar and not by a timer, because a laptop is asleep at most hours."""

    def __init__(self) -> None:
        self._retry_at = 0.0

    def make_if_due(self, **kwargs: object) -> None:
        if not are_kept() or time.time() < self._retry_at:
            return
        try:
            with holding("snapshot"):
                clear_abandoned(folder())
                today = folder() / f"{timezone.localdate()}.zip"
                if not Snapshot.at(today) and User.objects.exists():
                    _make(today)
                    _rotate(today)
                _failure_file().unlink(missing_ok=True)
        except (OSError, sqlite3.Error, DatabaseError, CommandError) as error:
            logger.warning("Today's snapshot of the database could not be made. %s", error)
            self._retry_at = time.time() + RETRY_SECONDS
            with suppress(OSError):
                _failure_file().write_text(str(error), encoding="utf-8")


def _make(target: Path) -> None:
    folder().mkdir(mode=0o700, exist_ok=True)
    needed = 2 * Path(connection.settings_dict["NAME"]).stat().st_size + SPARE_BYTES
    if shutil.disk_usage(folder()).free < needed:
        raise OSError(f"The disk has less than the {needed / 2**20:,.0f} MB free that it needs.")
    with scratch_folder(folder()) as scratch:
        database = copy_database(scratch)
        with closing(sqlite3.connect(database)) as copy:
            (papers,) = copy.execute(f"SELECT count(*) FROM {Paper._meta.db_table}").fetchone()
            (characters,) = copy.execute(f"SELECT total(length(body)) FROM {Text._meta.db_table}").fetchone()
        draft, _ = write_archive(database, papers=papers, characters=int(characters))
        draft.replace(target)


def _rotate(newest_path: Path) -> None:
    """Those from before a loss of data are rotated apart, so that no snapshot of what was left pushes them out."""
    # Any with a later date were made while the clock was wrong, or it is wrong today.
    newest, *earlier = (each for each in newest_first() if each.path <= newest_path)
    fuller = [each for each in earlier if each.holds_much_more_than(newest)]
    for series in (fuller, [newest, *(each for each in earlier if each not in fuller)]):
        first_of_month = {each.path.name[: len("2000-01")]: each for each in series}
        kept = {*series[: settings.SNAPSHOTS], *list(first_of_month.values())[:MONTHS_KEPT]}
        for snapshot in set(series) - kept:
            snapshot.path.unlink()
