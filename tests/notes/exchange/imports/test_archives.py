import struct
import tracemalloc
import unicodedata
import zipfile
import zlib

import pytest

from notes.exchange.imports.folder import archives
from notes.exchange.imports.folder.importer import Folder
from readings.site.refusals import Refused
from tests.notes.exchange.imports.folders import RawName, archive, edges, imported, text_of

METHODS = [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]


def declare_size(path, size):
    """Of the last member."""
    content = bytearray(path.read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, size)
    path.write_bytes(content)
    return path


def test_finders_archive_gives_composed_names_and_live_links(viewer, tmp_path):
    name = unicodedata.normalize("NFD", "Übersicht.md")
    files = {"v/": "", "v/Home.md": "[[Übersicht]]", f"v/{name}": "Text", f"__MACOSX/v/._{name}": b"\0\5"}
    tally = imported(viewer, archive(tmp_path / "v", files, names_in="utf-8"))
    assert edges() == {("Home", "Übersicht")}
    assert (tally.left_out, tally.remarks) == (["Hidden files and folders: __MACOSX"], [])


@pytest.mark.parametrize(
    ("page", "title"),
    [
        *[("cp437", "Übersicht"), ("cp850", "Introdução"), ("cp1252", "Résumé"), ("cp852", "Łódź")],
        *[("cp866", "Теория игр"), ("cp932", "表示"), ("cp936", "稀疏注意力"), ("cp949", "요약")],
    ],
)
def test_windows_archives_give_right_names_and_say_that_they_are_a_guess(viewer, tmp_path, page, title):
    files = {"v\\": "", "v\\Home.md": f"[[sub/{title}]]", f"v\\sub\\{title}.md": "Text"}
    tally = imported(viewer, archive(tmp_path / "v", files, names_in=page))
    assert (edges(), tally.left_out) == ({("Home", title)}, [])
    assert "not UTF-8" in tally.remarks[0]


def test_a_name_that_is_also_given_in_utf8_is_no_guess(viewer, tmp_path):
    info = RawName("Теория.md", "cp866")
    field = struct.pack("<BI", 1, zlib.crc32(info.raw)) + "Теория.md".encode()
    info.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(tmp_path / "v.zip", "w") as packed:
        packed.writestr(info, "Text")
    assert not imported(viewer, tmp_path / "v.zip").remarks
    assert text_of("Теория").body == "Text"


@pytest.mark.parametrize("method", METHODS)
def test_a_member_is_never_unpacked_past_what_it_declares(viewer, tmp_path, method):
    path = archive(tmp_path / "v", {"Good.md": "Größe " * 9, "Large.md": bytes(30 * 2**20)}, method=method)
    assert "longer than the limit" in imported(viewer, path).problems[0]
    assert text_of("Good").body == "Größe " * 9
    declare_size(path, 100)
    tracemalloc.start()
    try:
        problems = Folder.at(path).preview(viewer).problems
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert problems == ["Large.md: This file is damaged in the archive."]
    assert peak < 10 * 2**20


def test_each_limit_is_refused_by_name(viewer, tmp_path, monkeypatch):
    def refusal(path):
        with pytest.raises(Refused) as refused:
            Folder.at(path).preview(viewer)
        return str(refused.value)

    assert "limit of 2 GB" in refusal(declare_size(archive(tmp_path / "a", {"A.md": "a"}), 2**31 + 1))
    assert "limit of 64" in refusal(archive(tmp_path / "b", {"d/" * 65 + "A.md": "a"}))
    assert Folder.at(archive(tmp_path / "c", {"d/" * 64 + "A.md": "a"})).preview(viewer).new == 1
    assert "no Markdown note, PDF or bibliography" in refusal(archive(tmp_path / "d", {}))
    (tmp_path / "cut.zip").write_bytes((tmp_path / "c.zip").read_bytes()[:-30])
    assert "cut short" in refusal(tmp_path / "cut.zip")
    monkeypatch.setattr(archives, "MOST_MEMBERS", 3)
    assert Folder.at(archive(tmp_path / "e", {f"{n}.md": "a" for n in range(3)})).preview(viewer).new == 3
    assert "limit of 3 files" in refusal(archive(tmp_path / "f", {f"{n}.md": "a" for n in range(4)}))


def test_names_that_point_outside_stay_inside(viewer, tmp_path):
    (tmp_path / "deep").mkdir()
    files = {"../../Up.md": "[[Top]]", "/Top.md": "Text", "../refs.bib": "@book{k, title={A Book}}"}
    assert imported(viewer, archive(tmp_path / "deep" / "v", files)).new == 3
    assert edges() == {("Up", "Top")}
    assert not list(tmp_path.rglob("refs.bib"))
