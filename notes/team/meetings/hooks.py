from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from notes.passes.reading.models import Reading
from notes.passes.reading.queries import my_reading_of
from notes.passes.reading.signals import reading_changed
from notes.passes.reading.worksheet import Worksheet
from notes.team.inbox.tabs import add_tab
from notes.team.meetings import queries
from notes.team.meetings.actions import follow_with_veils
from notes.team.meetings.models import Meeting
from notes.team.meetings.veils import draw_veils
from readings.papers.models import Paper
from readings.papers.signals import papers_merged, papers_parted
from readings.site.panels import panel
from readings.site.signals import rebuild_requested
from readings.teams.access import ReaderRequest
from readings.teams.models import Library, Membership, User
from readings.teams.signals import member_left

add_tab("Meetings", "meetings:meetings", order=30)


@panel("dashboard.aside", order=12)
def next_meeting(request: ReaderRequest) -> str | None:
    ahead = queries.meetings_ahead(request.viewer.library.pk)
    # Every dashboard asks, and in most libraries there is none.
    if not ahead.exists():
        return None
    meeting = ahead.select_related("paper", "presenter").first()
    context = {"meeting": meeting, "reading": meeting and my_reading_of(request.viewer, meeting.paper)}
    return render_to_string("notes/team/meetings/_next.html", context, request)


@panel("paper.actions", order=40)
def offer_to_schedule(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    if not request.viewer.writes_in(paper.library_id):
        return None
    return format_html('<a href="{}">Schedule for the reading group</a>', reverse("meetings:schedule", args=[paper.pk]))


@panel("paper.aside", order=4)
def together(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    context = {
        "paper": paper,
        "several": queries.readings_of(request.viewer, paper).count() > 1,
        "meetings": list(paper.meetings.filter(cancelled=False).order_by("-day")[:3]),
        "unveiling_pass": queries.pass_that_unveils(request.viewer, paper),
    }
    return (
        render_to_string("notes/team/meetings/_together.html", context)
        if context["several"] or context["meetings"]
        else None
    )


@panel("decision")
@panel("paper.head")
def offer_to_share(request: ReaderRequest, worksheet: Worksheet | None, **subject: Any) -> str | None:
    meeting = worksheet and worksheet.editable and queries.meeting_to_share_for(worksheet.reading)
    return (
        render_to_string("notes/team/meetings/_offer.html", {"meeting": meeting, "worksheet": worksheet}, request)
        if meeting
        else None
    )


@panel("desk.notices")
def offer_to_share_on_going_on(request: ReaderRequest, worksheet: Worksheet, number: int) -> str | None:
    """Whoever goes on lands in the next pass, and never sees the decision that they made."""
    return None if worksheet.passes[number].finished_at else offer_to_share(request, worksheet)


@receiver(reading_changed)
def follow_a_reading(reading: Reading, **kwargs: Any) -> None:
    if Meeting.objects.filter(paper_id=reading.paper_id, hides_answers=True).exists():
        draw_veils(library_id=reading.library_id, user_id=reading.reader_id)


@receiver(post_save, sender=Membership)
def follow_a_member(instance: Membership, raw: bool, **kwargs: Any) -> None:
    if not raw and queries.meetings_ahead(instance.library_id).filter(hides_answers=True).exists():
        draw_veils(library_id=instance.library_id, user_id=instance.user_id)


@receiver(member_left)
def lose_a_presenter(library: Library, user: User, **kwargs: Any) -> None:
    queries.meetings_ahead(library.pk).filter(presenter=user).update(presenter=None)


@receiver(papers_merged)
def follow_a_merge(kept: Paper, merged: Paper, **kwargs: Any) -> None:
    merged.meetings.update(paper=kept)
    draw_veils(library_id=kept.library_id)


@receiver(papers_parted)
def follow_a_parting(papers: list[Paper], **kwargs: Any) -> None:
    draw_veils(library_id=papers[0].library_id)


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    for library_id in Meeting.objects.values_list("library_id", flat=True).distinct():
        draw_veils(library_id=library_id)
    for meeting in Meeting.objects.filter(hides_answers=True, day__gte=timezone.localdate()):
        follow_with_veils(meeting)
