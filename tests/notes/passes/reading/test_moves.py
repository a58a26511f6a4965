import re
from collections import Counter
from datetime import timedelta

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from notes.desk.weeks import last_weeks
from notes.library.duplicates.models import Merge
from notes.library.references.actions import set_picked
from notes.passes.method import stages
from notes.passes.reading import actions
from notes.passes.reading.models import Move, Pass, Pile, Reading, Week
from notes.passes.reading.moves import forget_old_moves, make_move, progress_of, undo_move
from notes.passes.reading.piles import begin_pile
from notes.passes.reading.tallies import monday_of
from notes.team.inbox.models import Event
from readings.site.refusals import Refused
from tests.support.citing import cite
from tests.support.events import events
from tests.support.making import make_paper, make_reading


def progress(reading):
    return progress_of(Reading.objects.get(pk=reading.pk), Pass.objects.filter(reading=reading))


def undo_last(reading):
    undo_move(reading=reading, move_id=reading.moves.filter(undone=False).latest("made_at").pk)


def bar(client, reading, number=None):
    reading.refresh_from_db()
    return client.get(reverse("desk:decision", args=[reading.pk, number or reading.current_pass])).text


def offers(html):
    """The decisions that have a key."""
    return re.findall(r'name="decision" value="(\w+)"[^>]*data-key', html)


def send(client, name, reading, *number, **fields):
    return client.post(reverse(f"reading:{name}", args=[reading.pk, *number]), fields, headers={"HX-Request": "true"})


def test_tallies_equal_what_stands_and_undo_unwinds_everything(owner):
    readings = [make_reading(owner, make_paper(owner, title)) for title in ("One", "Two")]

    def check_tallies():
        standing = [progress(reading) for reading in readings]
        finished = Counter(number for each in standing for number in (1, 2, 3) if each.ending(number))
        stopped = Counter(each.stopped_after for each in standing if each.stopped_after)
        weeks = Week.objects.all()
        assert +Counter({week.number: week.finished for week in weeks}) == finished
        assert +Counter({week.number: week.stopped for week in weeks}) == stopped

    @settings(max_examples=25)
    @given(st.lists(st.tuples(st.sampled_from([0, 1]), events), min_size=3, max_size=8))
    def run(happened):
        with transaction.atomic():
            at_first = [progress(reading) for reading in readings]
            for which, event in happened:
                if not isinstance(event, stages.Read):
                    make_move(readings[which], event)
                    check_tallies()
            for move in Move.objects.order_by("-made_at"):
                undo_move(reading=move.reading, move_id=move.pk)
                check_tallies()
            assert [progress(reading) for reading in readings] == at_first
            assert not Pass.objects.exists()
            transaction.set_rollback(True)

    run()


def test_a_look_at_pass_3_leaves_an_unread_paper_in_to_read(as_owner, owner):
    reading = make_reading(owner)
    for _ in range(4):
        send(as_owner, "time", reading, 3, seconds=15)
    assert (progress(reading).stage, progress(reading).current_pass) == ("to_read", 1)


def test_a_finished_paper_moved_to_to_read_can_be_decided(as_owner, owner):
    reading = make_reading(owner)
    actions.decide(reading=reading, number=1, decision="enough")
    as_owner.post(reverse("desk:bulk"), {"paper": reading.paper_id, "action": "queue"})
    assert offers(bar(as_owner, reading)) == ["go_on", "enough"]
    send(as_owner, "decide", reading, 1, decision="enough")
    assert progress(reading).stage == "done"


def test_reopening_pass_1_after_pass_2_leaves_a_way_on(as_owner, owner):
    reading = make_reading(owner, goal="use")
    actions.decide(reading=reading, number=1, decision="go_on")
    actions.decide(reading=reading, number=2, decision="enough")
    send(as_owner, "reopen", reading, 1)
    assert offers(bar(as_owner, reading, 1)) == ["go_on", "enough"]
    send(as_owner, "decide", reading, 1, decision="go_on")
    assert offers(bar(as_owner, reading, 2)) == ["go_on", "enough"]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_dropped_paper_says_so(as_owner, owner, number):
    reading = make_reading(owner)
    send(as_owner, "drop", reading)
    html = as_owner.get(reading.desk_url(number)).text
    assert "Dropped on its abstract" in html
    assert "Read it after all" in html
    assert offers(html) == []


def test_a_changed_decision_is_tallied_and_announced_once(owner, viewer):
    reading = make_reading(owner, shared=True)
    for event in (stages.Decide(1, "enough"), stages.Reopen(1), stages.Decide(1, "no_interest")):
        make_move(reading, event)
    actions.decide(reading=reading, number=1, decision="go_on")
    actions.decide(reading=reading, number=2, decision="enough")
    assert (last_weeks(viewer).passes, last_weeks(viewer).stopped) == (2, {1: 0, 2: 1, 3: 0})
    assert Event.objects.filter(verb="finished pass 1 of").count() == 1


def test_a_pass_that_the_first_release_reopened_leaves_its_old_week(owner, viewer, library):
    reading = make_reading(owner)
    long_ago = timezone.now() - timedelta(weeks=3)
    type(reading.scope).objects.filter(pk=reading.pk).update(created_at=long_ago)
    reading.passes.create(number=1, decision="enough")
    monday = monday_of(timezone.localdate(long_ago))
    Week.objects.create(reader=owner, library=library, monday=monday, number=1, finished=1, stopped=1)
    actions.decide(reading=Reading.objects.get(), number=1, decision="enough")
    assert [each.total for each in last_weeks(viewer).bars[-4:]] == [0, 0, 0, 1]


