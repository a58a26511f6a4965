"""Runs the state machine on stored readings. Nothing else writes a reading's stage, goal, decisions or mark."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import TypeAdapter

from notes.passes.method import stages
from notes.passes.method.passes import CITE_MARKS, DECISIONS, DROPPED, LATER, PASSES
from notes.passes.method.stages import Ending, Event, Progress
from notes.passes.reading import tallies
from notes.passes.reading.models import Move, Pass, Pile, Reading
from notes.passes.reading.signals import pass_finished, pass_reopened, reading_changed
from readings.site.refusals import Refused

UNDO_KEPT_FOR = timedelta(days=30)
_COLUMNS = ("goal", "stage", "current_pass", "decision", "cite", "queued_at")
_AS_JSON = TypeAdapter(Progress)


@dataclass(frozen=True)
class Occasion:
    """What is known of where a move was made."""

    # The `version_of` the reading that the reader's page showed.
    seen: str = ""
    # The pass whose tab was open.
    number: int | None = None
    pile: Pile | None = None
    # The move of another reading that brought this one about, and whose undoing takes it back.
    cause: Move | None = None
    # False where it is part of something that has an undo of its own.
    undoable: bool = True


ANYWHERE = Occasion()


def progress_of(reading: Reading, passes: Iterable[Pass]) -> Progress:
    ended = {row.number: Ending(row.decision, row.finished_at) for row in passes if row.finished_at}
    return Progress(**{name: getattr(reading, name) for name in _COLUMNS}, endings=tuple(map(ended.get, PASSES)))


def version_of(progress: Progress) -> str:
    """The timer does not change it, since it moves a reading while its page stays as it is."""
    return hashlib.sha256(_AS_JSON.dump_json(stages.begun(progress))).hexdigest()[:16]


@transaction.atomic
def make_move(reading: Reading, event: Event, occasion: Occasion = ANYWHERE) -> None:
    before, passes = _load(reading)
    try:
        after = stages.advance(before, event, timezone.now())
    except stages.Impossible as error:
        raise Refused(str(error)) from error
    if after != before and occasion.seen and occasion.seen != version_of(before):
        raise Refused("Nothing was changed, because this reading was changed elsewhere. Look at it, and decide again.")
    move = None
    label = _label(event)
    if label and occasion.undoable and (after != before or _confirms(reading, label, occasion.pile)):
        move = Move.objects.create(
            reading=reading,
            label=label,
            number=occasion.number or before.current_pass,
            before=_AS_JSON.dump_python(before, mode="json"),
            after=_AS_JSON.dump_python(after, mode="json"),
            pile=occasion.pile,
            cause=occasion.cause,
        )
    if after != before or after.passes_done != reading.passes_done:
        _store(reading, before, after, passes, move)


@transaction.atomic
def undo_move(*, reading: Reading, move_id: UUID) -> Move:
    """Undoing it again does nothing."""
    move = reading.moves.select_for_update().filter(pk=move_id).first()
    if move is None:
        raise Refused(f"That can no longer be undone. Undo is kept for {UNDO_KEPT_FOR.days} days.")
    if not move.undone and not _take_back(reading, move):
        raise Refused(f"“{move.label}” was not undone, because “{reading.paper.name}” has been changed since.")
    return move


def last_move(reading: Reading, progress: Progress) -> Move | None:
    """The reader's latest move, if it can still be undone."""
    move = reading.moves.filter(undone=False, cause=None).order_by("-made_at").first()
    return move if move and _undone(progress, move) else None


def forget_old_moves() -> None:
    long_ago = timezone.now() - UNDO_KEPT_FOR
    Move.objects.filter(made_at__lt=long_ago).delete()
    Pile.objects.filter(begun_at__lt=long_ago, moves=None).delete()


def _label(event: Event) -> str:
    """What Undo calls it; nothing for what is not the reader's doing."""
    match event:
        case stages.Decide(_, decision):
            return DECISIONS[decision].label
        case stages.Mark(cite) | stages.Triage(cite):
            return CITE_MARKS.get(cite, "Remove the mark")
        case stages.PutOff(later):
            return LATER.label if later else "Move to To read"
        case stages.Drop():
            return DROPPED.label
        case stages.Reopen() | stages.BackgroundRead():
            return "Reopen"
        case stages.SetGoal():
            return "Change the goal"
        case _:
            return ""


def _confirms(reading: Reading, label: str, pile: Pile | None) -> bool:
    """In a pile, deciding a paper as it stood already is still a decision, once."""
    if pile is None:
        return False
    latest = reading.moves.filter(pile=pile, undone=False).order_by("-made_at").first()
    return latest is None or latest.label != label


def _undone(progress: Progress, move: Move) -> Progress | None:
    before, after = map(_AS_JSON.validate_python, (move.before, move.after))
    return stages.undo(progress, before=before, after=after)


def _take_back(reading: Reading, move: Move) -> bool:
    progress, passes = _load(reading)
    if (earlier := _undone(progress, move)) is None:
        return False
    move.undone = True
    move.save(update_fields=["undone"])
    for effect in move.effects.filter(undone=False).select_related("reading"):
        _take_back(effect.reading, effect)
    _store(reading, progress, earlier, passes, None)
    return True


def _load(reading: Reading) -> tuple[Progress, list[Pass]]:
    """Two tabs take turns here, and the second sees what the first did."""
    reading.refresh_from_db(fields=[*_COLUMNS, "passes_done"], from_queryset=Reading.objects.select_for_update())
    passes = list(Pass.objects.filter(reading=reading))
    return progress_of(reading, passes), passes


def _store(reading: Reading, before: Progress, after: Progress, passes: list[Pass], move: Move | None) -> None:
    for name in _COLUMNS:
        setattr(reading, name, getattr(after, name))
    reading.passes_done, reading.touched_at = after.passes_done, timezone.now()
    reading.save(update_fields=[*_COLUMNS, "passes_done", "touched_at"])
    changed = [number for number in PASSES if before.ending(number) != after.ending(number)]
    for number in changed:
        ending = after.ending(number)
        values = {"decision": ending.decision if ending else "", "finished_at": ending and ending.at}
        if not Pass.objects.filter(reading=reading, number=number).update(**values):
            Pass.objects.create(reading=reading, number=number, **values)
    # A move that is undone leaves no trace.
    if any(not after.ending(number) for number in changed):
        Pass.objects.filter(reading=reading, number__in=changed, seconds=0, finished_at=None).delete()
    tallies.recount(reading, before, after, passes)
    reading_changed.send(Reading, reading=reading, move=move)
    for number in changed:
        if not (before.ending(number) and after.ending(number)):
            (pass_finished if after.ending(number) else pass_reopened).send(Reading, reading=reading, number=number)
