"""The steps queue nothing, so these run only what the jobs and the hooks queue: `work_off` would queue more."""

import io

import pytest
from django_tasks_db.models import DBTaskResult

from readings import pdf
from readings.index.models import Entry, Kind
from readings.papers.intake.extraction import read_file
from readings.papers.intake.jobs import extract_file, fetch_next
from readings.papers.intake.new_papers import add_identifiers, add_pdf
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper
from readings.pdf.paper import read_paper
from readings.site.worker import run_until_idle
from readings.sources.identifiers import ArxivId
from tests.support.making import make_paper, make_paper_with_pdf
from tests.support.pdfs import AUTHORS, paper_pdf

TITLE = "Gates Help Small Networks Learn"
ID = "2101.00001"


@pytest.fixture(autouse=True)
def on_arxiv(services, monkeypatch):
    monkeypatch.setattr(pdf, "extract", read_paper)
    services.add_arxiv(ID, TITLE, authors=AUTHORS, version=2, pdf=paper_pdf(TITLE))


def is_searchable(paper):
    return Entry.objects.filter(paper_id=paper.pk, kind=Kind.PAGE).exists()


def test_an_identifier_becomes_an_extracted_paper(viewer):
    add_identifiers(viewer=viewer, identifiers=[ArxivId(ID)])
    run_until_idle()
    paper = Paper.objects.get()
    assert (paper.title, paper.state, is_searchable(paper)) == (TITLE, "ready", True)


@pytest.mark.parametrize("cut_off", [False, True])
def test_a_pdf_that_prints_an_identifier_is_looked_up(viewer, cut_off):
    added = add_pdf(viewer=viewer, content=io.BytesIO(paper_pdf(TITLE, AUTHORS, f"{ID}v1")), name="paper.pdf")
    if cut_off:  # The job's worker died just after it had stored the extraction.
        DBTaskResult.objects.get().claim("worker-that-died")
        read_file(added.paper.file)
    run_until_idle()
    paper = Paper.objects.get()
    assert (paper.arxiv_id, paper.latest_version, paper.state) == (ID, 2, "ready")


def test_an_extraction_queues_no_round_for_papers_that_another_worker_is_fetching(viewer):
    add_identifiers(viewer=viewer, identifiers=[ArxivId(ID)])
    DBTaskResult.objects.get().claim("busy-worker")
    added = add_pdf(viewer=viewer, content=io.BytesIO(paper_pdf("Another Study", AUTHORS, "")), name="paper.pdf")
    extract_file.call(str(added.paper.file_id))
    assert DBTaskResult.objects.filter(task_path=fetch_next.module_path).count() == 1


def test_a_pdf_that_joins_a_known_paper_has_that_paper_looked_up(viewer, owner):
    known = make_paper(owner, TITLE, authors=list(AUTHORS), year=2021)
    add_pdf(viewer=viewer, content=io.BytesIO(paper_pdf(TITLE, AUTHORS, f"{ID}v1")), name="paper.pdf")
    run_until_idle()
    known.refresh_from_db()
    assert (known.arxiv_id, known.latest_version, known.state) == (ID, 2, "ready")


def test_a_paper_goes_on_with_its_lookup_when_a_merge_takes_it_out_of_the_trash(owner):
    kept = make_paper(owner, TITLE, arxiv_id=ID)
    kept.become(Paper.State.FINDING)
    kept.trashed_at = kept.due_at
    kept.save()
    merge_papers(kept=kept, merged=make_paper(owner, "Gates"), by=owner)
    run_until_idle()
    kept.refresh_from_db()
    assert (kept.latest_version, kept.state) == (2, "ready")


def test_a_file_that_comes_along_in_a_merge_is_searched_under_the_kept_paper(owner):
    kept = merge_papers(kept=make_paper(owner, TITLE), merged=make_paper_with_pdf(owner, TITLE), by=owner)
    run_until_idle()
    assert is_searchable(kept)
