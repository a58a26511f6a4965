from typing import Any

from django.urls import reverse
from django.utils.html import format_html

from readings.papers.models import Paper
from readings.site.panels import panel
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope

_NEARBY = '<div hx-get="{}?inline" hx-trigger="load" hx-swap="outerHTML"></div>'


@panel("header.links", order=10)
def link_to_the_graph(request: ReaderRequest) -> str:
    return format_html('<a href="{}" data-key="G" data-key-label="Graph">Graph</a>', reverse("graph:start"))


@panel("header.menu", order=15)
def link_to_the_survey(request: ReaderRequest) -> str:
    return format_html('<a href="{}">Survey a field</a>', reverse("graph:survey"))


@panel("dashboard.bulk")
def survey_the_ticked(request: ReaderRequest) -> str:
    return format_html('<button class="small" formaction="{}">Survey</button>', reverse("graph:survey_ticked"))


@panel("paper.sections", order=80)
def around_a_paper(request: ReaderRequest, paper: Paper, **subject: Any) -> str:
    return format_html(_NEARBY, reverse("graph:paper", args=[paper.pk]))


@panel("note.sections", order=80)
def around_a_note(request: ReaderRequest, note: Scope, **subject: Any) -> str:
    return format_html(_NEARBY, reverse("graph:note", args=[note.pk]))
