from datetime import date, timedelta

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from notes.passes.method.passes import DROPPED, GOALS, PASSES
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.models import Answer, Pass, Reading, Stage, Week
from notes.passes.reading.queries import my_reading_of
from notes.passes.reading.signals import pass_finished, reading_changed
from readings.papers.models import Exhibit, Paper
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope
from readings.teams.sharing import open_scope, set_trashed

# The desk reports its time far more often than this, so a longer stretch means that the machine slept.
LONGEST_REPORT_SECONDS = 120


@transaction.atomic
def start_reading(*, viewer: Viewer, paper: Paper, goal: str = "know") -> Reading:
    """The viewer's reading of this paper, put into "To read" if there was none."""
    _check_goal(goal)
    viewer.require_writer(paper.library_id)
    # Two tabs that open the paper at once take turns here.
    Paper.objects.select_for_update().values_list("pk").get(pk=paper.pk)
    if existing := my_reading_of(viewer, paper):
        return existing
    scope = open_scope(
        viewer=viewer, library_id=paper.library_id, kind=Scope.Kind.READING, title=paper.name, paper_id=paper.pk
    )
    reading = Reading.objects.create(
        scope=scope,
        paper=paper,
        reader=viewer.user,
        library_id=paper.library_id,
        goal=goal,
        listed=not paper.trashed_at,
    )
    reading_changed.send(Reading, reading=reading)
    return reading


@transaction.atomic
def set_goal(*, reading: Reading, goal: str) -> None:
    _check_goal(goal)
    _change(reading, goal=goal)


@transaction.atomic
def choose(*, reading: Reading, prompt: str, choice: str) -> None:
    """Set the choice beside a prompt; an empty one takes it back."""
    if prompt not in PROMPTS or (choice and choice not in PROMPTS[prompt].choices):
        raise Refused(f"“{choice}” is not one of the choices for “{prompt}”.")
    if choice:
        Answer.objects.update_or_create(reading=reading, prompt=prompt, defaults={"choice": choice})
    else:
        reading.answers.filter(prompt=prompt).delete()
    if prompt == "category":
        reading.category = choice
        reading.save(update_fields=["category"])


def set_key_exhibit(*, reading: Reading, exhibit: Exhibit | None) -> None:
    if exhibit and exhibit.paper_id != reading.paper_id:
        raise Refused("That figure or table belongs to another paper.")
    reading.key_exhibit = exhibit
    reading.save(update_fields=["key_exhibit"])


@transaction.atomic
def spend_time(*, reading: Reading, number: int, seconds: int, leaving: bool = False) -> None:
    """Count time at the desk. It takes the paper out of "To read", unless the reader is `leaving` after a glance."""
    seconds = max(0, min(seconds, LONGEST_REPORT_SECONDS))
    record, _ = Pass.objects.get_or_create(reading=reading, number=number)
    Pass.objects.filter(pk=record.pk).update(seconds=F("seconds") + seconds)
    _tally(reading, number, seconds=seconds)
    if reading.stage == Stage.TO_READ and not leaving and not record.finished_at:
        _change(reading, stage=f"pass{number}", current_pass=number)
    else:
        Reading.objects.filter(pk=reading.pk).update(touched_at=timezone.now())


def remember_page(*, reading: Reading, page: int) -> None:
    """The browser keeps the exact place; this is for the dashboard, and for the reader's other devices."""
    if page and page != reading.position.get("page"):
        reading.position = {"page": page}
        reading.save(update_fields=["position"])


@transaction.atomic
def decide(*, reading: Reading, number: int, decision: str) -> None:
    chosen = PASSES[number].decision(decision)
    if chosen is None:
        raise Refused(f"Pass {number} does not end with “{decision}”.")
    record, _ = Pass.objects.get_or_create(reading=reading, number=number)
    if not record.decision:
        _tally(reading, number, finished=1, stopped=int(chosen.stage == Stage.DONE))
    record.decision, record.finished_at = chosen.key, timezone.now()
    record.save(update_fields=["decision", "finished_at"])
    current = number if chosen.stage else number + 1
    stage = chosen.stage or f"pass{current}"
    _change(reading, stage=stage, current_pass=current, decision=chosen.key, passes_done=_deepest_finished(reading))
    pass_finished.send(Reading, reading=reading, number=number)


@transaction.atomic
def reopen(*, reading: Reading, number: int) -> None:
    reading.passes.filter(number=number).update(finished_at=None)
    _change(reading, stage=f"pass{number}", current_pass=number, decision="", passes_done=_deepest_finished(reading))


@transaction.atomic
def put_off(*, reading: Reading) -> None:
    """Later: to the back of "To read", keeping whatever was written."""
    _change(reading, stage=Stage.TO_READ, decision="", queued_at=timezone.now())


@transaction.atomic
def drop(*, reading: Reading) -> None:
    _change(reading, stage=Stage.DONE, decision=DROPPED.key)


@transaction.atomic
def set_reading_trashed(*, reading: Reading, trashed: bool) -> None:
    """A restored reading stays inactive if its reader has begun another of the same paper meanwhile."""
    set_trashed(scope=reading.scope, trashed=trashed)
    others = Reading.objects.filter(paper_id=reading.paper_id, reader_id=reading.reader_id, active=True)
    active = not trashed and not others.exclude(pk=reading.pk).exists()
    _change(reading, active=active, listed=active and not reading.paper.trashed_at)


@transaction.atomic
def make_active(*, reading: Reading) -> None:
    """Of a reader's several readings of one paper, work on this one."""
    Reading.objects.filter(paper_id=reading.paper_id, reader_id=reading.reader_id).update(active=False, listed=False)
    _change(reading, active=True, listed=not reading.paper.trashed_at)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _check_goal(goal: str) -> None:
    if goal not in GOALS:
        raise Refused(f"The goal must be one of {', '.join(GOALS)}.")


def _change(reading: Reading, **values: object) -> None:
    values["touched_at"] = timezone.now()
    for name, value in values.items():
        setattr(reading, name, value)
    reading.save(update_fields=list(values))
    reading_changed.send(Reading, reading=reading)


def _deepest_finished(reading: Reading) -> int:
    return reading.passes.exclude(finished_at=None).aggregate(deepest=Max("number"))["deepest"] or 0


def _tally(reading: Reading, number: int, **amounts: int) -> None:
    if reading.is_example:
        return
    week, _ = Week.objects.get_or_create(
        reader_id=reading.reader_id,
        library_id=reading.library_id,
        monday=monday_of(timezone.localdate()),
        number=number,
    )
    Week.objects.filter(pk=week.pk).update(**{name: F(name) + amount for name, amount in amounts.items()})
