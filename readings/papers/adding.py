"""New papers, from identifiers, records and PDFs. A paper that the library has is found, not added again."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO

from django.db import transaction

from readings.papers import jobs, stages
from readings.papers.catalogue import Catalogue
from readings.papers.cite_keys import assign_keys
from readings.papers.editing import set_trashed
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import record_of, save_paper, take_details, take_turn
from readings.papers.signals import papers_saved
from readings.papers.storing import store_pdf
from readings.papers.tags import attach_tags
from readings.sources.identifiers import ArxivId, Identifier
from readings.sources.record import Record, one_line
from readings.teams.access import Viewer


@dataclass(frozen=True)
class Added:
    paper: Paper
    new: bool


@dataclass(frozen=True)
class Arrival:
    """A record, with the cite key and the tags that it brings along."""

    record: Record
    key: str = ""
    tags: Sequence[str] = ()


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
            set_trashed(paper=one.paper, trashed=False)
    for paper in {one.paper for one in added if not one.new and _has_stalled(one.paper)}:
        stages.to_lookup(paper, queue=False)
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
    catalogue = Catalogue(library_id, [arrival.record for arrival in arrivals])
    added: list[Added] = []
    new: list[Paper] = []
    changed: set[Paper] = set()
    keys: dict[Paper, str] = {}
    tags: dict[Paper, list[str]] = {}
    for arrival in arrivals:
        known = catalogue.find(arrival.record)
        paper = known or Paper(library_id=library_id, added_by=viewer.user, imported=imported)
        before = record_of(paper) if known else None
        take_details(paper, catalogue.without_others_identifiers(arrival.record, paper), overwrite=False)
        catalogue.add(paper)
        if not known:
            new.append(paper)
            paper.arxiv_version = arrival.record.arxiv_version
            if (paper.arxiv_id or paper.doi) and not imported:
                stages.to_lookup(paper, queue=False)
        elif before != record_of(paper):
            changed.add(paper)
            if paper.state == Paper.State.FAILED and paper.identified:
                paper.become(Paper.State.READY)
        if not paper.cite_key and (arrival.key or (paper.identified and not paper.busy)):
            keys.setdefault(paper, arrival.key)
        tags.setdefault(paper, []).extend(arrival.tags)
        added.append(Added(paper, new=not known))
    assign_keys(library_id, list(keys.items()))
    Paper.objects.bulk_create(new)
    for paper in (changed | keys.keys()) - set(new):
        paper.save()
    attach_tags(library_id, tags)
    papers_saved.send(Paper, papers=list(tags))
    return added


def add_pdf(*, viewer: Viewer, content: IO[bytes], name: str) -> Added:
    """The file's name stands in for the title until the extraction says which paper this is."""
    library_id = viewer.library.pk
    viewer.require_writer(library_id)
    stored = store_pdf(content)
    with transaction.atomic():
        take_turn(library_id)
        if same := PaperFile.objects.filter(paper__library_id=library_id, sha256=stored.sha256).first():
            if same.paper.trashed_at:
                set_trashed(paper=same.paper, trashed=False)
            return Added(same.paper, new=False)
        title = one_line(PurePath(name).stem)[:300]
        paper = Paper.objects.create(library_id=library_id, added_by=viewer.user, title=title)
        stages.to_extraction(paper, stages.file_for(paper, stored))
        save_paper(paper)
    return Added(paper, new=True)


def _has_stalled(paper: Paper) -> bool:
    """Whether asking for this paper again should start its lookup again."""
    wanting = not paper.identified or (not paper.file_id and stages.may_download(paper))
    return bool(paper.arxiv_id or paper.doi) and wanting and not paper.busy
