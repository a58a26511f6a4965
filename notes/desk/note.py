from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from notes.writing.free_notes.queries import get_note
from notes.writing.texts.folio import Folio
from notes.writing.texts.models import NOTE_BODY
from notes.writing.texts.queries import backlinks
from readings.teams.access import ReaderRequest


@require_safe
def note(request: ReaderRequest, note_id: UUID) -> HttpResponse:
    scope = get_note(request.viewer, note_id)
    folio = Folio(request.viewer, scope)
    context = {"note": scope, "folio": folio, "blank": not folio.body(NOTE_BODY).strip()}
    return render(request, "notes/desk/note.html", context | {"backlinks": backlinks(request.viewer, scope)})
