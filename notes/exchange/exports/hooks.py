from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from notes.passes.reading.worksheet import Worksheet
from readings.papers.models import Paper
from readings.site.panels import panel
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope


@panel("header.menu", order=40)
def link_to_the_exports(request: ReaderRequest) -> str:
    return format_html('<a href="{}">Export</a>', reverse("exports:choose"))


@panel("dashboard.bulk", order=60)
def export_the_ticked(request: ReaderRequest) -> str:
    return format_html('<button class="small" formaction="{}">Export</button>', reverse("exports:ticked"))


@panel("paper.actions", order=60)
def export_a_paper(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str:
    if worksheet:
        return format_html('<a href="{}">Export</a>', reverse("exports:choose_for", args=[worksheet.scope.pk]))
    return format_html('<a href="{}?paper={}">Export</a>', reverse("exports:choose"), paper.pk)


@panel("summary.actions")
@panel("note.actions")
def export_a_document(request: ReaderRequest, note: Scope, folio: object) -> str:
    return render_to_string("notes/exchange/exports/_document.html", {"scope_id": note.pk})
