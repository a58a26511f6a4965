from django import template
from django.template.loader import render_to_string

from notes.passes.reading.queries import my_reading_of
from notes.passes.reading.worksheet import Worksheet
from notes.team.meetings import queries
from readings.papers.models import Paper
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def next_meeting(request: ReaderRequest) -> str:
    ahead = queries.meetings_ahead(request.viewer.library.pk)
    # Every dashboard asks, and in most libraries there is none.
    if not ahead.exists():
        return ""
    meeting = ahead.select_related("paper", "presenter").first()
    context = {"meeting": meeting, "reading": meeting and my_reading_of(request.viewer, meeting.paper)}
    return render_to_string("notes/team/meetings/_next.html", context, request)


@register.simple_tag
def reading_together(request: ReaderRequest, paper: Paper) -> str:
    context = {
        "paper": paper,
        "several": queries.readings_of(request.viewer, paper).count() > 1,
        "meetings": list(paper.meetings.filter(cancelled=False).order_by("-day")[:3]),
        "unveiling_pass": queries.pass_that_unveils(request.viewer, paper),
    }
    return (
        render_to_string("notes/team/meetings/_together.html", context)
        if context["several"] or context["meetings"]
        else ""
    )


@register.simple_tag
def offer_to_share(request: ReaderRequest, worksheet: Worksheet) -> str:
    if not (meeting := worksheet.editable and queries.meeting_to_share_for(worksheet.reading)):
        return ""
    return render_to_string("notes/team/meetings/_offer.html", {"meeting": meeting, "worksheet": worksheet}, request)
