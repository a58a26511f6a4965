from django import template
from django.template.loader import render_to_string

from notes.writing.free_notes import queries
from notes.writing.texts.queries import backlinks
from readings.papers.models import Paper
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def backlinks_section(request: ReaderRequest, paper: Paper) -> str:
    found = backlinks(request.viewer, paper)
    context = {"backlinks": found, "folded": True}
    return render_to_string("notes/writing/free_notes/_backlinks.html", context, request) if found else ""


@register.simple_tag
def trashed_notes(request: ReaderRequest) -> str:
    notes = queries.trashed_notes(request.viewer).filter(library_id=request.viewer.library.pk)
    return render_to_string("notes/writing/free_notes/_trash.html", {"notes": notes}, request) if notes else ""
