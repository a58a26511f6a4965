from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from notes.evidence.critique.parts import Part
from notes.evidence.summaries import queries, typeset
from notes.evidence.summaries.models import BODY
from notes.evidence.summaries.showing import Writing, as_read
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.filling import show_html
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def summary_panel(request: ReaderRequest, worksheet: Worksheet) -> str:
    """The summary at the desk: to write, or for a teammate to read."""
    if worksheet.editable:
        context: dict[str, Any] = {"worksheet": worksheet, "writing": Writing(worksheet)}
        return render_to_string("notes/evidence/summaries/_writing.html", context, request)
    summary = queries.summary_of(worksheet)
    context = {"worksheet": worksheet, "summary": summary, "body": summary and mark_safe(as_read(worksheet, summary))}
    return render_to_string("notes/evidence/summaries/_reading.html", context, request)


@register.simple_tag
def summary_section(request: ReaderRequest, worksheet: Worksheet) -> str:
    summary = queries.summary_of(worksheet)
    if summary is None and not worksheet.editable:
        return ""
    context: dict[str, Any] = {"worksheet": worksheet, "summary": summary}
    if summary:
        html = typeset.drop_prompts(worksheet.texts[BODY].html if BODY in worksheet.texts else "", summary.template)
        openings = [typeset.opening(html, part) for part in (Part.ABSTRACT, Part.VERDICT)]
        context["abstract"], context["verdict"] = show_html(worksheet.viewer, worksheet.scope, openings)
    return render_to_string("notes/evidence/summaries/_section.html", context, request)