def test_a_changed_goal_is_noticed(as_owner, owner):
    reading = make_reading(owner)
    actions.decide(reading=reading, number=1, decision="enough")
    assert "reading:moved" in send(as_owner, "goal", reading, goal="use")["HX-Trigger"]
    assert "Your goal also needs pass 2." in bar(as_owner, reading, 1)
    assert reading.standing == "To read: pass 2"
    send(as_owner, "goal", reading, goal="know")
    assert "Done after pass 1" in bar(as_owner, reading, 1)


@pytest.mark.parametrize(
    ("stage", "current", "finished"), [("to_read", 1, [1]), ("pass2", 2, [1, 2]), ("pass3", 3, []), ("to_read", 3, [3])]
)
def test_the_odd_states_of_the_first_release_can_be_decided(as_owner, owner, stage, current, finished):
    reading = make_reading(owner)
    for number in finished:
        reading.passes.create(number=number, decision="enough", finished_at=timezone.now())
    Reading.objects.update(stage=stage, current_pass=current, passes_done=max(finished, default=0))
    send(as_owner, "decide", reading, current, decision=offers(bar(as_owner, reading))[-1])
    assert progress(reading).stage == "done"


@pytest.mark.parametrize(
    ("name", "number", "fields"),
    [
        ("decide", [1], {"decision": "go_on"}),
        ("decide", [2], {"decision": "set_aside"}),
        ("later", [], {}),
        ("drop", [], {}),
        ("cite", [], {"cite": "must"}),
        ("goal", [], {"goal": "build"}),
    ],
)
def test_every_decision_acts_once_and_can_be_undone(as_owner, owner, name, number, fields):
    reading = make_reading(owner)
    actions.spend_time(reading=reading, number=1, seconds=30)
    before = progress(reading)
    seen = re.search(r'"seen": "(\w+)"', bar(as_owner, reading))[1]
    for _ in range(2):
        assert send(as_owner, name, reading, *number, seen=seen, tab=1, **fields).status_code == 204
    assert progress(reading) != before
    move = re.search(r'name="move" value="([\w-]+)"', bar(as_owner, reading))[1]
    for _ in range(2):
        assert reading.desk_url(1) in send(as_owner, "undo", reading, move=move, tab=2)["HX-Trigger"]
    assert progress(reading) == before
    assert "Undo" not in bar(as_owner, reading)


def test_a_decision_from_a_page_that_is_out_of_date_is_refused(as_owner, owner):
    reading = make_reading(owner)
    seen = re.search(r'"seen": "(\w+)"', bar(as_owner, reading))[1]
    actions.spend_time(reading=reading, number=1, seconds=30)
    assert send(as_owner, "decide", reading, 1, decision="go_on", seen=seen).status_code == 204
    assert "changed elsewhere" in send(as_owner, "drop", reading, seen=seen).text
    assert progress(reading).stage == "pass2"


def test_undo_is_refused_after_another_change(owner):
    reading = make_reading(owner)
    actions.decide(reading=reading, number=1, decision="go_on")
    first = reading.moves.get()
    actions.decide(reading=reading, number=2, decision="enough")
    with pytest.raises(Refused, match=r"“Go on” was not undone, because .* has been changed since"):
        undo_move(reading=reading, move_id=first.pk)
    assert progress(reading).passes_done == 2


def test_undo_puts_back_the_wait_that_the_decision_ended(owner):
    waiting, background = (make_reading(owner, make_paper(owner, title)) for title in ("Hard Paper", "Its Background"))
    [reference] = cite(waiting.paper, background.paper)
    set_picked(reading=waiting, prompt="background", work=reference.work, picked=True)
    actions.decide(reading=waiting, number=2, decision="after_background")
    before = progress(waiting)
    actions.decide(reading=background, number=1, decision="enough")
    assert progress(waiting).stage == "pass2"
    undo_last(background)
    assert progress(waiting) == before


def test_old_moves_and_piles_are_forgotten(owner, viewer):
    old, new = (make_reading(owner, make_paper(owner, title)) for title in ("One", "Two"))
    begin_pile(viewer=viewer, name="old", paper_ids=[old.paper_id])
    actions.set_cite(reading=old, cite="must")
    move = old.moves.get()
    Move.objects.update(made_at=timezone.now() - timedelta(days=31))
    Pile.objects.update(begun_at=timezone.now() - timedelta(days=31))
    actions.set_cite(reading=new, cite="no")
    forget_old_moves()
    assert (Move.objects.get().reading, Pile.objects.count(), progress(old).cite) == (new, 0, "must")
    with pytest.raises(Refused, match="can no longer be undone"):
        undo_move(reading=old, move_id=move.pk)


def test_a_mark_that_does_not_exist_is_refused(as_owner, owner):
    assert "one of must, maybe, no" in send(as_owner, "cite", make_reading(owner), cite="perhaps").text


def test_a_merge_keeps_the_mark_in_view_and_its_undo_takes_it_back(as_owner, owner):
    marked, fuller = make_reading(owner, make_paper(owner, "One")), make_reading(owner, sentence="Words.")
    actions.set_cite(reading=marked, cite="must")
    as_owner.post(reverse("duplicates:merge", args=[fuller.paper_id]), {"other": marked.paper_id})
    assert Reading.objects.values_list("pk", "cite").get(active=True) == (fuller.pk, "must")
    as_owner.post(reverse("duplicates:undo_merge", args=[fuller.paper_id, Merge.objects.get().pk]))
    assert dict(Reading.objects.filter(active=True).values_list("pk", "cite")) == {marked.pk: "must", fuller.pk: ""}
