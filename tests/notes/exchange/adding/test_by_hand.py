"""A paper that no service knows, typed into the add box."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from notes.passes.reading.models import Reading
from readings.papers.actions import set_trashed
from readings.papers.models import Paper
from tests.support.making import make_paper, work_off

HTMX = {"HX-Request": "true"}


@pytest.fixture
def by_hand(as_owner):
    return lambda **fields: as_owner.post(reverse("adding:by_hand"), fields, headers=HTMX)


def test_the_details_make_a_paper_on_my_list_and_nobody_is_asked(by_hand, services):
    authors, link = "Van Gool, Luc\nAda King; {The Gates Group}", "https://example.org/memo"
    by_hand(title=" A  Memo ", authors=authors, year="1987", link=link, goal="use", tags="lore")
    work_off()
    paper = Reading.objects.get(goal="use").paper
    assert (paper.title, paper.year, paper.url, paper.state) == ("A Memo", 1987, link, "ready")
    assert (paper.authors, paper.tags.get().name) == (["Luc Van Gool", "Ada King", "The Gates Group"], "lore")
    assert (paper.cite_key, services.requests) == ("vangool1987memo", [])


def test_a_title_is_enough_and_sent_twice_makes_one_paper(by_hand):
    by_hand(title="A Memo")
    set_trashed(paper=Paper.objects.get(), trashed=True)
    again = by_hand(title="A memo")
    assert f'href="{Paper.objects.get(trashed_at=None).get_absolute_url()}" data-onward' in again.text
    assert Paper.objects.count() == 1


@pytest.mark.parametrize("link", ["https://arxiv.org/abs/1706.03762", "https://doi.org/10.1000/gates"])
def test_a_link_that_names_a_paper_of_the_library_finds_it(by_hand, owner, link):
    paper = make_paper(owner, "Gates", arxiv_id="1706.03762", doi="10.1000/gates")
    by_hand(title="Gates", link=link)
    assert list(Paper.objects.all()) == [paper] == [Reading.objects.get().paper]


def test_it_names_a_paper_whose_lookup_failed(by_hand, as_owner):
    as_owner.post("/add/", {"items": "1706.03762"})
    by_hand(title="Attention", link="arXiv:1706.03762")
    assert list(Paper.objects.values_list("title", "arxiv_id")) == [("Attention", "1706.03762")]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [({"title": " \0"}, "needs a title"), ({"year": "0"}, "year in digits"), ({"link": "my desk"}, "whole address")],
)
def test_a_mistake_is_named_and_nothing_is_made(by_hand, fields, problem):
    assert problem in by_hand(**{"title": "A Memo"} | fields).text
    assert not Paper.objects.exists()


def test_a_refused_link_or_file_is_offered_as_a_start(as_owner):
    link = as_owner.post("/add/", {"items": "https://example.org/memo"}, headers=HTMX)
    assert 'data-open="by-hand" data-link="https://example.org/memo"' in link.text
    file = as_owner.post("/add/", {"files": SimpleUploadedFile("A Memo.pdf", b"words")}, headers=HTMX)
    assert 'data-open="by-hand" data-title="A Memo"' in file.text
