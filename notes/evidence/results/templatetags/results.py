from django import template
from django.template.loader import render_to_string

from notes.evidence.results import queries
from notes.evidence.results.display import table_html
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.panel import panel_html
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def results_table(table: ResultsTable) -> str:
    return table_html(table)


@register.simple_tag
def trashed_tables(request: ReaderRequest) -> str:
    tables = list(queries.trashed_tables(request.viewer))
    return render_to_string("notes/evidence/results/_trash.html", {"tables": tables}, request) if tables else ""


@register.simple_tag
def results_panel(request: ReaderRequest, table: ResultsTable) -> str:
    return panel_html(request, table)
