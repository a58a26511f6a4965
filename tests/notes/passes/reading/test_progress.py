import pytest
from django.db import IntegrityError
from django.urls import reverse

from notes.desk.weeks import last_weeks
from notes.passes.reading import actions
from notes.passes.reading.models import Reading
from readings.site.refusals import Refused
from tests.support.making import make_reading


def decide(client, reading, number, decision, **more):
    response = client.post(reverse("reading:decide", args=[reading.pk, number]), {"decision": decision, **more})
    reading.refresh_from_db()
    return response


@pytest.mark.parametrize(
    ("number", "decision", "stage", "current"),
    [
        (1, "go_on", "pass2", 2),
        (1, "enough", "done", 1),
        (1, "no_background", "done", 1),
        (2, "go_on", "pass3", 3),
        (2, "after_background", "waiting", 2),
        (2, "set_aside", "done", 2),
        (3, "rebuilt", "done", 3),
    ],
)
def test_a_decision_moves_the_reading(as_owner, owner, number, decision, stage, current):
    reading = make_reading(owner)
    decide(as_owner, reading, number, decision)
    assert (reading.stage, reading.current_pass, reading.passes_done) == (stage, current, number)


def test_a_decision_of_another_pass_is_refused(owner):
    reading = make_reading(owner)
    with pytest.raises(Refused, match="Pass 3 does not end with"):
        actions.decide(reading=reading, number=3, decision="go_on")


@pytest.mark.parametrize(("goal", "met"), [("know", True), ("use", False)])
def test_the_desk_says_when_the_goal_is_met(as_owner, owner, goal, met):
    reading = make_reading(owner, goal=goal)
    decide(as_owner, reading, 1, "go_on")
    assert ("is met" in as_owner.get(reading.desk_url()).text) == met


def test_a_reopened_pass_keeps_its_time_and_is_counted_once(as_owner, owner, viewer):
    reading = make_reading(owner)
    actions.spend_time(reading=reading, number=1, seconds=90)
    decide(as_owner, reading, 1, "enough")
    as_owner.post(reverse("reading:reopen", args=[reading.pk, 1]))
    reading.refresh_from_db()
    assert (reading.stage, reading.passes_done, reading.passes.get().seconds) == ("pass1", 0, 90)
    decide(as_owner, reading, 1, "enough")
    chart = last_weeks(viewer)
    assert (chart.passes, chart.minutes, chart.stopped) == (1, 2, {1: 1, 2: 0, 3: 0})


def test_time_is_capped_and_the_page_is_remembered(as_owner, owner):
    reading = make_reading(owner)
    as_owner.post(reverse("reading:time", args=[reading.pk, 1]), {"seconds": "86400", "page": "7"})
    assert "2 of 10 min · page 7" in as_owner.get("/").text


def test_a_glance_leaves_the_paper_in_to_read(as_owner, owner):
    reading = make_reading(owner)
    as_owner.post(reverse("reading:time", args=[reading.pk, 1]), {"seconds": "4", "leaving": "1"})
    reading.refresh_from_db()
    assert reading.stage == "to_read"


def test_a_choice_can_be_changed_and_taken_back(owner):
    reading = make_reading(owner)
    for choice in ("theory", "survey", ""):
        actions.choose(reading=reading, prompt="category", choice=choice)
        assert Reading.objects.get().category == choice
    with pytest.raises(Refused, match="not one of the choices"):
        actions.choose(reading=reading, prompt="clarity", choice="survey")


def test_a_trashed_reading_comes_back_beside_a_newer_one(as_owner, owner):
    old = make_reading(owner, sentence="The first attempt.")
    as_owner.post(reverse("reading:trash", args=[old.pk]))
    assert as_owner.get(old.get_absolute_url()).status_code == 404
    assert old.paper.title in as_owner.get(reverse("desk:trash")).text
    new = make_reading(owner, old.paper)
    assert "The first attempt." in as_owner.post(reverse("reading:restore", args=[old.pk]), follow=True).text
    assert Reading.objects.get(active=True) == new
    as_owner.post(reverse("reading:activate", args=[old.pk]))
    assert Reading.objects.get(active=True) == old


def test_the_database_holds_one_active_reading(owner):
    old = make_reading(owner)
    actions.set_reading_trashed(reading=old, trashed=True)
    make_reading(owner, old.paper)
    with pytest.raises(IntegrityError):
        Reading.objects.filter(pk=old.pk).update(active=True)


def test_the_database_holds_three_passes(owner):
    with pytest.raises(IntegrityError):
        make_reading(owner).passes.create(number=4)
