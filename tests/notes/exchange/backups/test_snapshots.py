import io
import shutil
import sqlite3
import stat
from contextlib import closing, suppress
from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from notes.exchange.backups import backup, snapshots
from notes.writing.texts.models import Text
from tests.support.making import make_reading, make_user
from tests.support.processes import Server, threepass, wait_until

__test__ = connection.vendor == "sqlite"  # PostgreSQL gets no snapshots.


def test_a_snapshot_brings_back_a_database_that_was_lost(filled, tmp_path):
    abandoned = filled / "snapshots" / ".threepass-backup-killed"
    abandoned.mkdir(parents=True)
    (abandoned / "draft.zip").touch()
    with Server(tmp_path, data=filled) as server:
        (snapshot,) = wait_until(lambda: list(filled.glob("snapshots/*.zip")), lambda: server.output)
        wait_until(lambda: list(snapshot.parent.iterdir()) == [snapshot])
    assert stat.S_IMODE(snapshot.stat().st_mode) == 0o600

    for part in filled.glob("threepass.sqlite3*"):
        part.write_text("Not a database. " * 100)
    assert "`threepass snapshots` lists" in threepass("serve", data=filled, check=False).stderr
    assert f"{snapshot}  made at" in threepass("snapshots", data=filled).stdout
    threepass("restore", "--replace", snapshot, data=filled)
    assert f", in {snapshot}" in threepass("doctor", data=filled).stdout
    threepass("export", "--format", "json", tmp_path / "export.json", data=filled)
    assert "Worth keeping." in (tmp_path / "export.json").read_text(encoding="utf-8")
    assert list(filled.glob("before-restore/*/threepass.sqlite3"))

    assert "neither in it nor here (2)" in threepass("restore", snapshot, data=tmp_path / "elsewhere").stderr


@pytest.fixture
def run_on(transactional_db, settings, tmp_path, monkeypatch):
    """Starts a server on each of these days, and gives the days of the snapshots that are then kept."""
    settings.DATA_DIR = tmp_path
    (tmp_path / "secret_key").touch(mode=0o600)

    def run(*days):
        for day in days:
            with monkeypatch.context() as clock:
                clock.setattr(timezone, "now", lambda day=day: datetime.combine(day, time(9, 30), UTC))
                snapshots.Schedule().make_if_due()
        return [each.made_at.date() for each in snapshots.newest_first()][::-1]

    return run


@pytest.fixture
def reading(run_on):
    return make_reading(make_user("owner"), sentence="A sentence that took a long time to write.")


def days(month, *numbers):
    return [date(2030, month, number) for number in numbers]


def doctor():
    with suppress(CommandError):
        call_command("doctor", stdout=(report := io.StringIO()))
    return report.getvalue()


def test_the_last_days_of_use_are_kept_and_the_first_of_three_months(run_on, reading, settings):
    settings.SNAPSHOTS = 2
    kept = run_on(*days(1, 5), *days(3, 9, 20), *days(4, 2), *days(8, 3, 3, 4, 17, 29))
    assert kept == [*days(3, 9), *days(4, 2), *days(8, 3, 17, 29)]


def test_snapshots_from_before_a_loss_are_not_rotated_away(run_on, reading, settings):
    settings.SNAPSHOTS = 2
    good = run_on(*days(1, 1, 2, 3))
    Text.objects.update(body="")
    assert run_on(*days(2, 1), *days(3, 1), *days(4, 1), *days(5, 1)) == [*good, *days(3, 1), *days(4, 1), *days(5, 1)]


def test_a_wrong_clock_neither_stops_snapshots_nor_removes_them(run_on, reading, settings):
    settings.SNAPSHOTS = 1
    future, today = date(2099, 1, 1), date(2030, 1, 1)
    assert run_on(future, today) == [today, future]


def test_none_is_made_without_an_account_or_when_turned_off(run_on, settings):
    assert run_on(*days(1, 1)) == []
    make_user("owner")
    settings.SNAPSHOTS = 0
    assert run_on(*days(1, 1)) == []


def test_a_damaged_database_is_reported_and_pushes_nothing_out(
    run_on, reading, client_of, settings, tmp_path, monkeypatch
):
    settings.SNAPSHOTS = 1
    client, today = client_of(reading.reader), timezone.localdate()
    good = run_on(today - timedelta(days=1))
    assert "was made yesterday at 09:30" in client.get("/", follow=True).text

    backup.copy_sqlite(connection.settings_dict["NAME"], damaged := tmp_path / "damaged.sqlite3")
    with closing(sqlite3.connect(damaged)) as opened:
        (page,) = opened.execute("SELECT rootpage FROM sqlite_master WHERE name = 'texts_text'").fetchone()
    with damaged.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(bytes(4096))
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", damaged)
        assert run_on(today) == good
    assert "snapshot of the database failed" in client.get("/", follow=True).text
    assert "The database is damaged" in doctor()

    assert today in run_on(today)
    assert "was made today at 09:30" in client.get("/account/", follow=True).text
    assert "Snapshots: ok" in doctor()


def test_a_snapshot_leaves_room_on_the_disk(run_on, reading, monkeypatch):
    monkeypatch.setattr(snapshots, "SPARE_BYTES", shutil.disk_usage(snapshots.folder().parent).total)
    assert run_on(*days(1, 1)) == []
    assert "The disk has less than" in doctor()


def test_a_snapshot_needs_no_turn_at_writing(run_on, reading):
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert run_on(*days(1, 1)) == days(1, 1)
