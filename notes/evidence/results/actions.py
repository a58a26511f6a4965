from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from notes.evidence.results import edits
from notes.evidence.results.grid import Grid
from notes.evidence.results.migrations._first_release import settled
from notes.evidence.results.models import MAX_TITLE, ResultsTable, Snapshot
from notes.evidence.results.proposal import pasted_grid, propose_grid
from notes.evidence.results.rereading import in_place_of
from notes.evidence.results.signals import table_changed
from notes.evidence.tables.model import TableError
from notes.evidence.tables.plain import tidy
from notes.evidence.tables.terms import about_paper
from notes.passes.checklists.actions import pick_exhibit, set_kind
from notes.passes.checklists.models import Checklist
from notes.passes.reading.models import Reading
from readings.papers.models import Exhibit
from readings.site.refusals import Refused

SNAPSHOT_EVERY = timedelta(minutes=10)


@transaction.atomic
def create_table(*, reading: Reading, grid: Grid, title: str = "", exhibit: Exhibit | None = None) -> ResultsTable:
    """An exhibit that is made data bears on the claims, so it also gets its checklist."""
    if exhibit:
        checklist = pick_exhibit(reading=reading, exhibit=exhibit)
        set_kind(checklist=checklist, kind=Checklist.Kind.TABLE)
    table = ResultsTable(reading=reading, exhibit=exhibit, title=_title(title or (exhibit.name if exhibit else "")))
    _hold(table, grid)
    table.save()
    table_changed.send(ResultsTable, table=table)
    return table


def paste_table(*, reading: Reading, text: str, title: str = "", exhibit: Exhibit | None = None) -> ResultsTable:
    """From LaTeX, Markdown, CSV or a spreadsheet's cells."""
    grid = pasted_grid(text, reading.paper, exhibit)
    return create_table(reading=reading, grid=grid, title=title, exhibit=exhibit)


def paste_over(*, table: ResultsTable, text: str) -> None:
    grid = pasted_grid(text, table.reading.paper, table.exhibit, table.grid)
    _take_over(table, grid, "before a table was pasted")


def read_again(*, table: ResultsTable, exhibit: Exhibit) -> None:
    _take_over(table, propose_grid(exhibit, table.grid), "before the PDF was read again")


@transaction.atomic
def edit_table(*, table: ResultsTable, patch: edits.Document, seen_version: int | None = None) -> None:
    """Apply a merge patch. One made on an older version is applied too, and what it overwrites is kept."""
    _lock(table)
    if "title" in patch:
        table.title = _title(str(patch["title"] or ""))
    if seen_version not in (None, table.version):
        reason = "before edits from another window"
    elif edits.removes(patch):
        reason = "before a row or column was removed"
    else:
        reason = (
            "" if table.snapshots.filter(created_at__gt=timezone.now() - SNAPSHOT_EVERY).exists() else "while editing"
        )
    _change(table, lambda grid: edits.patched(grid, patch), reason)


@transaction.atomic
def split_column(*, table: ResultsTable, column_id: str) -> None:
    _lock(table)
    _change(table, lambda grid: edits.split(grid, column_id), "before a column was split")


@transaction.atomic
def transpose_table(*, table: ResultsTable) -> None:
    _lock(table)
    about = about_paper(table.reading.paper.title, table.reading.paper.abstract)
    _change(table, lambda grid: edits.transposed(grid, about), "before rows and columns were swapped")


@transaction.atomic
def replace_grid(*, table: ResultsTable, grid: Grid, reason: str) -> None:
    _lock(table)
    _change(table, lambda _: grid, reason)


def restore_snapshot(*, table: ResultsTable, snapshot: Snapshot) -> None:
    replace_grid(table=table, grid=Grid.model_validate(snapshot.content), reason="before an earlier state came back")


def set_trashed(*, table: ResultsTable, trashed: bool) -> None:
    table.trashed_at = timezone.now() if trashed else None
    table.save(update_fields=["trashed_at"])


def settle_imported(*, reading: Reading) -> None:
    """An export from before "Which rows are theirs?" was asked is judged as a database of that time is."""
    for table in reading.results_tables.exclude(content__has_key="confirmed"):
        states: list[ResultsTable | Snapshot] = [*table.snapshots.order_by("created_at"), table]
        contents = settled(
            [state.content for state in states],
            was_edited=table.version > 1,
            about=f"{reading.paper.title} {reading.paper.abstract}",
            is_example=reading.is_example,
        )
        for state, content in zip(states, contents, strict=True):
            state.content = content
            state.save(update_fields=["content"])


def rebuild_measures() -> None:
    for table in ResultsTable.objects.only("content").iterator(chunk_size=100):
        ResultsTable.objects.filter(pk=table.pk).update(measures=_measures(table.grid))


@transaction.atomic
def _take_over(table: ResultsTable, grid: Grid, reason: str) -> None:
    _lock(table)
    _change(table, lambda old: in_place_of(old, grid), reason)


def _lock(table: ResultsTable) -> None:
    table.refresh_from_db(
        fields=["title", "content", "version"], from_queryset=ResultsTable.objects.select_for_update()
    )
    table.grid = Grid.model_validate(table.content)


def _change(table: ResultsTable, change: Callable[[Grid], Grid], reason: str) -> None:
    before = table.content
    with _refusing():
        _hold(table, change(table.grid))
    if reason and table.content != before:
        Snapshot.objects.create(table=table, content=before, reason=reason)
    table.version += 1
    table.updated_at = timezone.now()
    table.save(update_fields=["title", "content", "measures", "version", "updated_at"])
    table_changed.send(ResultsTable, table=table)


def _hold(table: ResultsTable, grid: Grid) -> None:
    table.grid = grid
    table.content = edits.stored(grid)
    table.measures = _measures(grid)
    vars(table).pop("outcome", None)


def _measures(grid: Grid) -> list[list[str]]:
    return [list(column.measure) for column in grid.metrics if column.name or column.metric]


def _title(text: str) -> str:
    title = tidy(text)
    if len(title) > MAX_TITLE:
        raise Refused(f"A table's title can have at most {MAX_TITLE} characters.")
    return title


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except TableError as error:
        raise Refused(str(error)) from error
