"""What a member does with a source, and the reading of the maths that follows."""

import json

import pytest
from bs4 import BeautifulSoup
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from notes.exchange.imports.files import open_importable
from readings import latex, maths
from readings.latex import archive
from readings.papers.intake.maths_reading import read_and_store, read_pending_maths
from readings.papers.models import FileMaths, LatexSource
from readings.site.refusals import Refused
from readings.site.worker import run_until_idle
from tests.support.making import give_pdf, make_paper_with_pdf
from tests.support.sources import (
    DRAFT,
    EQUATIONS,
    TAR,
    TEX,
    ZIP,
    as_zip,
    give_source,
    gzipped,
    line_of,
    pdf_with_equations,
    tex_of,
)

HTMX = {"HX-Request": "true"}

pytestmark = pytest.mark.usefixtures("no_children")


@pytest.fixture
def send(as_owner, paper):
    def sent(action, **fields):
        return as_owner.post(reverse(f"papers:{action}_source", args=[paper.file_id]), fields, headers=HTMX)

    return sent


@pytest.fixture
def upload(send):
    return lambda content, name="main.tex": send("upload", source=SimpleUploadedFile(name, content))


def download(client, paper):
    return client.get(reverse("papers:download_source", args=[paper.file_id]))


def readings_queued():
    return DBTaskResult.objects.filter(task_path=read_pending_maths.module_path, status="READY")


def test_the_maths_is_read_without_a_source_when_the_paper_is_opened(as_owner, paper):
    for _ in range(2):
        assert "Reading the maths in the PDF…" in as_owner.get(paper.get_absolute_url()).text
    assert readings_queued().count() == 1
    run_until_idle()
    assert tex_of(paper) == [None, None]
    assert "This PDF has no LaTeX source" in as_owner.get(paper.get_absolute_url()).text
    assert not readings_queued()


SHAPES = {"a.tar.gz": gzipped(TAR), "a.gz": gzipped(TEX), "a.zip": ZIP, "a.tex": TEX, "misnamed.zip": TAR}


@pytest.mark.parametrize("name", SHAPES)
def test_an_upload_gives_the_equations_their_tex(upload, as_owner, paper, name):
    assert f"Reading “{name}”…" in upload(SHAPES[name], name).text
    run_until_idle()
    assert (tex_of(paper), line_of(paper)) == (EQUATIONS, f"2 of 2 equations have their TeX, from “{name}”.")
    assert download(as_owner, paper).getvalue() == SHAPES[name]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is empty"),
        (b"%PDF-1.5", "is a PDF, not a LaTeX source"),
        (b"Dear colleague,", "holds no LaTeX document"),
        (as_zip({"figure.png": b"\x89PNG"}), "holds no LaTeX document"),
        (gzipped(TAR)[:-40], "damaged or incomplete"),
        (TEX * 1000, "larger than the limit"),
    ],
    ids=["empty", "pdf", "prose", "pictures", "cut", "large"],
)
def test_a_refused_upload_names_the_cause_and_leaves_the_source_that_was_there(
    upload, paper, monkeypatch, content, said
):
    for module in (latex, archive):
        monkeypatch.setattr(module, "MAX_BYTES", 100_000)
    upload(TEX)
    refusal = upload(content, "other.tex")
    assert (refusal.status_code, said in refusal.text) == (422, True)
    run_until_idle()
    assert tex_of(paper) == EQUATIONS
    assert len(default_storage.listdir("latex")[0]) == 1


def test_an_upload_needs_a_file(send):
    assert send("upload").text == "Choose a LaTeX source to upload."


def test_a_source_is_replaced_and_removed_once_however_often_that_is_sent(upload, send, as_owner, paper):
    for content, found in [(DRAFT, [EQUATIONS[0], None]), (TEX, EQUATIONS)]:
        assert [upload(content).status_code for _ in range(2)] == [200, 200]
        assert readings_queued().count() == 1
        run_until_idle()
        assert (tex_of(paper), download(as_owner, paper).getvalue()) == (found, content)
    assert download(as_owner, paper)["Cache-Control"] == "no-store"
    sha256 = LatexSource.objects.get().sha256
    assert [send("remove", sha256=sha256).status_code for _ in range(2)] == [200, 200]
    assert readings_queued().count() == 1
    run_until_idle()
    assert (tex_of(paper), line_of(paper)) == ([None, None], "This PDF’s LaTeX source was removed.")
    assert download(as_owner, paper).status_code == 404


def test_a_stale_tab_cannot_remove_a_source_that_it_has_not_seen(upload, send):
    seen = BeautifulSoup(upload(DRAFT).text, "lxml").select_one("[name=sha256]")["value"]
    upload(TEX)
    assert "replaced meanwhile" in send("remove", sha256=seen).text
    assert LatexSource.objects.get().size == len(TEX)


