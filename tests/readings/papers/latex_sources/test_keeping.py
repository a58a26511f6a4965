"""A source stays with its PDF through merges, exports and the care of the server.

The tests of backups and of the JSON export also meet one, in the library that has one of everything.
"""

import io
import json

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from notes.exchange.exports.omissions import lost_files
from notes.exchange.exports.records import library_json
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.copying import copy_paper
from notes.exchange.imports.files import open_importable
from notes.library.duplicates.models import Merge
from notes.library.duplicates.undoing import undo_merge
from readings.papers import latex_sources
from readings.papers.actions import set_trashed
from readings.papers.latex_sources import prepare_maths
from readings.papers.merging.merge import merge_papers
from readings.papers.models import FileMaths, LatexSource, Paper
from readings.site.worker import run_until_idle
from readings.teams.access import Viewer, give_library
from tests.support.making import make_paper, make_paper_with_pdf
from tests.support.sources import DRAFT, EQUATIONS, TEX, give_source, pdf_with_equations, tex_of

NO_TEX, HALF = [None, None], [EQUATIONS[0], None]

pytestmark = pytest.mark.usefixtures("no_children")


def when_opened(paper):
    run_until_idle()
    prepare_maths(paper=Paper.objects.get(pk=paper.pk), viewer=Viewer.of(paper.added_by))
    run_until_idle()
    return tex_of(paper)


def give(paper, kind, content):
    if kind in ("uploaded", "fetched"):
        give_source(paper.file, content)
        LatexSource.objects.filter(file=paper.file).update(uploaded_as="main.tex" * (kind == "uploaded"))
    elif kind:
        LatexSource.objects.create(file=paper.file, state=kind)
    return when_opened(paper)


@pytest.mark.parametrize(
    ("ours", "theirs", "together"),
    [
        (None, "uploaded", EQUATIONS),
        ("absent", "fetched", EQUATIONS),
        ("fetched", "uploaded", EQUATIONS),
        ("uploaded", "uploaded", HALF),
        ("fetched", "removed", HALF),
    ],
)
def test_a_merge_of_one_pdf_keeps_the_better_source_and_its_undoing_both(owner, paper, ours, theirs, together):
    twin = make_paper_with_pdf(owner, "A Twin", pdf=pdf_with_equations())
    apart = [give(paper, ours, DRAFT), give(twin, theirs, TEX)]
    rows = list(LatexSource.objects.order_by("pk").values())
    assert when_opened(merge_papers(kept=paper, merged=twin, by=owner)) == together
    undo_merge(merge=Merge.objects.get())
    assert list(LatexSource.objects.order_by("pk").values()) == rows
    assert [when_opened(paper), when_opened(twin)] == apart


def test_a_source_goes_with_its_pdf_into_a_merge_and_out_of_it(owner, paper):
    kept = merge_papers(kept=make_paper(owner, "The Article"), merged=paper, by=owner)
    give_source(kept.file)
    assert when_opened(kept) == EQUATIONS
    undo_merge(merge=Merge.objects.get())
    assert (when_opened(paper), kept.files.count()) == (EQUATIONS, 0)


@pytest.fixture
def exported(viewer, paper):
    give_source(paper.file)
    return json.loads(b"".join(library_json(Selection(viewer))))


@pytest.fixture
def bring_in(stranger, tmp_path):
    """Gives what the import says is wrong or left out, and the TeX that the stranger then has."""

    def brought(content):
        (path := tmp_path / "export.json").write_text(json.dumps(content))
        tally = open_importable(path, path.name).bring_in(Viewer.of(stranger), lambda tally: None)
        return " ".join(tally.problems + tally.left_out), when_opened(Paper.objects.get(added_by=stranger))

    return brought


def test_an_export_brings_its_source_along_once(exported, bring_in):
    assert [bring_in(exported) for _ in range(2)] == [("", EQUATIONS)] * 2
    assert list(LatexSource.objects.values_list("uploaded_as", flat=True)) == ["main.tex"] * 2


