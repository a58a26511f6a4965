import gzip
import io
import json
import tarfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.latex import UnreadableSource, archive, check_source
from readings.latex.model import MAX_BYTES, MAX_TEX_BYTES
from readings.latex.source import read_source
from tests.support.latex import document
from tests.support.sources import as_tar, as_zip


@pytest.fixture
def formulas(tmp_path):
    def read(content, printed=""):
        (path := tmp_path / "source").write_bytes(content)
        return [formula.source for formula in read_source(path, printed).formulas]

    return read


PAPER = document("Größe $a+b$")
IN_PARTS = {
    "paper/main.tex": document(r"\input{Parts/One} \input two "),
    "paper/parts/one.tex": "$a$",
    "two.tex": "$b$",
}


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(PAPER.encode(), id="plain"),
        pytest.param(PAPER.encode("cp1252").replace(b"\n", b"\r\n"), id="windows"),
        pytest.param(PAPER.replace("Größe", "% a comment\n").replace("\n", "\r").encode(), id="old-mac"),
        pytest.param(PAPER.encode("utf-16"), id="utf-16"),
        pytest.param(PAPER.encode() + b"\0", id="zero-byte"),
        pytest.param(gzip.compress(PAPER.encode()), id="gz"),
        pytest.param(as_tar({"./main.tex": PAPER}), id="tar"),
        pytest.param(gzip.compress(as_tar({"Main.TEX": PAPER})), id="tar.gz"),
        pytest.param(as_zip({"a\\main.tex": PAPER, "__MACOSX/a/._main.tex": "\0"}), id="zip"),
    ],
)
def test_a_source_is_known_by_its_bytes(formulas, content):
    assert formulas(content) == ["a+b"]


@pytest.mark.parametrize("pack", [as_tar, as_zip])
def test_parts_are_found_beside_the_top_file_or_from_the_root_in_any_letter_case(formulas, pack):
    assert formulas(pack(IN_PARTS)) == ["a", "b"]


def test_a_file_that_is_never_input_is_no_part_of_the_paper(formulas):
    assert formulas(as_tar({"main.tex": PAPER, "old.tex": "$c$" * 100})) == ["a+b"]


def test_files_that_input_each_other_are_read_once(formulas):
    files = {"main.tex": document(r"\input{a}"), "a.tex": r"$a$ \input{b}", "b.tex": r"$b$ \input{a} \input{main}"}
    assert formulas(as_tar(files)) == ["a", "b"]


@pytest.mark.parametrize(
    "readme",
    [
        {
            "00README.json": json.dumps(
                {"sources": [{"filename": "draft.tex", "usage": "ignore"}, {"filename": "b.tex"}]}
            )
        },
        {"00README.XXX": "draft.tex ignore\nb.tex toplevelfile\n"},
    ],
)
def test_the_top_file_is_the_one_that_the_readme_names(formulas, readme):
    assert formulas(as_tar({"draft.tex": document("$x$ " * 50), "b.tex": PAPER, **readme})) == ["a+b"]


def test_of_two_documents_the_one_that_the_pdf_prints_is_read(formulas):
    files = {"main.tex": document("A long earlier draft says other things $x$" * 5)}
    files["search.tex"] = document("We search the sentence for its parts $y$")
    assert formulas(as_tar(files), printed="We search the sentence for its parts") == ["y"]


def test_no_path_leads_out_of_the_archive(formulas, tmp_path):
    (secret := tmp_path / "secret.tex").write_text("$secret$")
    top = document(rf"\input{{{secret}}} \input{{secret}} \input{{../{tmp_path.name}/secret}} \input{{link}} $a$")
    with tarfile.open(
        fileobj=(packed := io.BytesIO(as_tar({"main.tex": top, "../escaped.tex": "x"}))), mode="a"
    ) as tar:
        link = tarfile.TarInfo("link.tex")
        link.type, link.linkname = tarfile.SYMTYPE, str(secret)
        tar.addfile(link)
    assert formulas(packed.getvalue()) == ["a"]
    assert not (tmp_path.parent / "escaped.tex").exists()


def announcing(name, size):
    """A tar file that ends after its first header, since a refusal must not wait for the content."""
    (member := tarfile.TarInfo(name)).size = size
    return member.tobuf()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(gzip.compress(b"%PDF-1.5"), "is a PDF", id="pdf"),
        pytest.param(b"%!PS-Adobe", "is PostScript", id="postscript"),
        pytest.param(b"\n<!DOCTYPE html>", "is a web page", id="html"),
        pytest.param(b"Only words.", "no LaTeX document", id="words"),
        pytest.param(as_zip({"figure.png": "x"}), "no LaTeX document", id="pictures"),
        pytest.param(gzip.compress(as_tar(IN_PARTS))[:60], "damaged or incomplete", id="cut"),
        pytest.param(announcing("data.bin", MAX_BYTES + 1), "200 MB unpacked", id="large"),
        pytest.param(announcing("main.tex", MAX_TEX_BYTES + 1), "20 MB of TeX", id="much-tex"),
        pytest.param(gzip.compress(b"x" * (MAX_TEX_BYTES + 1), 1), "20 MB of TeX", id="much-tex-alone"),
    ],
)
def test_a_refusal_names_its_cause(formulas, content, cause):
    with pytest.raises(UnreadableSource, match=cause):
        formulas(content)


def test_too_many_files_are_refused(formulas, monkeypatch):
    monkeypatch.setattr(archive, "MAX_MEMBERS", 2)
    with pytest.raises(UnreadableSource, match="limit of 2 files"):
        formulas(as_zip(IN_PARTS))


def test_a_file_that_is_input_many_times_counts_each_time(formulas):
    files = {"main.tex": document(r"\input{part}" * 30), "part.tex": "%" + "x" * 2**20}
    with pytest.raises(UnreadableSource, match="20 MB of TeX"):
        formulas(as_tar(files))


def test_a_refusal_comes_back_from_the_child_process(tmp_path):
    (path := tmp_path / "source").write_bytes(b"%PDF-1.5")
    with pytest.raises(UnreadableSource, match="is a PDF"):
        check_source(path)


@given(st.sampled_from([as_tar, as_zip]), st.integers(0, 10_000), st.binary(min_size=1, max_size=4))
def test_a_damaged_archive_is_read_in_part_or_refused(tmp_path_factory, pack, at, noise):
    content = bytearray(pack(IN_PARTS).rstrip(b"\0") + bytes(1024))
    at %= len(content)
    content[at : at + len(noise)] = noise
    (path := tmp_path_factory.getbasetemp() / "damaged").write_bytes(content)
    with suppress(UnreadableSource):
        source = read_source(path)
        assert all(formula.source in source.body for formula in source.formulas)
