from django.db import transaction
from django.db.models import F
from django.utils import timezone

from notes.passes.method import stages
from notes.passes.method.passes import GOALS
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading import tallies
from notes.passes.reading.models import Answer, Move, Pass, Reading, Stage
from notes.passes.reading.moves import Occasion, make_move
from notes.passes.reading.queries import my_reading_of
from notes.passes.reading.signals import reading_changed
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
    if goal not in GOALS:
        raise Refused(f"The goal must be one of {', '.join(GOALS)}.")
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


def set_goal(*, reading: Reading, goal: str) -> None:
    make_move(reading, stages.SetGoal(goal))


def set_cite(*, reading: Reading, cite: str) -> None:
    make_move(reading, stages.Mark(cite))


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
    tallies.add_time(reading, number, seconds)
    Reading.objects.filter(pk=reading.pk).update(touched_at=timezone.now())
    if reading.stage == Stage.TO_READ and not leaving:
        make_move(reading, stages.Read(number, record.seconds + seconds))


def remember_page(*, reading: Reading, page: int) -> None:
    """The browser keeps the exact place; this is for the dashboard, and for the reader's other devices."""
    if page and page != reading.position.get("page"):
        reading.position = {"page": page}
        reading.save(update_fields=["position"])


def decide(*, reading: Reading, number: int, decision: str) -> None:
    make_move(reading, stages.Decide(number, decision))


def put_off(*, reading: Reading) -> None:
    """Back to "To read", keeping whatever was written and the passes that are finished."""
    make_move(reading, stages.PutOff())


def end_wait(*, reading: Reading, cause: Move | None = None) -> None:
    make_move(reading, stages.BackgroundRead(), Occasion(cause=cause))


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


def _change(reading: Reading, **values: object) -> None:
    values["touched_at"] = timezone.now()
    for name, value in values.items():
        setattr(reading, name, value)
    reading.save(update_fields=list(values))
    reading_changed.send(Reading, reading=reading)
