from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from notes.writing.free_notes.queries import trashed_notes
from notes.writing.texts.queries import backlinks
from notes.writing.texts.slots import Slot, slots
from readings.papers.models import Paper
from readings.site.panels import panel
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope


@slots("note")
def body_slot(scope: Scope, rest: str) -> Slot | None:
    if scope.kind != Scope.Kind.NOTE or rest != "body":
        return None
    return Slot("Note", reverse("desk:note", args=[scope.pk]))


@panel("header.links", order=20)
def link_to_notes(request: ReaderRequest) -> str:
    return format_html('<a href="{}" data-key="N" data-key-label="Notes">Notes</a>', reverse("free_notes:notes"))


@panel("paper.sections", order=70)
def backlinks_section(request: ReaderRequest, paper: Paper, worksheet: object) -> str | None:
    found = backlinks(request.viewer, paper)
    return (
        render_to_string("notes/writing/free_notes/_backlinks.html", {"backlinks": found}, request) if found else None
    )


@panel("trash.sections", order=30)
def notes_in_the_trash(request: ReaderRequest) -> str | None:
    notes = trashed_notes(request.viewer).filter(library_id=request.viewer.library.pk)
    return render_to_string("notes/writing/free_notes/_trash.html", {"notes": notes}, request) if notes else None
