import json

from django import template
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from notes.passes.pane.outline import sections_of
from notes.passes.pane.pane import Pane
from notes.passes.reading.worksheet import Worksheet
from notes.writing.markup import lines
from readings.papers.models import Paper
from readings.teams.access import ReaderRequest

register = template.Library()
register.filter("as_json", lambda value: json.dumps(value))


@register.filter
def not_yet_typeset(line: str) -> SafeString:
    """Unlike an excerpt, it does not fetch KaTeX: the pane typesets it when it comes into view."""
    return mark_safe(lines.as_html(line, escape))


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