def test_a_digest_in_an_export_does_not_reach_another_librarys_source(exported, bring_in):
    del exported["records"][0]["sources"][0]["content"]
    problems, found = bring_in(exported)
    assert ("LaTeX sources" in problems, found, LatexSource.objects.count()) == (True, NO_TEX, 1)


def test_an_import_cannot_give_a_source_to_another_librarys_pdf(exported, bring_in, paper, stranger):
    LatexSource.objects.all().delete()
    theirs = make_paper_with_pdf(stranger, pdf=pdf_with_equations())
    exported["records"][0]["files"] = []
    assert "its PDF is not in the file" in bring_in(exported)[0]
    assert [when_opened(paper), when_opened(theirs)] == [NO_TEX, NO_TEX]


def test_a_damaged_source_in_an_export_costs_nothing_else(exported, bring_in):
    exported["records"][0]["sources"][0]["content"] = "no Base64!"
    problems, found = bring_in(exported)
    assert ("One of its LaTeX sources is left out" in problems, found) == (True, NO_TEX)


def test_a_pdf_keeps_its_own_source_in_an_import(exported, bring_in, stranger):
    give_source(make_paper_with_pdf(stranger, pdf=pdf_with_equations()).file, DRAFT)
    problems, found = bring_in(exported)
    assert ("has another LaTeX source here" in problems, found) == (True, HALF)


def test_a_paper_in_the_trash_keeps_its_source(viewer, paper):
    give_source(paper.file)
    set_trashed(paper=paper, trashed=True)
    assert json.loads(b"".join(library_json(Selection(viewer))))["records"][0]["sources"][0]["content"]
    set_trashed(paper=paper, trashed=False)
    assert when_opened(paper) == EQUATIONS


def test_an_export_without_pdfs_has_no_sources_bytes(exported, viewer):
    assert b'"content"' not in b"".join(library_json(Selection(viewer), with_pdfs=False))


def test_a_copy_in_another_library_has_the_source(owner, paper):
    give_source(paper.file)
    second = give_library(owner, "Second").library_id
    copy = copy_paper(viewer=Viewer.of(owner), paper=paper, library_id=second)
    assert when_opened(copy) == EQUATIONS


def test_a_lost_source_is_named_by_doctor_and_the_export(viewer, paper):
    give_source(paper.file)
    default_storage.delete(LatexSource.objects.get().storage_name)
    with pytest.raises(CommandError):
        call_command("doctor", stdout=(report := io.StringIO()))
    assert f"The LaTeX source of “{paper.name}” is missing" in report.getvalue()
    assert "The LaTeX source of" in " ".join(lost_files(Selection(viewer)))


def test_rebuild_reads_the_maths_again(paper):
    give_source(paper.file)
    FileMaths.objects.all().delete()
    call_command("rebuild", stdout=io.StringIO())
    assert tex_of(paper) == EQUATIONS


@pytest.mark.parametrize("meanwhile", ["replaced", "merged"])
def test_rebuild_goes_by_what_members_do_while_it_runs(owner, paper, monkeypatch, meanwhile):
    papers = [paper, make_paper_with_pdf(owner, "A Twin", pdf=pdf_with_equations())]
    assert [give(each, "uploaded", DRAFT) for each in papers] == [HALF, HALF]
    read = latex_sources.read_and_store

    def read_the_first(file, sha256):
        monkeypatch.setattr(latex_sources, "read_and_store", read)
        read(file, sha256)
        first, second = sorted(papers, key=lambda each: each.file_id != file.pk)
        if meanwhile == "merged":
            papers.remove(second)
            merge_papers(kept=first, merged=second, by=owner)
        else:
            give_source(second.file)

    monkeypatch.setattr(latex_sources, "read_and_store", read_the_first)
    latex_sources.read_all_maths_again()
    assert [tex_of(each) for each in papers].count(EQUATIONS) == (meanwhile == "replaced")
    assert FileMaths.objects.count() == len(papers)
