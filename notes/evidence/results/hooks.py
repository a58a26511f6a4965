from typing import Any
from uuid import UUID

from django.db.models import Prefetch, prefetch_related_objects
from django.dispatch import receiver
from django.template.loader import render_to_string

from notes.evidence.results import actions
from notes.evidence.results.display import table_html
from notes.evidence.results.findings import headline, on_question, plot_of, summaries
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.queries import tables_of, trashed_tables, visible_tables
from notes.passes.checklists.models import Checklist
from notes.passes.reading.models import Reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.embedding import embeds
from readings.papers.models import Exhibit, Paper
from readings.site.panels import panel
from readings.site.signals import rebuild_requested
from readings.teams.access import ReaderRequest, Viewer


@panel("checklist.top")
def data_of_a_checklist(request: ReaderRequest, worksheet: Worksheet, checklist: Checklist) -> str | None:
    if checklist.kind != Checklist.Kind.TABLE:
        return None
    context: dict[str, Any] = {"worksheet": worksheet, "exhibit": checklist.exhibit}
    if table := _table_of(checklist):
        first = headline(table.findings)
        context |= {"table": table, "chosen": first, "plot": plot_of(table.grid, first.column) if first else ""}
    return render_to_string("notes/evidence/results/_checklist.html", context, request)


@panel("checklist.question")
def arithmetic(request: ReaderRequest, worksheet: Worksheet, checklist: Checklist, question: str) -> str | None:
    table = _table_of(checklist) if checklist.kind == Checklist.Kind.TABLE else None
    if not table or not (lines := on_question(table.findings, question)):
        return None
    return render_to_string("notes/evidence/results/_remarks.html", {"lines": lines})


@panel("gallery.card")
def make_this_data(request: ReaderRequest, reading: Reading, exhibit: Exhibit) -> str | None:
    if exhibit.kind != Exhibit.Kind.TABLE:
        return None
    return render_to_string("notes/evidence/results/_gallery.html", {"reading": reading, "exhibit": exhibit}, request)


@panel("paper.sections", order=22)
def results(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    if worksheet is None:
        return None
    tables = [(table, table_html(table), summaries(table.findings)) for table in tables_of(worksheet.reading)]
    return (
        render_to_string("notes/evidence/results/_section.html", {"worksheet": worksheet, "tables": tables}, request)
        if tables
        else None
    )


@panel("paper.actions")
def add_a_table(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    return (
        render_to_string("notes/evidence/results/_add.html", {"worksheet": worksheet}, request)
        if worksheet and worksheet.editable
        else None
    )


@panel("trash.sections")
def trashed(request: ReaderRequest) -> str | None:
    tables = list(trashed_tables(request.viewer))
    return render_to_string("notes/evidence/results/_trash.html", {"tables": tables}, request) if tables else None


@embeds("results")
def embedded(viewer: Viewer, ids: list[UUID]) -> dict[UUID, str]:
    return {
        table.pk: render_to_string("notes/evidence/results/_embed.html", {"table": table, "html": table_html(table)})
        for table in visible_tables(viewer).filter(pk__in=ids)
    }


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    actions.rebuild_measures()


def _table_of(checklist: Checklist) -> ResultsTable | None:
    """Six panels of a checklist ask. Prefetching keeps the answer on its exhibit, so it is loaded and weighed once."""
    mine = ResultsTable.objects.filter(reading_id=checklist.reading_id, trashed_at=None)
    prefetch_related_objects([checklist.exhibit], Prefetch("results_tables", mine))
    return next(iter(checklist.exhibit.results_tables.all()), None)
