"""Whose word counts for a paper's details, also when a better extraction replaces an earlier one."""

import io
from dataclasses import replace

import pytest

from readings import pdf
from readings.papers.corrections import correct_details
from readings.papers.intake.new_papers import add_identifiers, add_pdf
from readings.papers.models import Paper
from readings.pdf.paper import read_paper
from readings.site.signals import rebuild_requested
from readings.site.worker import run_until_idle
from readings.sources.identifiers import ArxivId
from tests.support.pdfs import AUTHORS, paper_pdf

TITLE = "Gates Help Small Networks Learn"
ID, DOI = "2101.00001", "10.1234/gates"
MISREAD = {"title": "Gate Finder", "authors": ("Technical Report",), "code_links": ("https://github.com/other/doors",)}


@pytest.fixture
def extract(monkeypatch):
    """Runs the jobs, with an extraction that has these faults."""

    def run(**faults):
        monkeypatch.setattr(pdf, "extract", lambda path: replace(read_paper(path), **faults))
        run_until_idle()
        rebuild_requested.send(None)
        return Paper.objects.get()

    return run


def upload(viewer, **printed):
    add_pdf(viewer=viewer, content=io.BytesIO(paper_pdf(TITLE, **printed)), name="paper.pdf")


def test_a_rebuild_mends_what_was_misread(viewer, extract):
    upload(viewer)
    before = extract(**MISREAD, abstract="Article history")
    assert (before.title, before.code_url) == ("Gate Finder", "https://github.com/other/doors")
    after = extract()
    assert (after.title, after.authors, after.code_url) == (TITLE, list(AUTHORS), "")
    assert after.abstract == after.file.extraction["abstract"] != before.abstract
    assert after.cite_key == before.cite_key


def test_a_rebuild_names_a_paper_that_had_no_title(viewer, extract):
    upload(viewer)
    assert extract(title=None).state == "failed"
    paper = extract()
    assert (paper.title, paper.state, paper.problem) == (TITLE, "ready", "")


def test_a_rebuild_that_finds_no_title_takes_nothing_away(viewer, extract):
    upload(viewer)
    extract()
    paper = extract(title=None, authors=())
    assert (paper.title, paper.authors) == (TITLE, list(AUTHORS))


def test_a_rebuild_keeps_corrections(viewer, extract):
    upload(viewer)
    changes = {"title": "Gates", "code_url": "https://github.com/other/doors"}
    correct_details(paper=extract(**MISREAD), changes=changes)
    paper = extract()
    assert (paper.title, paper.code_url, paper.authors) == (*changes.values(), list(AUTHORS))


def test_arxivs_details_outrank_the_pdfs(viewer, services, extract):
    services.add_arxiv(ID, TITLE, authors=AUTHORS, pdf=paper_pdf(TITLE))
    add_identifiers(viewer=viewer, identifiers=[ArxivId(ID)])
    for faults in MISREAD, {}, MISREAD:
        paper = extract(**faults)
        assert (paper.title, paper.authors) == (TITLE, list(AUTHORS))


def test_the_details_of_a_printed_doi_outrank_the_pdfs(viewer, services, extract):
    services.add_crossref(DOI, TITLE, authors=AUTHORS)
    upload(viewer, doi=DOI)
    for faults in {"authors": ("Technical Report",)}, {}, MISREAD:
        paper = extract(**faults)
        assert (paper.title, paper.authors) == (TITLE, list(AUTHORS))
