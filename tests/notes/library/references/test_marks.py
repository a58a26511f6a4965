import pytest
from django.urls import reverse

from notes.library.references import actions
from notes.library.references.queries import relations_of
from notes.passes.reading.actions import decide
from readings.papers.merging.merge import merge_papers
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.sharing import set_shared
from tests.support.citing import cite, cited_papers
from tests.support.making import make_paper, make_reading


def ticks(client, paper):
    rows = client.get(reverse("references:references", args=[paper.pk])).context["rows"]
    return [row.name for row in rows if row.known]


def test_a_tick_is_mine_and_holds_in_every_paper(owner, teammate, client_of, as_owner, paper):
    skimmed, other = make_paper(owner, "Skimmed"), make_paper(owner, "Another")
    decide(reading=make_reading(owner, skimmed), number=1, decision="enough")
    first, second = cite(paper, skimmed, "Elsewhere")
    cite(other, "Elsewhere", skimmed)
    assert ticks(as_owner, paper) == ["Skimmed"]
    as_owner.post(reverse("references:tick"), {"work": second.work_id, "known": "on"})
    as_owner.post(reverse("references:tick"), {"work": first.work_id})
    assert ticks(as_owner, other) == ["Elsewhere"]
    assert ticks(client_of(teammate), other) == []


@pytest.mark.parametrize("route", ["follow", "tick", "dismiss"])
def test_a_work_is_closed_to_strangers_and_guests(client_of, stranger, guest, paper, route):
    [reference] = cite(paper, "Elsewhere")
    post = (reverse(f"references:{route}"), {"work": reference.work_id})
    assert [client_of(user).post(*post).status_code for user in (stranger, guest)] == [404, 403]


def test_picks_show_in_the_entry_and_follow_a_correction(owner, as_owner, reading, paper):
    [reference] = cite(paper, "Garbled T1tle")
    url = f"{reverse('references:picks', args=[reading.pk])}?prompt=context"
    as_owner.post(url, {"work": reference.work_id, "picked": "on"})
    right = make_paper(owner, "The Right Title")
    fields = {"title": right.title, "authors": "Author, First"}
    as_owner.post(reverse("references:correct", args=[reference.pk]), fields)
    assert cited_papers(paper) == {right}
    assert "The Right Title" in as_owner.get(reading.get_absolute_url()).text


def test_only_the_papers_own_references_can_be_picked(owner, reading):
    [foreign] = cite(make_paper(owner), "Elsewhere")
    with pytest.raises(Refused, match="no longer among"):
        actions.set_picked(reading=reading, prompt="context", work=foreign.work, picked=True)


@pytest.mark.parametrize(
    ("fields", "message"),
    [({}, "Give a title"), ({"arxiv_id": "17.03"}, "no arXiv ID"), ({"title": "T", "doi": "ten"}, "no DOI")],
)
def test_a_reference_typed_badly_is_explained(as_owner, paper, fields, message):
    assert message in as_owner.post(reverse("references:add_reference", args=[paper.pk]), fields).text
    assert not paper.references.exists()


def test_a_waiting_reading_returns_when_all_its_background_is_read(owner, reading, paper):
    references = cite(paper, "First Background", "Second Background", "Third Background")
    for reference in references:
        actions.set_picked(reading=reading, prompt="background", work=reference.work, picked=True)
    decide(reading=reading, number=2, decision="after_background")
    decide(reading=make_reading(owner, make_paper(owner, "First Background")), number=1, decision="enough")
    actions.set_known(reader=owner, work=references[1].work, known=True)
    last = make_reading(owner, make_paper(owner, "Third Background"))
    reading.refresh_from_db()
    assert reading.stage == "waiting"
    decide(reading=last, number=1, decision="go_on")
    reading.refresh_from_db()
    assert reading.stage == "pass2"


def test_a_relation_is_seen_with_its_reading_and_survives_a_merge(owner, teammate, viewer, reading):
    target, kept = make_paper(owner, "The Preprint"), make_paper(owner, "The Article")
    actions.relate(reading=reading, kind="contradicts", target=target)
    assert relations_of(Viewer.of(teammate), target) == []
    set_shared(scope=reading.scope, shared=True, viewer=viewer)
    merge_papers(kept=kept, merged=target)
    assert [each["verb"] for each in relations_of(Viewer.of(teammate), kept)] == ["contradicts"]


def test_the_paper_page_shows_both_directions_in_a_fixed_number_of_queries(owner, as_owner, count_queries, reading):
    def add(numbers):
        for number in numbers:
            cite(make_paper(owner, f"Later {number}"), reading.paper)
        cite(reading.paper, *(make_paper(owner, f"Earlier {number}") for number in numbers))

    url = reverse("desk:reading_sections", args=[reading.pk])
    add([0])
    few = count_queries(as_owner, url)
    add(range(1, 11))
    assert count_queries(as_owner, url) == few
    page = as_owner.get(url).text
    assert "We build on Earlier 3." in page
    assert "We build on The Paper at Hand." in page
    assert "More papers that cite it" in page
