from uuid import UUID

from django.db.models import Exists, FilteredRelation, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from notes.passes.reading.models import Reading
from readings.papers.models import Paper
from readings.teams.access import Viewer


def visible_readings(viewer: Viewer) -> QuerySet[Reading]:
    """The viewer's own and the shared readings, in all their libraries."""
    return Reading.objects.filter(viewer.sees("scope"))


def one_for_each_reader(viewer: Viewer) -> QuerySet[Reading]:
    """After a merge, the reading that someone goes on with may be private, and their other one shared."""
    visible = visible_readings(viewer)
    siblings = visible.filter(paper=OuterRef("paper"), reader=OuterRef("reader"))
    return visible.filter(Q(active=True) | ~Exists(siblings.filter(Q(active=True) | Q(pk__lt=OuterRef("pk")))))


def not_in_the_trash(path: str) -> Q:
    """For rows of any reading, reached through `path`, also one that its reader does not go on with."""
    return Q(**{f"{path}__scope__trashed_at": None, f"{path}__paper__trashed_at": None})


def my_readings(viewer: Viewer) -> QuerySet[Reading]:
    """What the viewer's dashboard lists in the current library."""
    return Reading.objects.filter(reader_id=viewer.user.pk, library_id=viewer.library.pk, listed=True)


def with_my_reading(viewer: Viewer, papers: QuerySet[Paper]) -> QuerySet[Paper]:
    """Joined, as `mine`, to the reading that the viewer goes on with."""
    mine = Q(readings__reader_id=viewer.user.pk, readings__active=True)
    return papers.alias(mine=FilteredRelation("readings", condition=mine))


def get_reading(viewer: Viewer, reading_id: UUID, *, to_edit: bool = False) -> Reading:
    reading = get_object_or_404(Reading.objects.select_related("scope", "paper"), pk=reading_id)
    viewer.check(reading.scope, to_edit=to_edit)
    return reading


def my_reading_of(viewer: Viewer, paper: Paper) -> Reading | None:
    mine = Reading.objects.filter(paper=paper, reader_id=viewer.user.pk, active=True).select_related("scope")
    reading = next(iter(mine), None)
    if reading:
        reading.paper = paper
    return reading
