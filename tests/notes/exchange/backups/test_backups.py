import hashlib
import io
import json
import shutil
import sqlite3
import stat
import zipfile
from contextlib import closing
from urllib.parse import quote

import pytest
import requests
from django.conf import settings as django_settings
from django.core.management import CommandError, call_command
from django.db import connection

from notes.exchange.backups import archive
from readings.index.queries import search
from readings.index.query import parse
from tests.access.world import MARKER, build_world
from tests.notes.exchange.backups.everything import everything
from tests.support import backends
from tests.support.making import PASSWORD
from tests.support.processes import Server, threepass
from tests.support.sources import TEX

DESCRIBE = f"""
import json
from readings.index.queries import search
from readings.index.query import parse
from readings.teams.access import Viewer
from tests.notes.exchange.backups.everything import everything
held = everything()
found = search(Viewer.of(User.objects.get(username="owner")), parse("{MARKER}")).ids
Library.objects.create(name="New").memberships.create(user=User.objects.create(username="new"))
print(json.dumps([held, sorted(found)]))
"""


def describe(data, **settings):
    """What a server holds and what a search finds there. It then adds rows, which fails if a sequence is behind."""
    return json.loads(threepass("shell", "--verbosity", "0", "--command", DESCRIBE, data=data, **settings).stdout)


def url_of_the_test_database():
    known = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{known['NAME']}"
    return f"postgres://{known['USER']}:{quote(known['PASSWORD'])}@{known['HOST']}:{known['PORT']}/{known['NAME']}"


@pytest.fixture
def furnished(transactional_db, owner, teammate, settings, tmp_path):
    """A backup of a library with one of everything, and a description of that library."""
    data = tmp_path / "original"
    data.mkdir()
    (data / "secret_key").write_text(django_settings.SECRET_KEY)
    settings.MEDIA_ROOT = data / "files"
    world = build_world(owner, teammate, shared=True)
    threepass("backup", tmp_path / "backup.zip", data=data, THREEPASS_DATABASE_URL=url_of_the_test_database())
    held, found = everything(), sorted(search(world.viewer, parse(MARKER)).ids)
    assert held["files"]
    assert found
    return tmp_path / "backup.zip", [held, found]


def test_a_restore_gives_back_all_data(furnished, tmp_path):
    backup, original = furnished
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    threepass("restore", backup, data=tmp_path / "laptop")
    assert describe(tmp_path / "laptop") == original


@pytest.mark.needs("initdb", "weed")
def test_all_data_survives_the_way_to_postgresql_with_s3_and_back(furnished, postgresql, tmp_path):
    backup, original = furnished
    with backends.s3() as bucket:
        large = {"data": tmp_path / "institute", "THREEPASS_DATABASE_URL": postgresql.new_database(), **bucket}
        threepass("restore", backup, **large)
        threepass("backup", tmp_path / "second.zip", **large)
        assert describe(**large) == original
        assert not (tmp_path / "institute" / "files").exists()
        assert_stored_files_are_served(tmp_path, large)
        threepass("restore", tmp_path / "second.zip", data=tmp_path / "back")
        # On SQLite, since each backup of PostgreSQL first migrates a new database to copy the rows into.
        for wrong, said in [("THREEPASS_S3_PREFIX", "missing in the bucket"), ("THREEPASS_S3_BUCKET", "No backup")]:
            mistaken = {"data": tmp_path / "back", **bucket, wrong: "other"}
            assert said in threepass("backup", tmp_path / "second.zip", check=False, **mistaken).stderr
    assert describe(tmp_path / "back") == original


def assert_stored_files_are_served(folder, settings):
    with Server(folder, "--no-worker", **settings) as server:
        url = server.url + server.shell(
            # The tests' quick hash of the password is one that a real server does not know.
            f"owner = User.objects.get(username='owner'); owner.set_password({PASSWORD!r}); owner.save()\n"
            "from django.urls import reverse; print(reverse('papers:pdf', args=[LatexSource.objects.get().file_id]))"
        )
        with server.signed_in("owner", PASSWORD) as visitor:
            part, beyond = (visitor.get(url, headers={"Range": f"bytes={span}"}) for span in ("0-4", "99999999-"))
            assert visitor.get(url.removesuffix(".pdf") + "/source/download/").content == TEX
        assert (part.status_code, part.content, beyond.status_code) == (206, b"%PDF-", 416)
        assert "/accounts/login/" in requests.get(url).url


