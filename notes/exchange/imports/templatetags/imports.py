from django import template
from django.template.loader import render_to_string

from readings.papers.models import Paper
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def copy_to_another_library(request: ReaderRequest, paper: Paper) -> str:
    viewer = request.viewer
    others = [
        each.library for pk, each in viewer.memberships.items() if pk != paper.library_id and viewer.writes_in(pk)
    ]
    return (
        render_to_string("notes/exchange/imports/_copy.html", {"paper": paper, "libraries": others}, request)
        if others
        else ""
    )
