from django import template
from django.template.loader import render_to_string

from notes.passes.pane.outline import sections_of
from notes.passes.pane.pane import Pane
from notes.passes.reading.worksheet import Worksheet
from readings.papers.models import Paper
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def pdf_pane(request: ReaderRequest, worksheet: Worksheet, number: int) -> str:
    if not worksheet.paper.file:
        return ""
    pane = Pane(request.viewer, worksheet.reading, worksheet.paper.file, number)
    context = {"pane": pane, "worksheet": worksheet, "reading": worksheet.reading}
    return render_to_string("notes/passes/pane/pane.html", context, request)


@register.simple_tag
def way_to_the_limitations(paper: Paper) -> str:
    if not paper.file or paper.busy:
        return ""
    section = next((section for section in sections_of(paper.file) if section.role == "limitations"), None)
    return render_to_string("notes/passes/pane/_limitations.html", {"section": section})
