from datetime import timedelta
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from notes.passes.reading.queries import my_reading_of
from notes.team.inbox.actions import mark_read
from notes.team.meetings import actions, queries
from notes.team.meetings.agenda import Agenda
from notes.team.meetings.comparing import Comparison
from notes.team.meetings.forms import MeetingForm
from notes.team.meetings.models import Meeting
from notes.writing.texts.folio import Folio
from notes.writing.texts.models import NOTE_BODY
from readings.papers.queries import get_paper, shelved_papers
from readings.sources.names import title_key
from readings.teams.access import ReaderRequest

PAPERS_OFFERED = 6
PAGE_SIZE = 25
MOST_COLUMNS = 4


@require_safe
def side_by_side(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id)
    comparison = Comparison(request.viewer, queries.readings_of(request.viewer, paper))
    context = {
        "paper": paper,
        "comparison": comparison,
        "columns": min(len(comparison.readings), MOST_COLUMNS),
        "crowded": len(comparison.readings) > MOST_COLUMNS,
        "unveiling_pass": queries.pass_that_unveils(request.viewer, paper),
    }
    return render(request, "notes/team/meetings/side_by_side.html", context)


@require_safe
def meetings(request: ReaderRequest) -> HttpResponse:
    library_id, typed = request.viewer.library.pk, request.GET.get("q", "").replace("\0", "")
    ahead = queries.participants(library_id, queries.meetings_ahead(library_id).select_related("paper", "presenter"))
    behind = queries.meetings_behind(library_id).select_related("paper", "presenter")
    papers = shelved_papers(request.viewer).filter(title_key__contains=title_key(typed)).order_by("-added_at")
    context = {
        "ahead": [(meeting, sum(each.ready for each in people), len(people)) for meeting, people in ahead.items()],
        "behind": Paginator(behind, PAGE_SIZE).get_page(request.GET.get("page")),
        "papers": papers[:PAPERS_OFFERED],
        "typed": typed,
    }
    return render(request, "notes/team/meetings/meetings.html", context)


@require_safe
def meeting(request: ReaderRequest, meeting_id: UUID) -> HttpResponse:
    viewer = request.viewer
    found = queries.get_meeting(viewer, meeting_id)
    mark_read(user=request.user, url=request.path)
    context = {
        "meeting": found,
        "people": queries.participants(found.library_id, [found])[found],
        "reading": my_reading_of(viewer, found.paper),
        "agenda": Agenda(viewer, found),
        "unveiling_pass": queries.pass_that_unveils(viewer, found.paper),
        "minutes": Folio(viewer, found.minutes) if found.minutes and viewer.may_see(found.minutes) else None,
        "minutes_slot": NOTE_BODY,
        "writes": viewer.writes_in(found.library_id),
        "may_change": queries.may_change(viewer, found),
    }
    return render(request, "notes/team/meetings/meeting.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def schedule(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    new = Meeting(library_id=paper.library_id, paper=paper, organiser=request.user, day=timezone.localdate())
    # A group mostly meets a week after its last meeting, in the same way.
    if last := queries.meetings_ahead(paper.library_id).last():
        new.day, new.time = last.day, last.time
        new.pass_number, new.hides_answers = last.pass_number, last.hides_answers
    new.day += timedelta(weeks=1)
    return _form(request, new, is_new=True)


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: ReaderRequest, meeting_id: UUID) -> HttpResponse:
    return _form(request, queries.get_meeting(request.viewer, meeting_id, to_edit=True), is_new=False)


@require_POST
def cancel(request: ReaderRequest, meeting_id: UUID) -> HttpResponse:
    found = queries.get_meeting(request.viewer, meeting_id, to_edit=True)
    found.cancelled = request.POST.get("cancelled") == "1"
    actions.save_meeting(viewer=request.viewer, meeting=found)
    return redirect(found)


@require_POST
def minutes(request: ReaderRequest, meeting_id: UUID) -> HttpResponse:
    found = queries.get_meeting(request.viewer, meeting_id)
    actions.begin_minutes(viewer=request.viewer, meeting=found)
    return redirect(f"{found.get_absolute_url()}#minutes")


def _form(request: ReaderRequest, subject: Meeting, *, is_new: bool) -> HttpResponse:
    form = MeetingForm(request.POST if request.method == "POST" else None, instance=subject)
    if form.is_valid():
        if is_new and (sent_before := _scheduled_alike(form)):
            return redirect(sent_before)
        actions.save_meeting(viewer=request.viewer, meeting=subject)
        return redirect(subject)
    return render(request, "notes/team/meetings/schedule.html", {"form": form, "meeting": subject, "is_new": is_new})


def _scheduled_alike(form: MeetingForm) -> Meeting | None:
    return Meeting.objects.filter(paper=form.instance.paper, cancelled=False, **form.cleaned_data).first()