def test_the_reading_of_a_replaced_source_does_not_overwrite_the_newer_one(upload, paper):
    upload(DRAFT)
    earlier = LatexSource.objects.get().sha256
    upload(TEX)
    run_until_idle()
    read_and_store(paper.file, earlier)
    assert tex_of(paper) == EQUATIONS


def test_another_papers_source_gives_no_tex(upload, paper):
    upload(rb"\documentclass{article}\begin{document}\begin{equation}\alpha^2 = \beta\end{equation}\end{document}")
    run_until_idle()
    assert tex_of(paper) == [None, None]
    assert line_of(paper).startswith("None of this PDF’s equations matches “main.tex”")


def test_a_files_name_stays_text(upload, as_owner, paper):
    assert "<img" not in upload(TEX, "<img src=x>é.tex").text
    assert (
        download(as_owner, paper)["Content-Disposition"] == "attachment; filename*=utf-8''%3Cimg%20src%3Dx%3E%C3%A9.tex"
    )


def test_the_line_polls_until_the_maths_has_come_and_then_announces_it(upload, as_owner):
    poll = BeautifulSoup(upload(TEX).text, "lxml").select_one("[hx-get]")["hx-get"]
    assert as_owner.get(poll, headers=HTMX).status_code == 204
    run_until_idle()
    answer = as_owner.get(poll, headers=HTMX)
    assert "maths:changed" in json.loads(answer["HX-Trigger"])
    assert "hx-get" not in answer.text


def test_a_guest_can_download_a_source_as_its_pdf_but_is_offered_no_change(paper, client_of, guest):
    give_source(paper.file)
    line = BeautifulSoup(client_of(guest).get(paper.get_absolute_url()).text, "lxml").select_one(".source-line")
    assert not line.select("form")
    assert client_of(guest).get(line.a["href"]).getvalue() == TEX


def test_the_same_pdf_in_another_library_gets_nothing_of_an_upload(paper, stranger, client_of):
    give_source(paper.file)
    theirs = make_paper_with_pdf(stranger, pdf=pdf_with_equations())
    assert "main.tex" not in client_of(stranger).get(theirs.get_absolute_url()).text
    run_until_idle()
    assert (tex_of(paper), tex_of(theirs)) == (EQUATIONS, [None, None])
    assert [download(client_of(stranger), each).status_code for each in (paper, theirs)] == [404, 404]


def test_a_source_that_the_storage_lost_is_mended_by_uploading_it_again(upload, as_owner, paper):
    upload(TEX)
    default_storage.delete(LatexSource.objects.get().storage_name)
    run_until_idle()
    assert line_of(paper).endswith("It is missing from the server’s storage.")
    assert (tex_of(paper), download(as_owner, paper).status_code) == ([None, None], 404)
    upload(TEX)
    run_until_idle()
    assert tex_of(paper) == EQUATIONS


def test_a_fault_in_the_reader_ends_the_wait(upload, paper, monkeypatch):
    monkeypatch.setattr(maths, "read_maths", lambda pdf, source: 1 / 0)
    upload(TEX)
    run_until_idle()
    assert "failed unexpectedly" in line_of(paper)


def test_a_reading_whose_job_was_given_up_starts_again_when_the_paper_is_opened(upload, as_owner, paper):
    upload(TEX)
    readings_queued().update(status="FAILED")
    as_owner.get(paper.get_absolute_url())
    run_until_idle()
    assert tex_of(paper) == EQUATIONS


def test_sources_cost_the_pages_no_queries(as_owner, paper, count_queries):
    urls = [paper.get_absolute_url(), reverse("papers:versions", args=[paper.pk])]
    FileMaths.objects.create(file=paper.file, pending=False)
    few = [count_queries(as_owner, url) for url in urls]
    for title in ("Second", "Third"):
        give_source(give_pdf(paper, pdf_with_equations(title)))
    run_until_idle()
    assert [count_queries(as_owner, url) for url in urls] == few


@pytest.mark.parametrize("name", ["a.tar.gz", "a.tex", "a.zip"])
def test_a_source_that_is_added_as_if_it_were_a_paper_is_told_where_to_go(viewer, tmp_path, name):
    (path := tmp_path / name).write_bytes(SHAPES[name])
    with pytest.raises(Refused, match="Upload a source"):
        open_importable(path, name).bring_in(viewer, lambda tally: None)


def test_only_a_stored_source_has_bytes(paper):
    with pytest.raises(IntegrityError):
        LatexSource.objects.create(file=paper.file, state="stored", sha256="")
