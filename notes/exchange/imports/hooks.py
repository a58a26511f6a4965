from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from readings.papers.models import Paper
from readings.site.panels import panel
from readings.teams.access import ReaderRequest


@panel("header.menu", order=35)
def link_to_the_imports(request: ReaderRequest) -> str:
    return format_html('<a href="{}">Import</a>', reverse("imports:start"))


@panel("paper.actions", order=70)
def copy_elsewhere(request: ReaderRequest, paper: Paper, worksheet: object) -> str | None:
    viewer = request.viewer
    others = [
        each.library for pk, each in viewer.memberships.items() if pk != paper.library_id and viewer.writes_in(pk)
    ]
    return (
        render_to_string("notes/exchange/imports/_copy.html", {"paper": paper, "libraries": others}, request)
        if others
        else None
    )
