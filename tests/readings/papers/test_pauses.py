"""A service that fails one request is left alone by all."""

import time

import pytest
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from notes.library.references.follow import look_up_later
from readings.papers import actions
from readings.papers.arxiv_search import find_search, start_search
from readings.papers.intake.jobs import fetch_round
from readings.papers.intake.new_papers import add_identifiers
from readings.papers.models import Paper
from readings.papers.services import BRIEF_PAUSE, calling, last_pause, seconds_until_turn
from readings.site.refusals import Refused
from readings.site.worker import run_until_idle
from readings.sources import doi
from readings.sources.identifiers import ArxivId, Doi
from readings.sources.record import Record
from tests.support.making import let_pauses_pass, make_paper, make_paper_with_pdf, work_off
from tests.support.pdfs import paper_pdf

BUSY = "arXiv is busy and asks us to slow down."
IDS = [f"2101.{number:05}" for number in range(1, 13)]


@pytest.fixture
def ten_pdfs(services, owner):
    for arxiv_id in IDS[:10]:
        services.add_arxiv(arxiv_id, f"Study {arxiv_id}", pdf=paper_pdf())
        actions.fetch_missing_pdf(paper=make_paper(owner, f"Study {arxiv_id}", arxiv_id=arxiv_id))


def next_round():
    let_pauses_pass()
    Paper.objects.exclude(due_at=None).update(due_at=timezone.now())
    fetch_round()


def states():
    return sorted(Paper.objects.values_list("state", "problem"))


@pytest.mark.parametrize("fault", ["429", "406", "500", "html", "drop"])
def test_ten_queued_pdfs_make_one_request_to_a_pause(services, ten_pdfs, fault):
    services.fail(*[fault] * 20, at="/pdf")
    pauses = []
    for _ in range(4):
        next_round()
        fetch_round()
        pauses.append(last_pause("arXiv").until - time.time())
    assert len(services.requests) == 4
    assert pauses == sorted(pauses)
    assert pauses[-1] > 30
    assert states() == [("downloading", last_pause("arXiv").reason)] * 10


def test_papers_that_only_waited_never_give_up_and_stop_blaming_the_service(services, ten_pdfs):
    services.fail(*["429"] * 12, at="/pdf")
    for _ in range(13):
        next_round()
    assert ([state for state, _ in states()], last_pause("arXiv")) == (["downloading"] * 9 + ["extracting"], None)
    assert not Paper.objects.filter(attempts=0).exclude(problem="")


def test_a_pdf_that_always_fails_does_not_keep_the_others_back(services, ten_pdfs):
    services.fail(*["500"] * 20, at=f"/pdf/{IDS[0]}")
    for _ in range(10):
        next_round()
    assert Paper.objects.filter(file=None).get().arxiv_id == IDS[0]


def test_a_pause_holds_for_lookups_searches_and_follow(services, ten_pdfs, viewer, owner, as_owner):
    services.headers["Retry-After"] = "1800"
    services.fail("429", at="/pdf")
    run_until_idle()
    services.headers.clear()
    [added] = add_identifiers(viewer=viewer, identifiers=[ArxivId(IDS[10])])
    start_search("gates")
    look_up_later(paper=make_paper(owner))
    run_until_idle()
    assert (len(services.asked("/pdf")), services.asked("/api")) == (1, [])
    assert find_search("gates").problem == f"{BUSY} Search again in 30 minutes."
    assert f"{BUSY} It will be tried again within 30 minutes." in as_owner.get(added.paper.get_absolute_url()).text
    with pytest.raises(Refused, match="another 30 minutes"):
        actions.try_again(paper=added.paper)


def test_a_followed_paper_says_why_it_waits(services, owner):
    services.fail("429")
    look_up_later(paper=make_paper(owner))
    run_until_idle()
    assert states() == [("finding", BUSY)]


def test_waiting_rows_cost_no_more_queries(services, ten_pdfs, as_owner, count_queries):
    before = count_queries(as_owner, "/?shelf=all")
    services.fail("429", at="/pdf")
    fetch_round()
    assert count_queries(as_owner, "/?shelf=all") == before


def test_a_search_sits_out_a_short_pause(services, ten_pdfs):
    services.headers["Retry-After"] = str(BRIEF_PAUSE)
    services.fail("429", at="/pdf")
    fetch_round()
    start_search("study")
    run_until_idle()
    assert not find_search("study").done
    let_pauses_pass()
    DBTaskResult.objects.filter(task_path__endswith="search_arxiv").update(run_after=timezone.now())
    Paper.objects.update(due_at=None)
    run_until_idle()
    assert len(find_search("study").hits) == 10


