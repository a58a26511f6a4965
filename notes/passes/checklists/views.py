from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from notes.passes.checklists import actions
from notes.passes.checklists.models import Checklist
from notes.passes.checklists.queries import get_checklist, picked_checklists
from notes.passes.method.checklists import RATINGS
from notes.passes.reading.queries import get_reading
from notes.passes.reading.worksheet import Worksheet
from readings.papers.queries import get_exhibit
from readings.site.inputs import parse_uuid
from readings.teams.access import ReaderRequest


@require_safe
def checklists(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = Worksheet(request.viewer, get_reading(request.viewer, reading_id))
    picked = picked_checklists(worksheet.reading)
    others = worksheet.paper.exhibits.filter(hidden=False).exclude(pk__in=[row.exhibit_id for row in picked])
    opened = next((row for row in picked if str(row.pk) == request.GET.get("open")), None)
    context = {"worksheet": worksheet, "checklists": picked, "others": others, "opened": opened, "ratings": RATINGS}
    return render(
        request, "notes/passes/checklists/_checklists.html", context | {"checked": sum(row.checked for row in picked)}
    )


@require_POST
def pick(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    if chosen := request.POST.get("exhibit"):
        picked = actions.pick_exhibit(reading=reading, exhibit=get_exhibit(request.viewer, parse_uuid(chosen)))
    else:
        picked = actions.name_exhibit(
            reading=reading, kind=request.POST.get("kind", ""), label=request.POST.get("label", "")
        )
    return _changed(opened=picked)


@require_safe
def checklist(request: ReaderRequest, checklist_id: UUID) -> HttpResponse:
    row = get_checklist(request.viewer, checklist_id)
    context = {"worksheet": Worksheet(request.viewer, row.reading), "checklist": row, "ratings": RATINGS}
    return render(request, "notes/passes/checklists/_checklist.html", context)


@require_POST
def rate(request: ReaderRequest, checklist_id: UUID) -> HttpResponse:
    row = get_checklist(request.viewer, checklist_id, to_edit=True)
    actions.rate(checklist=row, question=request.POST.get("question", ""), rating=request.POST.get("rating", ""))
    picked = picked_checklists(row.reading)
    context = {"checklist": row, "checklists": picked, "checked": sum(each.checked for each in picked)}
    return trigger_client_event(render(request, "notes/passes/checklists/_rated.html", context), "checklist:rated")


@require_POST
def kind(request: ReaderRequest, checklist_id: UUID) -> HttpResponse:
    row = get_checklist(request.viewer, checklist_id, to_edit=True)
    actions.set_kind(checklist=row, kind=request.POST.get("kind", ""))
    return _changed(opened=row)


@require_POST
def remove(request: ReaderRequest, checklist_id: UUID) -> HttpResponse:
    row = get_checklist(request.viewer, checklist_id, to_edit=True)
    actions.pick_exhibit(reading=row.reading, exhibit=row.exhibit, picked=False)
    return _changed()


def _changed(opened: Checklist | None = None) -> HttpResponse:
    return trigger_client_event(HttpResponse(status=204), "checklists:changed", {"open": opened.pk if opened else ""})
