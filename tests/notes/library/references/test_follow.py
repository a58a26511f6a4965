import pytest
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from notes.library.references.follow import follow, look_up_title
from notes.library.references.models import Lookup
from readings.citations.actions import undo_match
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.site.worker import run_until_idle
from tests.support.citing import cite, cited_papers, entry
from tests.support.making import make_paper
from tests.support.pdfs import paper_pdf

TITLE = "Gates Help Small Networks Learn"


@pytest.fixture
def followed(transactional_db, viewer, paper):
    def follow_and_wait(cited):
        [reference] = cite(paper, cited)
        added = follow(viewer=viewer, work=reference.work, source=paper)
        run_until_idle()
        return Paper.objects.get(pk=added.pk)

    return follow_and_wait


def test_an_identifier_brings_the_paper_and_leaves_a_trail(services, followed, paper, as_owner):
    services.add_arxiv("2001.00001", "Retitled Since")
    added = followed(entry(TITLE, arxiv_id="2001.00001"))
    assert (added.title, cited_papers(paper)) == ("Retitled Since", {added})
    trail = added.readings.get().trails.get()
    assert (trail.source, trail.sentence, trail.page) == (paper, f"We build on {TITLE}.", 2)
    assert "Came from" in as_owner.get(reverse("desk:reading_sections", args=[trail.reading_id])).text


def test_a_title_is_looked_up_on_arxiv_first(services, followed):
    services.add_arxiv("2001.00001", TITLE, pdf=paper_pdf())
    added = followed(TITLE)
    assert (added.arxiv_id, added.references.count()) == ("2001.00001", 3)
    assert services.asked("/works") == []


def test_then_on_crossref(services, followed):
    services.add_crossref("10.1000/gates", TITLE)
    assert followed(TITLE).doi == "10.1000/gates"


def test_without_a_close_match_the_reader_picks(services, followed, paper, as_owner):
    services.add_crossref("10.1000/other", "Gates Help Large Networks Too", authors=["Someone Else"])
    added = followed(TITLE)
    assert (added.doi, added.state) == ("", "ready")
    assert "Large Networks" in as_owner.get(reverse("desk:paper_sections", args=[added.pk])).text
    as_owner.post(reverse("references:lookup", args=[added.pk]), {"candidate": "10.1000/other"})
    added.refresh_from_db()
    assert (added.doi, cited_papers(paper)) == ("10.1000/other", {added})


def test_offline_it_says_so_and_can_stay_a_bare_record(followed, as_owner):
    added = followed(TITLE)
    assert "offline" in Lookup.objects.get().problem
    as_owner.post(reverse("references:lookup", args=[added.pk]))
    assert not Lookup.objects.exists()
    assert (added.title, added.readings.count()) == (TITLE, 1)


def test_a_busy_service_is_asked_again_and_then_passed_over(services, followed):
    services.fail("429", "429")
    services.add_crossref("10.1000/gates", TITLE)
    added = followed(TITLE)
    assert DBTaskResult.objects.filter(task_path=look_up_title.module_path).count() == 2
    look_up_title.call(str(added.pk), 2)
    assert Paper.objects.get(pk=added.pk).doi == "10.1000/gates"


def test_following_twice_adds_once(viewer, paper):
    [reference] = cite(paper, TITLE)
    first, second = (follow(viewer=viewer, work=reference.work, source=paper) for _ in range(2))
    assert (first, first.readings.get().trails.count()) == (second, 1)


def test_a_match_that_was_undone_is_not_made_again_by_following(owner, viewer, paper):
    [reference] = cite(paper, make_paper(owner, TITLE))
    undo_match(reference=reference)
    with pytest.raises(Refused, match="ruled out"):
        follow(viewer=viewer, work=reference.work)
