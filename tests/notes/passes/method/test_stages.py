from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notes.passes.method import stages
from notes.passes.method.passes import DECISIONS, GOALS, PASSES
from notes.passes.method.stages import Decide, Drop, Ending, Progress, PutOff, Read, Reopen, SetGoal, Triage, advance
from tests.support.events import events, numbers, readers_events, reads

START = datetime(2026, 3, 2, tzinfo=UTC)
SOON, LATE = START + timedelta(minutes=1), START + timedelta(days=9)
STAGES = [stages.TO_READ, *stages.UNDER_WAY.values(), stages.WAITING, stages.DONE]
many = settings(max_examples=400)


def after(*happened, goal="know"):
    progress = Progress(START, goal)
    for event in happened:
        progress = advance(progress, event, START)
    return progress


reached = st.builds(
    lambda happened, goal: after(*happened, goal=goal), st.lists(events, max_size=10), st.sampled_from(list(GOALS))
)
# Any columns at all, which covers whatever an earlier release stored.
stored = st.builds(
    Progress,
    st.just(START),
    st.sampled_from(list(GOALS)),
    st.sampled_from(STAGES),
    numbers,
    st.sampled_from(["", *(key for key in DECISIONS if key not in ("dropped", "later"))]),
    endings=st.tuples(*[st.none() | st.builds(Ending, st.sampled_from(["", *DECISIONS]), st.just(START))] * 3),
)


@many
@given(reached)
def test_the_stage_agrees_with_the_passes(progress):
    assert progress.stage in STAGES
    if progress.stage in stages.UNDER_WAY.values():
        assert progress.stage == f"pass{progress.current_pass}"
    if progress.stage == stages.WAITING:
        assert (progress.current_pass, progress.ending(2).decision) == (2, "after_background")
    if progress.stage == stages.DONE:
        assert DECISIONS[progress.decision].stage == stages.DONE
        assert progress.passes_done or progress.decision == "dropped"
    for number, rules in PASSES.items():
        assert not progress.ending(number) or rules.decision(progress.ending(number).decision)


@many
@given(reached | stored)
def test_every_state_offers_a_way_on(progress):
    if not progress.is_open:
        progress = advance(progress, Reopen(progress.current_pass), SOON)
    for _ in PASSES:
        number = progress.current_pass
        assert progress.is_open
        assert progress.asks_for_decision(number)
        progress = advance(progress, Decide(number, PASSES[number].decisions[0].key), SOON)
        if progress.stage == stages.DONE:
            break
    assert (progress.stage, progress.passes_done) == (stages.DONE, 3)


@many
@given(reached | stored, events)
def test_an_event_sent_twice_acts_once(progress, event):
    once = advance(progress, event, LATE)
    assert advance(once, event, LATE + timedelta(seconds=5)) == once


@many
@given(reached | stored, readers_events, st.lists(reads, max_size=2))
def test_undo_restores_the_state_whatever_the_timer_did(before, event, time_at_the_desk):
    progress = decided = advance(before, event, SOON)
    for read in time_at_the_desk:
        progress = advance(progress, read, LATE)
    assert stages.undo(progress, before=before, after=decided) == before


@many
@given(reached, readers_events, st.sampled_from([Drop(), Decide(3, "rebuilt"), SetGoal("use")]))
def test_undo_is_refused_after_another_change(before, event, another):
    decided = advance(before, event, SOON)
    changed = advance(decided, another, LATE)
    assert changed == decided or stages.undo(changed, before=before, after=decided) is None


@many
@given(reached | stored, reads)
def test_time_never_takes_a_reading_deeper_or_finishes_a_pass(progress, read):
    later = advance(progress, read, LATE)
    assert (later.current_pass, later.endings, later.is_open) == (
        progress.current_pass,
        progress.endings,
        progress.is_open,
    )


@many
@given(reached | stored, st.sampled_from(["must", "maybe", "no"]))
def test_triage_never_leaves_a_paper_unskimmed_in_to_read(progress, cite):
    later = advance(progress, Triage(cite), SOON)
    assert later.cite == cite
    assert later.passes_done >= progress.passes_done
    assert later.stage != stages.TO_READ or (cite != "no" and later.passes_done and not later.goal_met)


@pytest.mark.parametrize("number", PASSES)
def test_triage_decides_an_unskimmed_paper_whatever_pass_it_was_filed_under(number):
    filed = Progress(START, stage=stages.UNDER_WAY[number], current_pass=number)
    assert advance(filed, Triage("no"), START) == after(Triage("no"))


@many
@given(reached)
def test_a_reading_that_was_exported_arrives_as_it_was(progress):
    assert advance(progress, stages.Arrive(progress.passes_done), LATE) == progress


ENOUGH, GO_ON = Decide(1, "enough"), Decide(1, "go_on")


@pytest.mark.parametrize(
    ("goal", "happened", "stands"),
    [
        ("know", [Read(3, 240)], ("to_read", 1, "")),
        ("know", [Read(3, 900)], ("pass1", 1, "")),
        ("know", [Read(1, 15)], ("pass1", 1, "")),
        ("know", [PutOff(later=True), Read(1, 90)], ("to_read", 1, "later")),
        ("know", [ENOUGH, PutOff()], ("to_read", 1, "")),
        ("use", [ENOUGH, PutOff()], ("to_read", 2, "")),
        ("build", [GO_ON, Decide(2, "go_on"), Reopen(1), GO_ON], ("pass3", 3, "go_on")),
        ("know", [ENOUGH, SetGoal("build")], ("to_read", 2, "")),
        ("know", [ENOUGH, SetGoal("build"), SetGoal("know")], ("done", 1, "enough")),
        ("build", [ENOUGH, SetGoal("use")], ("done", 1, "enough")),
        ("know", [Decide(1, "no_interest"), SetGoal("use")], ("done", 1, "no_interest")),
        ("use", [GO_ON, SetGoal("know")], ("done", 1, "enough")),
        ("build", [GO_ON, SetGoal("use")], ("pass2", 2, "go_on")),
        ("know", [Triage("must")], ("done", 1, "enough")),
        ("use", [Triage("maybe")], ("to_read", 2, "go_on")),
        ("use", [Triage("no")], ("done", 1, "no_interest")),
        ("know", [Triage("no"), Triage("must")], ("done", 1, "enough")),
        ("know", [Triage("must"), Triage("no")], ("done", 1, "no_interest")),
        ("know", [Drop(), Triage("maybe")], ("done", 1, "enough")),
        ("know", [Decide(1, "bad_assumptions"), Triage("must")], ("done", 1, "bad_assumptions")),
        ("use", [GO_ON, Triage("no")], ("pass2", 2, "go_on")),
    ],
)
def test_where_a_reading_ends_up(goal, happened, stands):
    progress = after(*happened, goal=goal)
    assert (progress.stage, progress.current_pass, progress.decision) == stands


def test_later_holds_only_for_that_sitting():
    assert advance(after(PutOff(later=True)), Read(1, 90), LATE).stage == "pass1"
