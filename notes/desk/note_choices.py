"""The notes that the desk offers to open beside the paper."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from notes.passes.reading.queries import get_reading
from notes.writing.free_notes.queries import listed_notes
from notes.writing.texts.targets import folded
from readings.teams.access import ReaderRequest

OFFERED = 8


@require_safe
def choices(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id)
    typed = request.GET.get("words", "").replace("\0", "")[:200]
    words = " ".join(typed.split())
    notes = list(listed_notes(request.viewer.within(reading.library_id), words=words)[:OFFERED])
    exists = any(folded(note["title"]) == folded(words) for note in notes)
    may_create = bool(words) and not exists and request.viewer.writes_in(reading.library_id)
    context = {"reading": reading, "typed": typed, "words": words, "notes": notes, "may_create": may_create}
    return render(request, "notes/desk/_note_choices.html", context)
