from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from notes.passes.highlights.places import as_plain_markdown
from notes.team.inbox.actions import announce
from notes.team.meetings.agenda import Agenda
from notes.team.meetings.models import Meeting
from notes.team.meetings.veils import draw_veils, lift_expired_veils
from notes.writing.free_notes.actions import create_note
from readings.teams.access import Viewer
from readings.teams.models import Scope


@transaction.atomic
def save_meeting(*, viewer: Viewer, meeting: Meeting) -> None:
    """Schedule or change it, and tell those whom that concerns."""
    viewer.require_writer(meeting.library_id)
    before = Meeting.objects.filter(pk=meeting.pk).first()
    meeting.save()
    follow_with_veils(meeting)
    verb = _news(before, meeting)
    everyone = meeting.library.memberships.values_list("user_id", flat=True)
    tell = dict.fromkeys(everyone, verb) if verb else {}
    if meeting.presenter_id and meeting.presenter_id != (before and before.presenter_id):
        tell[meeting.presenter_id] = "asked you to present"
    homework = "" if meeting.cancelled else f" Finish pass {meeting.pass_number} by then."
    if tell:
        announce(
            actor=viewer.user,
            verb=verb or "named a presenter for",
            url=meeting.get_absolute_url(),
            library_id=meeting.library_id,
            title=meeting.paper.name,
            excerpt=f"{meeting.when}.{homework}",
            tell=tell,
        )


def follow_with_veils(meeting: Meeting) -> None:
    draw_veils(library_id=meeting.library_id)
    if meeting.hides_answers and meeting.is_ahead:
        day_after = timezone.make_aware(datetime.combine(meeting.day + timedelta(days=1), time()))
        lift_expired_veils.using(run_after=day_after).enqueue(str(meeting.library_id))


@transaction.atomic
def begin_minutes(*, viewer: Viewer, meeting: Meeting) -> Scope:
    """A team note with the agenda's headings. It quotes nobody, since a reading can be made private again."""
    viewer.require_writer(meeting.library_id)
    # Two people who press the button together get one note.
    minutes_id = Meeting.objects.select_for_update().values_list("minutes", flat=True).get(pk=meeting.pk)
    if existing := Scope.objects.filter(pk=minutes_id, trashed_at=None).first():
        return existing
    presented = f", presented by {as_plain_markdown(meeting.presenter.name)}" if meeting.presenter else ""
    disputed = dict.fromkeys(as_plain_markdown(topic.label) for topic in Agenda(viewer, meeting).disagreements)
    headings = (f"## {heading}" for heading in [*disputed, "Doubts", "What we concluded", "Who does what"])
    meeting.minutes = create_note(
        viewer=viewer,
        library_id=meeting.library_id,
        title=f"Minutes, {meeting.day.isoformat()}: {Truncator(meeting.paper.name).chars(200)}",
        body="\n\n".join([f"On [[paper:{meeting.paper_id}]]{presented}.", *headings]) + "\n",
        team=True,
    )
    meeting.save(update_fields=["minutes"])
    return meeting.minutes


def _news(before: Meeting | None, meeting: Meeting) -> str:
    if before is None or (before.cancelled and not meeting.cancelled):
        return "scheduled a meeting on"
    if meeting.cancelled:
        return "" if before.cancelled else "cancelled the meeting on"
    changed = (before.day, before.time, before.pass_number) != (meeting.day, meeting.time, meeting.pass_number)
    return "changed the meeting on" if changed else ""
