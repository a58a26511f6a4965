"""New papers, from identifiers, records and PDFs. A paper that the library has is found, not added again."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import IO

from django.db import transaction

from readings.papers import states
from readings.papers.intake import jobs
from readings.papers.intake.arrivals import Added, Arrival, sort_in
from readings.papers.intake.storage import file_for, store_pdf
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import fresh, save_paper, take_turn
from readings.papers.signals import papers_saved
from readings.papers.tags import attach_tags
from readings.sources.identifiers import ArxivId, Identifier
from readings.sources.record import Record, one_line
from readings.teams.access import Viewer


def add_identifiers(*, viewer: Viewer, identifiers: Sequence[Identifier]) -> list[Added]:
    records = [
        Record(arxiv_id=one.id, arxiv_version=one.version) if isinstance(one, ArxivId) else Record(doi=one.id)
        for one in identifiers
    ]
    return add_records(viewer=viewer, records=records)


@transaction.atomic
def add_records(*, viewer: Viewer, records: Sequence[Record]) -> list[Added]:
    """Papers to be read: those with an identifier are looked up, and one in the trash comes back."""
    added = shelve(viewer=viewer, arrivals=[Arrival(record) for record in records], imported=False)
    for one in added:
        if one.paper.trashed_at:
            bring_back(paper=one.paper)
    for paper in {one.paper for one in added if not one.new and _has_stalled(one.paper)}:
        states.to_lookup(paper)
        save_paper(paper)
    if any(one.paper.due_at for one in added):
        jobs.fetch_next.enqueue()
    return added


@transaction.atomic
def shelve(*, viewer: Viewer, arrivals: Sequence[Arrival], imported: bool) -> list[Added]:
    """One Added for each arrival, in a fixed number of queries. A paper that is here only gains what it lacks."""
    library_id = viewer.library.pk
    viewer.require_writer(library_id)
    take_turn(library_id)
    batch = sort_in(viewer=viewer, arrivals=arrivals, imported=imported)
    Paper.objects.bulk_create(batch.new)
    # An upsert, because bulk_update spends milliseconds on each row.
    fields = [field.name for field in Paper._meta.concrete_fields if not field.primary_key]
    Paper.objects.bulk_create(batch.changed, update_conflicts=True, unique_fields=["id"], update_fields=fields)
    tags: dict[Paper, list[str]] = {paper: [] for paper in (*batch.new, *batch.changed)}
    for added, arrival in zip(batch.added, arrivals, strict=True):
        if arrival.tags:
            tags.setdefault(added.paper, []).extend(arrival.tags)
    attach_tags(library_id, tags)
    papers_saved.send(Paper, papers=list(tags))
    if imported and any(paper.due_at for paper in batch.new):
        jobs.fetch_next.enqueue()
    return batch.added


def add_pdf(*, viewer: Viewer, content: IO[bytes], name: str) -> Added:
    """The file's name stands in for the title until the extraction says which paper this is."""
    library_id = viewer.library.pk
    viewer.require_writer(library_id)
    stored = store_pdf(content)
    with transaction.atomic():
        take_turn(library_id)
        if same := PaperFile.objects.filter(paper__library_id=library_id, sha256=stored.sha256, doubt="").first():
            if same.paper.trashed_at:
                bring_back(paper=same.paper)
            return Added(same.paper, new=False)
        title = one_line(PurePath(name).stem)[:300]
        paper = Paper.objects.create(library_id=library_id, added_by=viewer.user, title=title)
        jobs.start_extraction(paper, file_for(paper, stored))
        save_paper(paper)
    return Added(paper, new=True)


@transaction.atomic
def bring_back(*, paper: Paper) -> None:
    """Out of the trash, a paper goes on with the step that it was waiting for."""
    current = fresh(paper)
    paper.trashed_at = current.trashed_at = None
    save_paper(current)
    if current.due_at:
        jobs.fetch_next.enqueue()


def _has_stalled(paper: Paper) -> bool:
    """Whether asking for this paper again should start its lookup again."""
    wanting = not paper.identified or (not paper.file_id and states.may_download(paper))
    return bool(paper.arxiv_id or paper.doi) and wanting and not paper.busy
