from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from notes.library.duplicates.finding import duplicates_of
from notes.library.duplicates.undoing import origins_of
from readings.papers.models import Paper
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def likely_duplicate(request: ReaderRequest, paper: Paper) -> str:
    if not request.viewer.writes_in(paper.library_id) or not (others := duplicates_of(paper)):
        return ""
    return format_html(
        '<p class="notice">This may be the same paper as “{}”. <a href="{}">Compare the two</a></p>',
        others[0].name,
        reverse("duplicates:merge", args=[paper.pk]),
    )


@register.simple_tag
def recent_merges(request: ReaderRequest, paper: Paper) -> str:
    return _merges(request, paper, "notes/library/duplicates/_just_merged.html", recent=True)


@register.simple_tag
def merges_section(request: ReaderRequest, paper: Paper) -> str:
    return _merges(request, paper, "notes/library/duplicates/_merges.html", recent=False)


def _merges(request: ReaderRequest, paper: Paper, template_name: str, *, recent: bool) -> str:
    if not (origins := [origin for origin in origins_of(paper) if origin.is_recent == recent]):
        return ""
    context = {"paper": paper, "origins": origins, "writes": request.viewer.writes_in(paper.library_id)}
    return render_to_string(template_name, context, request)
