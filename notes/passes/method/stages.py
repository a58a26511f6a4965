"""Where a reading stands, as a state machine: `advance` takes a `Progress` and an event, and gives the next `Progress`.

No pass is locked, so every event is allowed in every state. An event that comes twice acts once.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import assert_never

from notes.passes.method.passes import (
    CITE_MARKS,
    DROPPED,
    ENOUGH,
    GO_ON,
    GOALS,
    LATER,
    NO_INTEREST,
    PASSES,
    Decision,
)

TO_READ, WAITING, DONE = "to_read", "waiting", "done"
UNDER_WAY = {number: f"pass{number}" for number in PASSES}
# The pass that a reading waits in.
WAITING_PASS = 2

# Less time than this is only a look: at the pass that is due, and at any other.
LOOK_SECONDS, LOOK_AHEAD_SECONDS = 15, 300
# The desk stays open after Later, and its timer runs on.
LATER_HOLDS_FOR = timedelta(hours=1)


class Impossible(ValueError):
    """An event that names no real goal, decision or mark. It is worded for the reader."""


@dataclass(frozen=True)
class Ending:
    decision: str
    at: datetime


@dataclass(frozen=True)
class Progress:
    queued_at: datetime
    goal: str = "know"
    stage: str = TO_READ
    current_pass: int = 1
    decision: str = ""
    cite: str = ""
    # How each pass ended, or None for one that has not.
    endings: tuple[Ending | None, ...] = (None,) * len(PASSES)

    def ending(self, number: int) -> Ending | None:
        return self.endings[number - 1]

    @property
    def passes_done(self) -> int:
        return max((number for number in PASSES if self.ending(number)), default=0)

    @property
    def goal_met(self) -> bool:
        return self.passes_done >= GOALS[self.goal].depth

    @property
    def stopped_after(self) -> int:
        """The one pass that the reading is tallied as stopping after, or 0."""
        return self.passes_done if self.stage == DONE else 0

    @property
    def is_open(self) -> bool:
        return self.stage not in (WAITING, DONE)

    def asks_for_decision(self, number: int) -> bool:
        """A finished pass asks again once the reading has come back to it."""
        if self.decision == DROPPED.key:
            return False
        is_due = self.is_open and number == self.current_pass
        return is_due or not self.ending(number) or (self.stage == TO_READ and number == self.passes_done)


@dataclass(frozen=True)
class Decide:
    number: int
    decision: str


@dataclass(frozen=True)
class Reopen:
    number: int


@dataclass(frozen=True)
class PutOff:
    """Back to "To read": as the decision Later, or moved there from a list."""

    later: bool = False


@dataclass(frozen=True)
class Drop:
    pass


@dataclass(frozen=True)
class SetGoal:
    goal: str


@dataclass(frozen=True)
class Mark:
    """Say whether to cite the paper, and nothing else. An empty mark takes it back."""

    cite: str


@dataclass(frozen=True)
class Triage:
    """Say whether to cite the paper, and let that end its skim."""

    cite: str


@dataclass(frozen=True)
class Read:
    """The reader is at this pass's tab, and has spent so long there in all."""

    number: int
    seconds: int


@dataclass(frozen=True)
class BackgroundRead:
    pass


@dataclass(frozen=True)
class Arrive:
    """The reading came from a file, which may have been edited, and which says that so many passes are done."""

    passes_done: int


Event = Decide | Reopen | PutOff | Drop | SetGoal | Mark | Triage | Read | BackgroundRead | Arrive


def advance(progress: Progress, event: Event, now: datetime) -> Progress:
    match event:
        case Decide(number, decision):
            return _decide(progress, number, decision, now)
        case Reopen(number):
            return _reopen(progress, number)
        case PutOff(later):
            return _put_off(progress, LATER.key if later else "", now)
        case Drop():
            return replace(progress, stage=DONE, decision=DROPPED.key)
        case SetGoal(goal):
            return _set_goal(progress, goal)
        case Mark(cite):
            return replace(progress, cite=cite and _checked_mark(cite))
        case Triage(cite):
            return _triage(progress, _checked_mark(cite), now)
        case Read(number, seconds):
            enough = LOOK_SECONDS if number == progress.current_pass else LOOK_AHEAD_SECONDS
            return begun(progress) if seconds >= enough and not _is_held(progress, now) else progress
        case BackgroundRead():
            return _reopen(progress, WAITING_PASS) if progress.stage == WAITING else progress
        case Arrive(passes_done):
            return _arrive(progress, passes_done)
        case _:
            assert_never(event)


def begun(progress: Progress) -> Progress:
    """What time at the desk makes of a reading. Only a decision takes it to a deeper pass."""
    if progress.stage != TO_READ:
        return progress
    decision = "" if progress.decision == LATER.key else progress.decision
    return replace(progress, stage=UNDER_WAY[progress.current_pass], decision=decision)


