"""The rows of the dashboard's list, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from notes.passes.reading.models import Reading
from notes.passes.reading.queries import visible_readings
from readings.papers.models import Paper
from readings.teams.access import Viewer

_ROW_FIELDS = "title authors names year arxiv_id doi venue cite_key withdrawn state problem library_id file_id".split()  # noqa: SIM905
_ROW_FIELDS += [
    "trashed_at",
    "title_key",
    "due_at",
    "arxiv_version",
    "latest_version",
]  # for a row that shows a problem


@dataclass
class Row:
    paper: Paper
    reading: Reading | None = None
    tags: list[str] = field(default_factory=list)
    # Teammates who shared a reading, with how many passes they have done.
    readers: list[tuple[str, int]] = field(default_factory=list)


def rows_of(viewer: Viewer, paper_ids: Sequence[UUID]) -> list[Row]:
    # Asked for the library's papers, SQLite would go through all of them.
    found = Paper.objects.filter(pk__in=paper_ids).only(*_ROW_FIELDS)
    papers = [paper for paper in found if paper.library_id == viewer.library.pk and not paper.trashed_at]
    rows = {paper.pk: Row(paper) for paper in papers}
    for reading in Reading.objects.filter(paper_id__in=rows, reader_id=viewer.user.pk, active=True):
        rows[reading.paper_id].reading = reading
    tagged = Paper.tags.through.objects.filter(paper_id__in=rows).values_list("paper_id", "tag__name")
    for paper_id, name in sorted(tagged):
        rows[paper_id].tags.append(name)
    theirs = visible_readings(viewer).filter(paper_id__in=rows).exclude(reader_id=viewer.user.pk)
    columns = ("paper_id", "reader__full_name", "reader__username", "passes_done")
    # Of a teammate's two readings, the one that got further counts.
    furthest = {row[:3]: row[3] for row in sorted(theirs.values_list(*columns))}
    for (paper_id, full_name, username), passes_done in furthest.items():
        rows[paper_id].readers.append((full_name or username, passes_done))
    return [rows[pk] for pk in paper_ids if pk in rows]
