from collections import Counter
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from notes.evidence.results.models import ResultsTable
from notes.passes.reading.models import Reading
from readings.teams.access import Viewer

SUGGESTED_FROM = 500


def visible_tables(viewer: Viewer) -> QuerySet[ResultsTable]:
    return ResultsTable.objects.filter(viewer.sees("reading__scope"), trashed_at=None)


def tables_of(reading: Reading) -> list[ResultsTable]:
    """For a reading that the viewer is known to see."""
    return list(reading.results_tables.filter(trashed_at=None))


def get_table(viewer: Viewer, table_id: UUID, *, to_edit: bool = False) -> ResultsTable:
    """A table in the trash is there for its author alone."""
    tables = ResultsTable.objects.select_related("reading__scope", "reading__paper", "exhibit")
    mine_or_kept = tables.filter(trashed_at=None) | tables.filter(reading__reader_id=viewer.user.pk)
    table = get_object_or_404(mine_or_kept, pk=table_id)
    viewer.check(table.reading.scope, to_edit=to_edit)
    return table


def trashed_tables(viewer: Viewer) -> QuerySet[ResultsTable]:
    mine = ResultsTable.objects.filter(reading__reader_id=viewer.user.pk, reading__library_id=viewer.library.pk)
    trashed = mine.filter(reading__scope__trashed_at=None).exclude(trashed_at=None)
    return trashed.select_related("reading__scope").defer("content").order_by("-trashed_at")


def names_in_use(viewer: Viewer, library_id: UUID) -> tuple[list[str], list[str]]:
    """The metrics and the data sets of the library's latest tables, commonest first."""
    latest = visible_tables(viewer).filter(reading__library_id=library_id).order_by("-updated_at")
    pairs = [pair for measures in latest.values_list("measures", flat=True)[:SUGGESTED_FROM] for pair in measures]
    metrics, datasets = (Counter(pair[side] for pair in pairs if pair[side]).most_common(200) for side in (0, 1))
    return [name for name, _ in metrics], [name for name, _ in datasets]
