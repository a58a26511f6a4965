"""A wrong setting or a lost file never costs the earlier backup."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest

from tests.support.processes import THREEPASS, environment, migrated_folder, threepass, wait_until


@pytest.fixture(scope="module")
def good_backup(_filled_once, tmp_path_factory):
    threepass("backup", backup := tmp_path_factory.mktemp("good") / "backup.zip", data=_filled_once)
    return backup


@pytest.fixture
def target(good_backup, tmp_path):
    (tmp_path / "backups").mkdir()
    return shutil.copyfile(good_backup, tmp_path / "backups" / "backup.zip")


def refusal(target, **settings):
    before = target.read_bytes()
    refused = threepass("backup", target, check=False, **settings)
    assert (refused.returncode, target.read_bytes(), list(target.parent.iterdir())) == (1, before, [target])
    (line,) = refused.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    "command",
    ["backup out", "export --format json out", "papers", "add out", "doctor", "rebuild", "token", "snapshots"],
)
def test_a_mistyped_data_folder_is_refused_and_not_created(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    refused = threepass(*command.split(), data=tmp_path / "dtaa", check=False)
    assert refused.returncode == 1
    assert f"There is no threepass data in {tmp_path / 'dtaa'}" in refused.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_backup_is_verified_without_a_data_folder(good_backup, tmp_path):
    assert "is whole" in threepass("restore", "--verify-only", good_backup, data=tmp_path / "none").stdout
    assert list(tmp_path.iterdir()) == []


def test_a_missing_database_is_not_made_anew(filled, target):
    (filled / "threepass.sqlite3").unlink()
    assert "is missing or empty" in refusal(target, data=filled)
    assert "is missing or empty" in threepass("doctor", data=filled, check=False).stdout
    assert not (filled / "threepass.sqlite3").exists()


def test_an_unused_server_and_another_one_are_refused(filled, target, tmp_path):
    assert "has no account" in refusal(target, data=migrated_folder(tmp_path / "unused"))
    with closing(sqlite3.connect(filled / "threepass.sqlite3")) as database, database:
        database.execute("UPDATE teams_library SET id = lower(hex(randomblob(16)))")
    assert "holds other libraries" in refusal(target, data=filled)


@pytest.mark.needs("initdb")
def test_an_empty_postgresql_database_is_refused_and_left_empty(filled, target, postgresql):
    url = postgresql.new_database()
    assert "is missing or empty" in refusal(target, data=filled, THREEPASS_DATABASE_URL=url)
    assert postgresql.sql("SELECT * FROM pg_tables WHERE schemaname = 'public'", url.rpartition("/")[2]) == []


def test_lost_files_are_refused_until_that_is_allowed(filled, target):
    next(filled.glob("files/pdf/*/*")).write_bytes(b"%PDF-")
    assert f"damaged in {filled / 'files'} (1 of 2)" in refusal(target, data=filled)
    next(filled.glob("files/attachments/*/*")).unlink()
    assert f"missing in {filled / 'files'} (1 of 2)" in refusal(target, data=filled)
    shutil.rmtree(filled / "files")
    assert f"missing in {filled / 'files'} (2 of 2)" in refusal(target, data=filled)
    assert "missing or damaged (2)" in threepass("backup", "--allow-missing-files", target, data=filled).stderr


@contextmanager
def backup_under_way(data, target):
    """It cannot finish, because it is kept waiting for the content of a file."""
    os.mkfifo(pipe := data / "files" / "pipe")
    earlier = set(target.parent.glob("*/draft.zip"))
    with subprocess.Popen([*THREEPASS, "backup", target], env=environment(data)) as process:
        try:
            wait_until(lambda: set(target.parent.glob("*/draft.zip")) - earlier)
            with pipe.open("wb"):
                pipe.unlink()
                yield process
        finally:
            process.kill()


def test_a_backup_that_is_stopped_or_killed_leaves_nothing_for_long(filled, target):
    before = target.read_bytes()
    with backup_under_way(filled, target) as killed:
        killed.send_signal(signal.SIGKILL)
    (abandoned,) = target.parent.glob(".*")
    with backup_under_way(filled, target) as stopped:
        assert not abandoned.exists()
        (in_use,) = target.parent.glob(".*")
        threepass("backup", other := target.with_name("other.zip"), data=filled)
        assert in_use.exists()
        stopped.terminate()
        assert stopped.wait() != 0
    assert (set(target.parent.iterdir()), target.read_bytes()) == ({target, other}, before)


def test_output_that_is_not_utf8_loses_no_character(filled):
    def printed(*arguments):
        settings = environment(filled, PYTHONIOENCODING="cp1252")
        return subprocess.check_output([*THREEPASS, "papers", *arguments], env=settings).decode("cp1252")

    assert printed().startswith(r"\u0141ód\u017a \u2265 \u7a00\u758f \U0001f642 Müller")
    assert json.loads(printed("--json"))[0]["title"] == "Łódź ≥ 稀疏 🙂 Müller"
