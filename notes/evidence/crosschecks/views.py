from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from notes.evidence.crosschecks import actions
from notes.evidence.crosschecks.auditing import catch_up
from notes.evidence.crosschecks.marks import marks_of
from notes.evidence.crosschecks.sheet import Sheet
from notes.passes.reading.queries import get_reading
from readings.papers.queries import get_paper
from readings.site.refusals import back
from readings.teams.access import ReaderRequest


@require_safe
def step(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """For pass 2, or with `table` for that table's checklist."""
    reading = get_reading(request.viewer, reading_id)
    sheet = Sheet(request.viewer, reading.paper, reading, table=request.GET.get("table", ""))
    return _show(request, sheet, "_of_table.html" if sheet.table else "_step.html")


@require_safe
def reading_section(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id)
    return _show(request, Sheet(request.viewer, reading.paper, reading), "_section.html")


@require_safe
def paper_section(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    return _show(request, Sheet(request.viewer, get_paper(request.viewer, paper_id)), "_section.html")


def _show(request: ReaderRequest, sheet: Sheet, template: str) -> HttpResponse:
    """A part that waits for the audit asks again with `waiting`, and its page is told when that has come."""
    catch_up(sheet.paper)
    if "waiting" not in request.GET:
        return render(request, f"notes/evidence/crosschecks/{template}", {"sheet": sheet})
    response = HttpResponse(status=204)
    return response if sheet.is_pending else trigger_client_event(response, "audit:changed")


@require_POST
def decide(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    viewer, fields = request.viewer, request.POST
    reading, key = get_reading(viewer, reading_id, to_edit=True), fields.get("key", "")
    if "dismissed" in fields:
        actions.set_dismissed(viewer=viewer, reading=reading, key=key, dismissed=fields["dismissed"] == "on")
    elif fields.get("doubted") == "on":
        actions.make_doubt(viewer=viewer, reading=reading, key=key)
    elif "doubted" in fields:
        actions.withdraw_doubt(reading=reading, key=key)
    if not request.htmx:
        return back(request)
    response = trigger_client_event(HttpResponse(status=204), "rulings:changed")
    return trigger_client_event(response, "highlights:changed") if "doubted" in fields else response


@require_safe
def marks(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id)
    pending = Sheet(request.viewer, reading.paper).is_pending
    return JsonResponse({"file": reading.paper.file_id, "pending": pending, "numbers": marks_of(reading)})
