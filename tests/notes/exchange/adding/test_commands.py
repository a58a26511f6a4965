"""`threepass add`, `papers` and `export`, as real processes."""

import json

import pytest

from tests.support.pdfs import paper_pdf
from tests.support.processes import Server
from tests.support.services import running_services

CITED = "Gated units revisited in depth"


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    server.create_account("owner", "three passes a paper")
    return server


def test_ids_and_a_folder_are_added_listed_and_exported(server, tmp_path):
    (folder := tmp_path / "papers").mkdir()
    (folder / "citing.PDF").write_bytes(paper_pdf(references=[f"F. Author. {CITED}. In Proceedings of Gates, 2021."]))
    (folder / "README.md").write_text("A note.")
    with running_services() as services:
        services.add_arxiv("2101.00001", CITED, authors=["First Author"])
        online = {"THREEPASS_OFFLINE": None} | {
            f"THREEPASS_{name}_URL": services.url for name in ("ARXIV", "CROSSREF", "DATACITE")
        }
        added = server.run("add", "arXiv:2101.00001", folder, **online)
    assert "Warning: arXiv:2101.00001" in added.stderr
    assert "2 new notes and papers" in added.stdout
    cited, citing = json.loads(server.run("papers", "--json").stdout)
    assert cited == {
        "title": CITED,
        "authors": ["First Author"],
        "year": 2021,
        "arxiv_id": "2101.00001",
        "doi": None,
        "has_pdf": False,
        "cites": [],
    }
    assert (citing["has_pdf"], citing["cites"]) == (True, [CITED])
    assert server.run("papers", "--search", "2101.00001").stdout.startswith(CITED)
    server.run("export", "--format", "bibtex", tmp_path / "out.bib")
    assert "@misc{author2021gated," in (tmp_path / "out.bib").read_text()


def test_each_bad_item_is_named_and_the_good_one_is_added(server, tmp_path):
    (tmp_path / "one.bib").write_text("@book{key, title={A Book}, year=1999}")
    added = server.run("add", "1713.03762", tmp_path / "gone.pdf", "1706.03762", tmp_path / "one.bib", check=False)
    assert added.returncode == 1
    assert all(words in added.stderr for words in ("no month 13", "no such file", "offline", "3 of the items"))
    assert "1 new papers" in added.stdout
