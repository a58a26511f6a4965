from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from notes.passes.reading.models import Reading
from notes.passes.reading.queries import one_for_each_reader
from notes.team.meetings.models import Meeting
from readings.papers.models import Paper
from readings.teams.access import Viewer
from readings.teams.models import Role, User


@dataclass(frozen=True)
class Participant:
    user: User
    # None where they have shared no reading: that a private one exists is itself private.
    passes_done: int | None
    ready: bool


def get_meeting(viewer: Viewer, meeting_id: UUID, *, to_edit: bool = False) -> Meeting:
    meetings = Meeting.objects.select_related("paper", "presenter", "minutes")
    meeting = get_object_or_404(meetings, pk=meeting_id, library_id__in=viewer.library_ids)
    if to_edit and not may_change(viewer, meeting):
        raise PermissionDenied("A meeting is changed by whoever scheduled it, its presenter, or an owner.")
    return meeting


def may_change(viewer: Viewer, meeting: Meeting) -> bool:
    in_charge = viewer.user.pk in (meeting.organiser_id, meeting.presenter_id)
    return viewer.writes_in(meeting.library_id) and (
        in_charge or viewer.memberships[meeting.library_id].role == Role.OWNER
    )


def meetings_ahead(library_id: UUID) -> QuerySet[Meeting]:
    ahead = Meeting.objects.filter(library_id=library_id, cancelled=False, day__gte=timezone.localdate())
    return ahead.order_by("day", F("time").asc(nulls_last=True))


def meetings_behind(library_id: UUID) -> QuerySet[Meeting]:
    """Held or cancelled, the latest first."""
    meetings = Meeting.objects.filter(library_id=library_id)
    return meetings.exclude(cancelled=False, day__gte=timezone.localdate()).order_by("-day", "pk")


def readers_of(library_id: UUID) -> QuerySet[User]:
    """Guests have no readings."""
    roles = [Role.OWNER, Role.MEMBER]
    return User.objects.filter(memberships__library_id=library_id, memberships__role__in=roles).order_by("username")


def participants(library_id: UUID, meetings: Iterable[Meeting]) -> dict[Meeting, list[Participant]]:
    """How far everyone is, by their shared readings. This shows also to someone from whom the answers are hidden."""
    meetings = list(meetings)
    if not meetings:
        return {}
    shared = Reading.objects.filter(paper__in=[each.paper_id for each in meetings], scope__shared=True)
    shared = shared.filter(scope__trashed_at=None).order_by("passes_done")
    done = {(paper, reader): count for paper, reader, count in shared.values_list("paper", "reader", "passes_done")}
    readers = list(readers_of(library_id))

    def participant(meeting: Meeting, user: User) -> Participant:
        passes_done = done.get((meeting.paper_id, user.pk))
        return Participant(user, passes_done, (passes_done or 0) >= meeting.pass_number)

    return {meeting: [participant(meeting, user) for user in readers] for meeting in meetings}


def readings_of(viewer: Viewer, paper: Paper) -> QuerySet[Reading]:
    readings = one_for_each_reader(viewer).filter(paper=paper)
    return readings.select_related("scope", "reader").order_by("reader__username")


def pass_that_unveils(viewer: Viewer, paper: Paper) -> int | None:
    """The pass that the viewer must finish before the others' readings of this paper show; None if they do."""
    if str(paper.pk) not in viewer.memberships[paper.library_id].veiled_papers:
        return None
    hiding = meetings_ahead(paper.library_id).filter(paper=paper, hides_answers=True)
    return max(hiding.values_list("pass_number", flat=True), default=None)


def meeting_to_share_for(reading: Reading) -> Meeting | None:
    """The next meeting for which this private reading is far enough."""
    if reading.scope.shared or not reading.passes_done or not reading.active:
        return None
    ahead = meetings_ahead(reading.library_id)
    return ahead.filter(paper_id=reading.paper_id, pass_number__lte=reading.passes_done).first()
