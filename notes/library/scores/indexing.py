"""Keeps the stored series in step with the tables that they come from."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django_tasks import task
from pydantic import TypeAdapter

from notes.evidence.crosschecks.auditing import catch_up
from notes.evidence.crosschecks.queries import tables_of
from notes.evidence.results.models import ResultsTable
from notes.library.scores.gathering import Reporter, series_of_grid, series_of_print
from notes.library.scores.models import StoredSeries
from notes.library.scores.series import Origin, Series, Source
from readings.citations.models import Reference
from readings.citations.resolving import batches
from readings.papers.models import Paper
from readings.papers.saving import take_turn
from readings.site.worker import queue_for
from readings.sources.people import cited_name

SERIES = TypeAdapter(Series)
MOST_CELLS_AT_ONCE = 2_000
TYPING_PAUSE = timedelta(seconds=10)


def source_of(paper: Paper) -> Source:
    author = cited_name(paper.people[0]) if paper.authors else Truncator(paper.name.partition(":")[0]).words(3)
    url = reverse("desk:read", args=[paper.pk])
    return Source(str(paper.pk), f"{author} {paper.year or ''}".strip(), paper.year, paper.arxiv_id, url)


def series_of_table(table: ResultsTable, reporter: Reporter) -> Iterator[Series]:
    grid, exhibit = table.grid, table.exhibit
    origin = Origin(
        name=table.name,
        label=exhibit.label if exhibit and exhibit.kind == exhibit.Kind.TABLE else "",
        caption=grid.caption or (exhibit.caption if exhibit else ""),
        page=(exhibit and exhibit.page) or 0,
        box=tuple(exhibit.box) if exhibit and exhibit.box else None,
        table_id=str(table.pk),
        url=table.get_absolute_url(),
        is_checked=grid.confirmed,
    )
    return series_of_grid(grid, origin, reporter)


@transaction.atomic
def index_table(table: ResultsTable) -> None:
    paper = Paper.objects.get(readings=table.reading_id)
    StoredSeries.objects.filter(table=table).delete()
    store(paper, series_of_table(table, _reporter(paper)))


@transaction.atomic
def index_paper(paper_id: UUID) -> None:
    """Its printed tables, and every reader's grids, also those in the trash, which may come back."""
    paper = Paper.objects.select_related("file").defer("file__extraction").get(pk=paper_id)
    take_turn(paper.library_id)
    tables = ResultsTable.objects.filter(reading__paper=paper).select_related("exhibit")
    # The lock keeps an edit from being indexed beside this.
    grids = list(tables.select_for_update(of=["self"], no_key=True))
    had_any, _ = StoredSeries.objects.filter(paper=paper).delete()
    StoredSeries.objects.filter(table__in=grids).delete()  # A merge may have brought them from another paper.
    printed = () if paper.merged_into_id else tables_of(paper.file_id)
    if had_any and not printed and not paper.merged_into_id:
        catch_up(paper, awaited=False)  # Its audit may be of an earlier release.
    if printed or grids:
        reporter, digest = _reporter(paper), paper.file.sha256 if paper.file else ""
        found = [series for each in printed for series in series_of_print(each, reporter, digest)]
        store(paper, [*found, *(series for table in grids for series in series_of_table(table, reporter))])


def follow_details(papers: Sequence[Paper]) -> None:
    """Indexes again those whose name, year, abstract or PDF has changed."""
    for batch in batches(papers):
        stored = StoredSeries.objects.filter(paper__in=batch).values_list("paper_id", "stamp").distinct()
        by_id = {paper.pk: paper for paper in batch}
        for paper_id in {pk for pk, stamp in stored if stamp != _stamp(by_id[pk])}:
            index_paper(paper_id)


def follow_table(table: ResultsTable) -> None:
    """A large grid is left to a job, so that saving what is typed into it does not wait."""
    if len(table.grid.rows) * len(table.grid.columns) <= MOST_CELLS_AT_ONCE:
        index_table(table)
    else:
        StoredSeries.objects.filter(table=table).delete()
        queue_for(index_waiting_tables, timezone.now() + TYPING_PAUSE)


def unindexed_tables() -> QuerySet[ResultsTable]:
    """Those from before an upgrade, large ones that were just edited, and those that hold no score."""
    indexed = StoredSeries.objects.exclude(table=None).values("table")
    return ResultsTable.objects.exclude(measures=[]).exclude(pk__in=indexed)


@task(priority=-20)
def index_waiting_tables() -> None:
    for table_id in list(unindexed_tables().values_list("pk", flat=True)):
        with transaction.atomic():
            if table := ResultsTable.objects.select_for_update(no_key=True).filter(pk=table_id).first():
                index_table(table)


def load(content: dict[str, Any]) -> Series:
    return SERIES.validate_python(content)


def _reporter(paper: Paper) -> Reporter:
    references = Reference.objects.filter(paper=paper).only("key", "authors", "year")
    return Reporter(source_of(paper), paper.title, paper.abstract, list(references))


def _stamp(paper: Paper) -> str:
    details = (source_of(paper), paper.title, paper.abstract, paper.file_id)
    return hashlib.sha256(ascii(details).encode()).hexdigest()[:16]


def store(paper: Paper, found: Iterable[Series]) -> None:
    stamp = _stamp(paper)
    StoredSeries.objects.bulk_create(
        StoredSeries(
            library_id=paper.library_id,
            paper=paper,
            table_id=series.origin.table_id or None,
            exhibit_key=f"{paper.pk.hex}:{series.origin.label[:40]}" if series.origin.label else "",
            key=series.key,
            kin=series.measure.kin,
            best=_best(series),
            own_keys="".join(f" {entry.known_by} " for entry in series.entries if entry.is_own),
            stamp=stamp,
            content=SERIES.dump_python(series, mode="json", exclude_defaults=True),
        )
        for series in found
    )


def _best(series: Series) -> float:
    scale = (series.direction.sign if series.direction else 0) * (100 if series.is_in_fractions else 1)
    return max(float(entry.score.value) * scale for entry in series.entries)
