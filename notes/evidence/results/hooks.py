from typing import Any
from uuid import UUID

from django.db.models import Prefetch, prefetch_related_objects
from django.dispatch import receiver
from django.template.loader import render_to_string

from notes.evidence.results import actions
from notes.evidence.results.display import table_html
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.plots import plot_of
from notes.evidence.results.queries import visible_tables
from notes.evidence.results.remarks import remarks_on
from notes.passes.checklists.models import Checklist
from notes.passes.checklists.signals import checklist_shown, question_shown
from notes.passes.pane.signals import data_sought
from notes.passes.reading.models import Reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.embedding import embeds, names_embeds
from readings.site.signals import rebuild_requested
from readings.teams.access import ReaderRequest, Viewer

# More would push the first rating out of sight.
MOST_ROWS_OPEN = 12


@receiver(checklist_shown)
def data_of_a_checklist(
    request: ReaderRequest, worksheet: Worksheet, checklist: Checklist, **kwargs: Any
) -> str | None:
    if checklist.kind != Checklist.Kind.TABLE:
        return None
    context = {"worksheet": worksheet, "exhibit": checklist.exhibit, "table": _table_of(checklist)}
    return render_to_string("notes/evidence/results/_checklist.html", context, request)


@receiver(question_shown)
def arithmetic(checklist: Checklist, question: str, **kwargs: Any) -> str | None:
    table = _table_of(checklist) if checklist.kind == Checklist.Kind.TABLE else None
    if not table:
        return None
    if question == "baselines":
        folded = len(table.outcome.lines) > MOST_ROWS_OPEN
        return render_to_string("notes/evidence/results/_rows.html", {"table": table, "folded": folded})
    has_spreads_to_show = question == "variation" and len(table.outcome.lines) > 1 and table.outcome.has_sigmas
    plot = plot_of(table.outcome) if has_spreads_to_show else None
    context = {"table": table, "remarks": remarks_on(table.outcome, question), "plot": plot}
    return render_to_string("notes/evidence/results/_remarks.html", context) if context["remarks"] else None


@receiver(data_sought)
def exhibits_with_data(reading: Reading, **kwargs: Any) -> set[UUID | None]:
    return set(reading.results_tables.filter(trashed_at=None).values_list("exhibit_id", flat=True))


@embeds("results")
def embedded(viewer: Viewer, ids: list[UUID]) -> dict[UUID, str]:
    return {
        table.pk: render_to_string(
            "notes/evidence/results/_embed.html",
            {"table": table, "html": table_html(table), "editable": viewer.may_edit(table.reading.scope)},
        )
        for table in visible_tables(viewer).filter(pk__in=ids).select_related("reading__scope")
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
