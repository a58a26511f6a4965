from typing import Any
from uuid import UUID

from django.db.models import Prefetch, prefetch_related_objects
from django.dispatch import receiver
from django.template.loader import render_to_string

from notes.evidence.results import actions
from notes.evidence.results.display import table_html
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.queries import visible_tables
from notes.evidence.results.weighing import headline, on_question, plot_of
from notes.passes.checklists.models import Checklist
from notes.passes.checklists.signals import checklist_shown, question_shown
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.embedding import embeds, names_embeds
from readings.site.signals import rebuild_requested
from readings.teams.access import ReaderRequest, Viewer


@receiver(checklist_shown)
def data_of_a_checklist(
    request: ReaderRequest, worksheet: Worksheet, checklist: Checklist, **kwargs: Any
) -> str | None:
    if checklist.kind != Checklist.Kind.TABLE:
        return None
    context: dict[str, Any] = {"worksheet": worksheet, "exhibit": checklist.exhibit}
    if table := _table_of(checklist):
        first = headline(table.weighings)
        context |= {"table": table, "chosen": first, "plot": plot_of(table.grid, first.column) if first else ""}
    return render_to_string("notes/evidence/results/_checklist.html", context, request)


@receiver(question_shown)
def arithmetic(checklist: Checklist, question: str, **kwargs: Any) -> str | None:
    table = _table_of(checklist) if checklist.kind == Checklist.Kind.TABLE else None
    if not table or not (lines := on_question(table.weighings, question)):
        return None
    return render_to_string("notes/evidence/results/_remarks.html", {"lines": lines})


@embeds("results")
def embedded(viewer: Viewer, ids: list[UUID]) -> dict[UUID, str]:
    return {
        table.pk: render_to_string("notes/evidence/results/_embed.html", {"table": table, "html": table_html(table)})
        for table in visible_tables(viewer).filter(pk__in=ids)
    }


@names_embeds("results")
def table_names(viewer: Viewer, ids: list[UUID]) -> dict[UUID, str]:
    return {table.pk: table.name for table in visible_tables(viewer).filter(pk__in=ids)}


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    actions.rebuild_measures()


def _table_of(checklist: Checklist) -> ResultsTable | None:
    """Called for a checklist and for each question. Prefetching keeps the table on the exhibit, so it loads once."""
    mine = ResultsTable.objects.filter(reading_id=checklist.reading_id, trashed_at=None)
    prefetch_related_objects([checklist.exhibit], Prefetch("results_tables", mine))
    return next(iter(checklist.exhibit.results_tables.all()), None)
