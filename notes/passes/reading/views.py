from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from notes.passes.reading import actions
from notes.passes.reading.models import Reading
from notes.passes.reading.queries import get_reading
from readings.papers.queries import get_exhibit
from readings.site.inputs import parse_count, parse_uuid
from readings.site.refusals import back
from readings.teams.access import ReaderRequest


@require_POST
def choice(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    actions.choose(reading=reading, prompt=request.POST.get("prompt", ""), choice=request.POST.get("choice", ""))
    return HttpResponse(status=204)


@require_POST
def key_exhibit(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    chosen = request.POST.get("exhibit")
    actions.set_key_exhibit(
        reading=reading, exhibit=get_exhibit(request.viewer, parse_uuid(chosen)) if chosen else None
    )
    return trigger_client_event(HttpResponse(status=204), "key-exhibit:changed")


@require_POST
def time(request: ReaderRequest, reading_id: UUID, number: int) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    seconds = parse_count(request.POST.get("seconds"))
    actions.spend_time(reading=reading, number=number, seconds=seconds, leaving="leaving" in request.POST)
    actions.remember_page(reading=reading, page=parse_count(request.POST.get("page")))
    return HttpResponse(status=204)


@require_POST
def trash(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    actions.set_reading_trashed(reading=reading, trashed=True)
    messages.success(request, "Your reading is in the trash. The paper stays in the library.")
    return redirect(reading.paper)


@require_POST
def restore(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    mine = Reading.objects.filter(reader=request.user, library_id__in=request.viewer.library_ids)
    reading = get_object_or_404(mine, pk=reading_id)
    actions.set_reading_trashed(reading=reading, trashed=False)
    return redirect(reading)


@require_POST
def activate(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    actions.make_active(reading=get_reading(request.viewer, reading_id, to_edit=True))
    return back(request)
