import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from notes.evidence.summaries.actions import set_verdict
from notes.passes.checklists.actions import name_exhibit, rate
from notes.passes.highlights.actions import add_highlight, set_stance
from notes.passes.highlights.places import Place
from notes.passes.reading.actions import choose, decide
from notes.team.meetings.comparing import Comparison
from notes.team.meetings.queries import readings_of
from notes.team.reviews.commenting import start_thread
from readings.teams.access import Viewer
from tests.notes.team.meetings.making import make_meeting
from tests.support.making import make_paper, make_reading, make_user

CLAIM = "We suspect that the gate keeps the gradient from vanishing."


@pytest.fixture
def paper(owner):
    return make_paper(owner)


@pytest.fixture
def pair(owner, teammate, paper):
    return [make_reading(user, paper, shared=True) for user in (owner, teammate)]


def disputes(viewer, paper):
    found = Comparison(viewer, readings_of(viewer, paper)).disagreements
    return {topic.label: [position.choice for position in topic.positions] for topic in found}


def mark(reading, kind, quote):
    return add_highlight(reading=reading, kind=kind, place=Place(quote=quote, page=4))


def test_every_kind_of_disagreement_is_found(viewer, paper, pair):
    mine = ("theory", "good", "measured", CLAIM, "convinced", "yes")
    theirs = ("system", "weak", "believed", "the gate keeps the gra-\ndient from vanishing", "unconvinced", "no")
    for reading, (category, rating, kind, quote, stance, verdict) in zip(pair, (mine, theirs), strict=True):
        choose(reading=reading, prompt="category", choice=category)
        rate(checklist=name_exhibit(reading=reading, kind="table", label="2"), question="variation", rating=rating)
        set_stance(highlight=mark(reading, kind, quote), stance=stance)
        set_verdict(reading=reading, verdict=verdict)
    assert disputes(viewer, paper) == {
        "Category": ["Theory", "System"],
        "Table 2: How much variation?": ["Good", "Weak"],
        "The kind of a claim on page 4": ["Measured", "Believed"],
        "Belief in a claim on page 4": ["I believe it", "I don't believe it"],
        "Useful to me": ["Yes", "No"],
    }


def test_silence_and_different_subjects_are_no_disagreement(viewer, paper, pair):
    for reading, correctness, label, rating in zip(pair, ("yes", "unknown"), "12", ("good", "weak"), strict=True):
        choose(reading=reading, prompt="clarity", choice="clear")
        choose(reading=reading, prompt="correctness", choice=correctness)
        rate(checklist=name_exhibit(reading=reading, kind="table", label=label), question="cost", rating=rating)
    choose(reading=pair[0], prompt="category", choice="theory")
    mark(pair[0], "believed", CLAIM)
    mark(pair[1], "measured", "the gate")
    assert disputes(viewer, paper) == {}


def test_the_disagreements_stand_first(as_owner, paper, pair):
    for reading, verdict in zip(pair, ("yes", "no"), strict=True):
        choose(reading=reading, prompt="category", choice="theory")
        set_verdict(reading=reading, verdict=verdict)
    page = as_owner.get(reverse("meetings:side_by_side", args=[paper.pk])).text
    assert page.index("Useful to me") < page.index("Category")


def test_my_private_reading_stands_beside_the_shared_ones_for_me_alone(client_of, owner, teammate, library, paper):
    make_reading(owner, paper, sentence="Mine.")
    for user in (teammate, make_user("third", library)):
        make_reading(user, paper, shared=True, sentence="Theirs.")
    url = reverse("meetings:side_by_side", args=[paper.pk])
    assertContains(client_of(owner).get(url), "Mine.")
    assertNotContains(client_of(teammate).get(url), "Mine.")


def test_the_dashboard_shows_who_else_has_read_how_far_and_filters_by_it(as_owner, owner, teammate):
    for title, shared in (("Read aloud", True), ("Read in secret", False)):
        reading = make_reading(teammate, make_paper(owner, title), shared=shared)
        decide(reading=reading, number=2, decision="enough")
    everything = as_owner.get("/?shelf=all")
    assert {row.paper.title: list(row.readers) for row in everything.context["rows"]} == {
        "Read aloud": [("teammate", 2)],
        "Read in secret": [],
    }
    for reader in (teammate.pk, "others"):
        assert [row.paper.title for row in as_owner.get(f"/?reader={reader}").context["rows"]] == ["Read aloud"]


@pytest.mark.parametrize("route", ["meetings:side_by_side", "meetings:meeting"])
def test_more_readers_cost_no_more_queries(as_owner, owner, library, paper, pair, count_queries, route):
    def add(number):
        member = make_user(f"member{number}", library)
        reading = make_reading(member, paper, shared=True, doubts=f"See [[{paper.title}]].")
        choose(reading=reading, prompt="category", choice=["theory", "system"][number % 2])
        checklist = name_exhibit(reading=reading, kind="table", label="1")
        rate(checklist=checklist, question="cost", rating=["good", "weak"][number % 2])
        mark(reading, ["measured", "believed"][number % 2], CLAIM)
        mark(reading, "doubt", "It is obvious.")
        start_thread(viewer=Viewer.of(member), scope=reading.scope, body="Hm.")

    url = reverse(route, args=[make_meeting(owner, paper).pk if route == "meetings:meeting" else paper.pk])
    add(0)
    baseline = count_queries(as_owner, url)
    for number in range(1, 5):
        add(number)
    assert count_queries(as_owner, url) == baseline