def test_an_outage_that_the_service_did_not_announce_bars_readers_only_briefly(services, ten_pdfs):
    services.fail(*["drop"] * 6, at="/pdf")
    for _ in range(6):
        next_round()
    pause = last_pause("arXiv")
    assert pause.closed_until <= time.time() + BRIEF_PAUSE < pause.until


def test_datacite_stands_in_for_every_paper_during_a_long_pause(services, viewer, settings):
    settings.FETCH_PDFS = False
    for arxiv_id in IDS:
        services.add_datacite(f"10.48550/arxiv.{arxiv_id}", f"Study {arxiv_id}")
    services.fail("503")
    add_identifiers(viewer=viewer, identifiers=[ArxivId(one) for one in IDS])
    run_until_idle()
    assert (states(), len(services.asked("/api"))) == ([("ready", "")] * 12, 1)


def test_crossref_is_paused_alone_and_a_pdfs_own_details_do_meanwhile(services, viewer, owner):
    services.add_arxiv(IDS[0], "Study")
    services.fail("503", at="/works")
    add_identifiers(viewer=viewer, identifiers=[*(Doi(f"10.1000/{number}") for number in range(8)), ArxivId(IDS[0])])
    actions.try_again(paper=(dropped := make_paper_with_pdf(owner, doi="10.1000/dropped")))
    run_until_idle()
    assert len(services.asked("/works")) == 1
    assert Paper.objects.filter(state="finding", problem__startswith="Crossref is down").count() == 8
    assert (Paper.objects.get(pk=dropped.pk).state, Paper.objects.get(arxiv_id=IDS[0]).title) == ("ready", "Study")


def test_crossrefs_headers_set_its_pace_and_a_slow_one_blocks_no_worker(services, viewer):
    services.headers |= {"x-rate-limit-limit": "2", "x-rate-limit-interval": "600s"}
    with calling("Crossref") as crossref:
        doi.search(crossref, Record(title="Gates"))
    assert 200 < seconds_until_turn("Crossref") <= 300
    add_identifiers(viewer=viewer, identifiers=[Doi("10.1000/gates")])
    run_until_idle()
    assert states() == [("finding", "Crossref takes only a few requests a minute at present.")]
    assert len(services.requests) == 1


def test_a_search_rests_longer_than_a_lookup(services, settings):
    settings.SECONDS_BETWEEN_REQUESTS["Crossref"] = 100
    with calling("Crossref") as crossref:
        doi.search(crossref, Record(title="Gates"))
    assert seconds_until_turn("Crossref") > 300


def test_a_pause_is_no_news_to_a_page_until_its_end_moves(services, ten_pdfs, as_owner):
    services.fail("503", "503", at="/pdf")
    fetch_round()
    paper = Paper.objects.get(arxiv_id=IDS[5])
    url = reverse("papers:progress", args=[paper.pk], query={"seen": paper.progress})
    assert as_owner.get(url).status_code == 204
    services.headers["Retry-After"] = "3000"
    next_round()
    assert "HX-Refresh" in as_owner.get(url)


@pytest.mark.parametrize(
    ("body", "title", "problem"),
    [
        ({"title": "Gates", "type": "article-journal", "author": [{"family": "Doe"}]}, "Gates", ""),
        (b"<html>Our journal</html>", "", "exists, but"),
        (b"[]", "", "exists, but"),
        (None, "", "exists, but"),
    ],
)
def test_a_doi_of_another_agency_comes_through_doi_org(services, viewer, body, title, problem):
    services.add_agency("10.1400/a#1", body, at="/agency/10.1400/a%231")
    add_identifiers(viewer=viewer, identifiers=[Doi("10.1400/a#1")])
    work_off()
    paper = Paper.objects.get()
    assert (paper.title, paper.doi, paper.state) == (title, "10.1400/a#1", "failed" if problem else "ready")
    assert problem in paper.problem
    assert [path.split("/")[1] for path in services.requests] == ["works", "dois", "doi", "agency"]


def test_only_an_agency_is_followed_and_only_an_unknown_doi_is_a_typo(services, viewer):
    # The same server under another name stands for a publisher's site.
    site = services.url.replace("127.0.0.1", "localhost")
    services.add_agency("10.1400/page", {"title": "Gates"}, at=f"{site}/agency/10.1400/page")
    services.add_agency("10.1400/record", {"title": "Gates"})
    add_identifiers(viewer=viewer, identifiers=[Doi(f"10.1400/{end}") for end in ("page", "record", "typo")])
    work_off()
    page, record, typo = Paper.objects.order_by("doi")
    assert ("exists, but" in page.problem, record.title, "typo." in typo.problem) == (True, "Gates", True)
    assert services.asked("/agency") == ["/agency/10.1400/record"]