@pytest.fixture(scope="module")
def small_backup(tmp_path_factory):
    """Made while its server ran."""
    folder = tmp_path_factory.mktemp("small")
    with Server(folder) as server:
        server.create_account("owner", PASSWORD)
        server.run("backup", folder / "backup.zip")
        refused = server.run("restore", "--replace", folder / "backup.zip", check=False)
        assert "in use, so nothing was restored" in refused.stderr
    return folder / "backup.zip"


def sql(database, script):
    with closing(sqlite3.connect(database)) as opened, opened:
        return [opened.execute(statement).fetchall() for statement in script.split(";")][-1]


def with_database_changed(backup, folder, script):
    with archive.open_verified(backup) as original, zipfile.ZipFile(folder / "changed.zip", "w") as zipped:
        database = original.zipped.extract(archive.DATABASE, folder)
        migrations = sql(database, f"{script}; SELECT app, name FROM django_migrations")
        writer = archive.ArchiveWriter(zipped)
        writer.add(archive.DATABASE, io.BytesIO((folder / archive.DATABASE).read_bytes()))
        writer.add(archive.SECRET_KEY, original.open(archive.SECRET_KEY))
        writer.finish(made_at=original.made_at, migrations=migrations)
    return folder / "changed.zip"


def test_data_is_replaced_only_when_asked_and_a_copy_is_kept(small_backup, tmp_path):
    data = shutil.copytree(small_backup.parent / "data", tmp_path / "data")
    names = "SELECT username FROM teams_user"
    sql(data / "threepass.sqlite3", "UPDATE teams_user SET username = 'later'")
    assert "add --replace" in threepass("restore", small_backup, data=data, check=False).stderr
    assert sql(data / "threepass.sqlite3", names) == [("later",)]
    threepass("restore", "--replace", small_backup, data=data)
    (kept,) = data.glob("before-restore/*/threepass.sqlite3")
    assert (sql(data / "threepass.sqlite3", names), sql(kept, names)) == ([("owner",)], [("later",)])


@pytest.mark.needs("initdb")
def test_a_character_that_postgresql_refuses_is_replaced(small_backup, on_postgresql, postgresql, tmp_path):
    nul = "UPDATE teams_user SET full_name = 'a' || char(0) || 'b'"
    threepass("restore", with_database_changed(small_backup, tmp_path, nul), data=tmp_path / "data", **on_postgresql)
    database = on_postgresql["THREEPASS_DATABASE_URL"].rpartition("/")[2]
    assert postgresql.sql("SELECT username, full_name FROM teams_user", database) == [("owner", "a\ufffdb")]


def test_a_newer_releases_backup_is_refused(small_backup, tmp_path):
    newer = "INSERT INTO django_migrations (app, name, applied) VALUES ('teams', '9999_later', '2030-01-01')"
    with pytest.raises(CommandError, match="newer version"):
        call_command("restore", with_database_changed(small_backup, tmp_path, newer))


def rezipped(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        members = change({name: zipped.read(name) for name in zipped.namelist()})
    with zipfile.ZipFile(result := io.BytesIO(), "w") as zipped:
        for name, member in members.items():
            zipped.writestr(name, member)
    return result.getvalue()


def with_a_file_outside(members):
    manifest = json.loads(members[archive.MANIFEST])
    manifest["sha256"]["files/../outside"] = hashlib.sha256(b"").hexdigest()
    return members | {"files/../outside": b"", archive.MANIFEST: json.dumps(manifest)}


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda content: b"", "not a threepass backup"),
        (lambda content: content[:-100], "cut short"),
        (lambda content: content[:999] + bytes([content[999] ^ 1]) + content[1000:], "damaged"),
        (lambda content: rezipped(content, lambda members: members | {archive.SECRET_KEY: "other"}), "damaged"),
        (lambda content: rezipped(content, lambda members: members | {archive.MANIFEST: "[]"}), "no readable"),
        (lambda content: rezipped(content, lambda members: {"notes.md": "A note."}), "no readable"),
        (lambda content: rezipped(content, with_a_file_outside), "damaged"),
    ],
)
def test_nothing_is_restored_from_a_damaged_archive(small_backup, tmp_path, spoil, said):
    (tmp_path / "spoilt.zip").write_bytes(spoil(small_backup.read_bytes()))
    with pytest.raises(CommandError, match=said):
        call_command("restore", tmp_path / "spoilt.zip", replace=True)


def test_a_backup_is_not_put_where_it_would_be_lost(settings, tmp_path):
    for target, said in [
        (settings.DATA_DIR / "b.zip", "lost"),
        (tmp_path, "is a folder"),
        (tmp_path / "a/b", "no folder"),
    ]:
        with pytest.raises(CommandError, match=said):
            call_command("backup", target)