def undo(progress: Progress, *, before: Progress, after: Progress) -> Progress | None:
    """None if anything but time at the desk has changed the reading since it went from `before` to `after`."""
    return before if progress in (after, begun(after)) else None


def _decide(progress: Progress, number: int, key: str, now: datetime) -> Progress:
    chosen = PASSES[number].decision(key)
    if chosen is None:
        raise Impossible(f"Pass {number} does not end with “{key}”.")
    progress = _end(progress, number, chosen, now)
    if chosen.stage:
        return replace(progress, stage=chosen.stage, current_pass=number, decision=key)
    number += 1
    while number < len(PASSES) and (ending := progress.ending(number)) and ending.decision == GO_ON.key:
        number += 1
    return replace(progress, stage=UNDER_WAY[number], current_pass=number, decision=key)


def _reopen(progress: Progress, number: int) -> Progress:
    return replace(_with_ending(progress, number, None), stage=UNDER_WAY[number], current_pass=number, decision="")


def _put_off(progress: Progress, decision: str, now: datetime) -> Progress:
    if progress.stage == TO_READ and progress.decision == decision and (not decision or _is_held(progress, now)):
        return progress
    if progress.stage == DONE:
        number = progress.passes_done + (not progress.goal_met)
    else:
        number = min(progress.current_pass, progress.passes_done + 1)
    return replace(progress, stage=TO_READ, current_pass=number, decision=decision, queued_at=now)


def _set_goal(progress: Progress, goal: str) -> Progress:
    """A reader who had enough needs more for a deeper goal. One who stopped for a reason still has that reason."""
    if goal not in GOALS:
        raise Impossible(f"The goal must be one of {', '.join(GOALS)}.")
    changed, depth, done = replace(progress, goal=goal), GOALS[goal].depth, progress.passes_done
    if progress.stage == DONE and progress.decision == ENOUGH.key and depth > max(done, GOALS[progress.goal].depth):
        return replace(changed, stage=TO_READ, current_pass=done + 1, decision="")
    if progress.is_open and changed.goal_met and not progress.goal_met and progress.current_pass > depth:
        return replace(changed, stage=DONE, current_pass=done, decision=ENOUGH.key)
    return changed


def _triage(progress: Progress, cite: str, now: datetime) -> Progress:
    """No stops the reading. Otherwise it is done if the skim meets its goal, and else waits in "To read" for more."""
    marked = replace(progress, cite=cite)
    if not _is_for_triage_to_decide(progress, cite):
        return marked
    done = max(progress.passes_done, 1)
    chosen = NO_INTEREST if cite == "no" else GO_ON if GOALS[progress.goal].depth > done else ENOUGH
    if done == 1 or not progress.ending(1):
        marked = _end(marked, 1, chosen if done == 1 else GO_ON, now)
    if chosen is GO_ON:
        return replace(marked, stage=TO_READ, current_pass=done + 1, decision=chosen.key)
    return replace(marked, stage=DONE, current_pass=done, decision=chosen.key)


def _is_for_triage_to_decide(progress: Progress, cite: str) -> bool:
    """A reading that is past its skim keeps its place, unless the new mark goes against what ended it."""
    if progress.stage in (TO_READ, UNDER_WAY[1]) or (progress.is_open and not progress.passes_done):
        return True
    if cite == "no":
        return progress.decision == ENOUGH.key and progress.passes_done == 1 and progress.cite not in ("", cite)
    return progress.decision in (NO_INTEREST.key, DROPPED.key)


def _arrive(progress: Progress, passes_done: int) -> Progress:
    if passes_done > progress.passes_done:
        progress = _with_ending(progress, min(passes_done, len(PASSES)), Ending("", progress.queued_at))
    passes = {stage: number for number, stage in UNDER_WAY.items()} | {WAITING: WAITING_PASS}
    return replace(progress, current_pass=passes.get(progress.stage, progress.current_pass))


def _end(progress: Progress, number: int, chosen: Decision, now: datetime) -> Progress:
    """A changed decision keeps the day on which the pass was finished."""
    earlier = progress.ending(number)
    return _with_ending(progress, number, Ending(chosen.key, earlier.at if earlier else now))


def _with_ending(progress: Progress, number: int, ending: Ending | None) -> Progress:
    return replace(progress, endings=(*progress.endings[: number - 1], ending, *progress.endings[number:]))


def _is_held(progress: Progress, now: datetime) -> bool:
    return progress.decision == LATER.key and now - progress.queued_at < LATER_HOLDS_FOR


def _checked_mark(cite: str) -> str:
    if cite not in CITE_MARKS:
        raise Impossible(f"Whether to cite a paper is one of {', '.join(CITE_MARKS)}; not “{cite}”.")
    return cite
