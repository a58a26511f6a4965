"""What each release stored opens whole. Only commands, HTTP and SQL are used, so the code may move freely."""

import html
import io
import json
import lzma
import re
import shutil
import sqlite3
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import requests
from bs4 import BeautifulSoup

from tests.releases.stored import files_of, lost_records, lost_rows, lost_values, tables_of
from tests.support.processes import Server, threepass

DATABASE = "threepass.sqlite3"
JOBS = "django_tasks_database_dbtaskresult"


class Release:
    def __init__(self, folder, scratch):
        self.folder = folder
        self.expected = json.loads((folder / "expected.json").read_bytes())
        data = self.unpack(scratch)
        self.files, self.tables = files_of(data), tables_of(data / DATABASE)

    def unpack(self, target):
        with tarfile.open(self.folder / "data.tar.xz") as packed:
            packed.extraction_filter = getattr(tarfile, "data_filter", None)
            packed.extractall(target)
        return target / "data"

    def assert_all_is_in(self, data):
        assert_none(lost_rows(self.tables, tables_of(data / DATABASE)))
        assert_none(lost_values(self.files, files_of(data), "data"))

    def assert_all_is_shown_by(self, server):
        """To a browser that was signed in before the upgrade, to a password, to the API token, and to a stranger."""
        visitors = {name: requests.Session() for name in ("owner", "token", None)}
        visitors["teammate"] = server.signed_in("teammate", self.expected["password"])
        visitors["owner"].cookies["sessionid"] = self.expected["session"]
        visitors["token"].headers["Authorization"] = f"Bearer {self.expected['token']}"
        for visitor in visitors.values():
            visitor.trust_env = False
        assert_none(not_shown(server, visitors, self.expected["pages"]))
        for path in self.expected["hidden_from_teammate"]:
            assert [visitors[name].get(server.url + path).status_code for name in ("owner", "teammate")] == [200, 404]
        return visitors["owner"]


def assert_none(faults):
    listed = "\n".join(faults)
    assert not listed, listed


def not_shown(server, visitors, pages):
    for page in pages:
        response = visitors[page["user"]].get(server.url + page["path"])
        if response.status_code != 200:
            yield f"{page['path']} answers {response.status_code}"
            continue
        text = text_of(response.content)
        yield from (f"{page['path']} lacks {words!r}" for words in page["shows"] if words not in text)


def text_of(content):
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as zipped:
            content = b"\n".join(map(zipped.read, zipped.namelist()))
    return html.unescape(re.sub("</?mark>", "", content.decode(errors="replace")))


def sql(data, script):
    with closing(sqlite3.connect(data / DATABASE)) as opened:
        opened.executescript(script)


@pytest.fixture(scope="module", params=sorted(Path(__file__).parent.glob("v[0-9]*")), ids=lambda folder: folder.name)
def release(request, tmp_path_factory):
    return Release(request.param, tmp_path_factory.mktemp("release"))


def test_the_release_left_rows_in_every_table(release):
    assert len(release.tables) > 50
    assert [table for table, rows in release.tables.items() if not rows] == []


@pytest.mark.parametrize(
    ("migration", "loses"),
    [
        ("DELETE FROM texts_revision WHERE conflicting", True),
        ("UPDATE papers_paper SET cite_key = '' WHERE cite_key = 'gates'", True),
        ("UPDATE papers_paper SET authors = json_remove(authors, '$[1]')", True),
        ("ALTER TABLE highlights_highlight DROP COLUMN suffix", True),
        ("DROP TABLE workflows_distinction", True),
        ("UPDATE texts_text SET html = ''; DELETE FROM index_entry; ALTER TABLE papers_tag ADD colour", False),
    ],
)
def test_a_migration_may_change_only_what_is_derived(release, tmp_path, migration, loses):
    sql(data := release.unpack(tmp_path), migration)
    assert any(lost_rows(release.tables, tables_of(data / DATABASE))) == loses


def test_its_data_folder_opens_whole_and_its_waiting_work_is_done(release, tmp_path):
    threepass("migrate", data=(data := release.unpack(tmp_path)))
    release.assert_all_is_in(data)
    threepass("worker", "--until-idle", data=data)
    with Server(tmp_path, "--no-worker", data=data) as server:
        owner = release.assert_all_is_shown_by(server)
        search, upload = release.expected["cached_search"], release.expected["waiting_upload"]
        assert search["shows"] in owner.get(server.url + search["path"]).text
        form = BeautifulSoup(owner.get(server.url + upload["path"]).text, "lxml").select_one("form[action*=confirm]")
        fields = {field["name"]: field["value"] for field in form.select("input[type=hidden]")}
        assert owner.post(server.url + form["action"], fields).ok
        sql(data, f"UPDATE {JOBS} SET run_after = enqueued_at WHERE status = 'READY'")
        server.run("worker", "--until-idle")
        assert upload["brings"] in owner.get(f"{server.url}/export/data.json").text
    jobs = tables_of(data / DATABASE)[JOBS]
    assert {jobs[key]["status"] for key in release.tables[JOBS]} == {"SUCCESSFUL"}
    maths_of_opened_papers = tables_of(data / DATABASE)["papers_filemaths"].values()
    assert {(row["pending"], row["problem"]) for row in maths_of_opened_papers} == {(False, "")}


def test_its_backup_restores_whole_and_can_be_rebuilt(release, tmp_path):
    threepass("restore", release.folder / "backup.zip", data=(data := tmp_path / "data"))
    release.assert_all_is_in(data)
    threepass("rebuild", data=data)
    with Server(tmp_path, "--no-worker", data=data) as server:
        release.assert_all_is_shown_by(server)


@pytest.mark.needs("initdb")
def test_its_backup_restores_whole_into_postgresql(release, on_postgresql, tmp_path):
    large = {"data": tmp_path / "data", **on_postgresql}
    threepass("restore", release.folder / "backup.zip", **large)
    # A backup is SQLite whatever the server runs on, which makes the rows comparable.
    threepass("backup", tmp_path / "again.zip", **large)
    shutil.unpack_archive(tmp_path / "again.zip", again := tmp_path / "again")
    (again / "database.sqlite3").rename(again / DATABASE)
    release.assert_all_is_in(again)
    threepass("worker", "--until-idle", **large)
    with Server(tmp_path, "--no-worker", **large) as server:
        release.assert_all_is_shown_by(server)


def test_its_json_export_is_imported_whole(release, tmp_path):
    (old := tmp_path / "export.json").write_bytes(lzma.decompress((release.folder / "export.json.xz").read_bytes()))
    with Server(tmp_path, "--no-worker") as server:
        server.create_account("owner", release.expected["password"])
        server.run("add", old)
        owner = server.signed_in("owner", release.expected["password"])
        pages = [page for page in release.expected["pages"] if page["exported"]]
        assert_none(not_shown(server, {"owner": owner}, pages))
        again = owner.get(f"{server.url}/export/data.json").json()
    assert_none(lost_records(json.loads(old.read_bytes())["records"], again["records"]))
