import pytest
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from notes.library.search.queries import matching_papers
from notes.passes.reading.actions import decide
from readings.papers.models import Paper, Tag
from readings.papers.signals import papers_saved
from tests.support.making import make_paper, make_paper_with_pdf, make_reading

SEARCH, PDFS = reverse("search:search"), reverse("search:pdfs")


@pytest.fixture
def papers(owner, library):
    gates = make_paper(owner, "Gates Learn", ["Łukasz Kaiser", "Ann Lee"], year=2017, arxiv_id="1706.03762")
    norms = make_paper(owner, "Norms Learn", ["Ann Kaiser"], year=2015, abstract="After Lukasz, we add gates.")
    norms.tags.add(Tag.objects.create(library=library, name="Deep Nets"))
    decide(reading=make_reading(owner, gates), number=2, decision="enough")
    return {"gates": gates, "norms": norms}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("gates", "gates norms"),
        ("1706.03762", "gates"),
        ('"norms learn"', "norms"),
        ("lear -norms", "gates"),
        ("author:lukasz", "gates"),
        ('author:"ann kaiser"', "norms"),
        ('gates tag:"deep nets"', "norms"),
        ("year:2017", "gates"),
        ("learn year:2014-2016", "norms"),
        ("year:>2015", "gates"),
        ("year:..2015", "norms"),
        ("pass:2", "gates"),
        ("pass:1+", "gates"),
        ("pass:0", "norms"),
        ("pass:1", ""),
        ("author:kaiser year:2015", "norms"),
        ("author:*", ""),
    ],
)
def test_words_and_filters(viewer, as_owner, papers, typed, found):
    expected = [papers[name] for name in found.split()]
    assert matching_papers(viewer, typed) == expected
    hits = as_owner.get(SEARCH, {"q": typed}).context["results"].hits
    assert [hit.url for hit in hits] == [paper.get_absolute_url() for paper in expected]


@pytest.mark.parametrize(
    ("typed", "remark"), [("year:soon", "Write a year"), ("pass:9", "pass:0"), ("tag:x", "no tag")]
)
def test_a_bad_filter_is_explained(as_owner, typed, remark):
    assert remark in as_owner.get(SEARCH, {"q": typed}).text


PIECES = ['"', "*", "AND", "NEAR(", "author:", "year:", "tag:", "pass:", "-", "\0", "'", "\\", "gates", " ", "%", "²"]


@settings(suppress_health_check=list(HealthCheck), max_examples=30)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=6).map("".join))
def test_nothing_typed_is_an_error(as_owner, papers, typed):
    assert [as_owner.get(url, {"q": typed}).status_code for url in (SEARCH, PDFS)] == [200, 200]


def test_an_answer_leads_to_its_prompt_and_only_for_those_who_may_see_it(owner, teammate, client_of):
    reading = make_reading(owner, doubts="The <b baseline looks untuned.")
    page = client_of(owner).get(SEARCH, {"q": "untun"}).text
    assert f"{reading.desk_url(1)}#prompt-doubts" in page
    assert "&lt;b baseline looks <mark>untuned</mark>" in page
    assert client_of(teammate).get(SEARCH, {"q": "untun"}).context["results"].total == 0


def test_a_hit_in_a_pdf_leads_to_its_page_until_the_paper_is_trashed(owner, as_owner):
    paper = make_paper_with_pdf(owner)
    assert "#page=2&amp;find=vanishing" in as_owner.get(PDFS, {"q": "vanish"}).text
    assert as_owner.get(PDFS, {"q": "vanish year:1999"}).context["results"].total == 0
    paper.trashed_at = timezone.now()
    paper.save()
    papers_saved.send(Paper, papers=[paper])
    assert as_owner.get(PDFS, {"q": "vanish"}).context["results"].total == 0


def test_a_common_word_is_capped_and_says_so(library, as_owner):
    papers = Paper.objects.bulk_create(
        Paper(library=library, title=f"Study {n}", abstract="common") for n in range(501)
    )
    papers_saved.send(Paper, papers=papers)
    assert "only the newest 500" in as_owner.get(SEARCH, {"q": "common"}).text
    assert len(as_owner.get(SEARCH, {"q": "common", "from": 490}).context["results"].hits) == 10


def test_more_hits_cost_no_more_queries(owner, as_owner, count_queries):
    make_reading(owner, doubts="gated")
    few = count_queries(as_owner, f"{SEARCH}?q=gated")
    for _ in range(5):
        make_reading(owner, doubts="gated")
    assert count_queries(as_owner, f"{SEARCH}?q=gated") == few
