"""When a record is a paper that the library already has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from uuid import UUID

from readings.papers.models import Paper
from readings.papers.saving import record_of, sort_key
from readings.sources.record import Record
from readings.sources.sameness import PARTS, appeared_apart, same_under_one_doi, same_under_one_title

CHUNK = 500


class Catalogue:
    """The library's papers, the trash included, that these records could be; loaded in a few queries."""

    def __init__(
        self, library_id: UUID, records: Sequence[Record], *, without: Paper | None = None, also: Iterable[UUID] = ()
    ) -> None:
        # Each paper that has a key, with the paper that it leads to: itself, unless it was merged.
        self._listed: defaultdict[tuple[object, ...], dict[Paper, Paper]] = defaultdict(dict)
        wanted = {
            "arxiv_id": [record.arxiv_id for record in records],
            "doi": [record.doi for record in records],
            "title_key": [sort_key(record.title) for record in records],
            "pk": list(map(str, also)),
        }
        papers = Paper.objects.filter(library_id=library_id)
        self._by_pk = {
            paper.pk: paper
            for name, values in wanted.items()
            for chunk in _chunks(values)
            for paper in papers.filter(**{f"{name}__in": chunk})
        }
        while missing := {paper.merged_into_id for paper in self._by_pk.values()} - {None, *self._by_pk}:
            self._by_pk |= Paper.objects.in_bulk(missing)
        for paper in sorted(self._by_pk.values(), key=lambda one: (bool(one.merged_into_id), one.added_at)):
            if (kept := self.get(paper.pk)) != without:
                self.add(paper, leads_to=kept)

    def get(self, pk: UUID) -> Paper:
        """One of `also`; after a merge, the paper that was kept."""
        paper = self._by_pk[pk]
        return self.get(paper.merged_into_id) if paper.merged_into_id else paper

    def add(self, paper: Paper, *, leads_to: Paper | None = None) -> None:
        for key in (("arxiv", paper.arxiv_id), ("doi", paper.doi)):
            if key[1]:
                self._listed[key][paper] = leads_to or paper
        if paper.identified or not (paper.arxiv_id or paper.doi):
            self._listed["title", paper.title_key][paper] = leads_to or paper

    def find(self, record: Record) -> Paper | None:
        return self.by_identifier(record) or next(self._by_title(record), None)

    def by_identifier(self, record: Record) -> Paper | None:
        return next(iter(self._listed["arxiv", record.arxiv_id].values()), None) or next(self._by_doi(record), None)

    def without_others_identifiers(self, record: Record, paper: Paper) -> Record:
        """The record, less the identifiers by which it would be a paper other than this one."""
        if any(other != paper for other in self._listed["arxiv", record.arxiv_id].values()):
            record = replace(record, arxiv_id="")
        return replace(record, doi="") if any(other != paper for other in self._by_doi(record)) else record

    def awaiting(self, record: Record) -> Paper | None:
        """The one paper with no PDF that a file with these details would be the PDF of. A file's year is a guess."""
        waiting = {
            kept
            for paper, kept in self._listed["title", sort_key(record.title)].items()
            if record.title and record_of(paper).first_author_key == record.first_author_key
            if not kept.file_id and not differ(kept, record)
        }
        return waiting.pop() if len(waiting) == 1 else None

    def _by_doi(self, record: Record) -> Iterator[Paper]:
        holders = self._listed["doi", record.doi]
        is_a_books = not record.title and len(set(holders.values())) > 1
        for paper, kept in holders.items():
            theirs = record_of(paper)
            # A title that a reader wrote says nothing about which work it is, unless there are chapters to tell apart.
            if "title" in paper.corrected and paper.kind not in PARTS:
                theirs = replace(theirs, title="")
            if same_under_one_doi(theirs, record) and not (is_a_books and paper.kind in PARTS):
                yield kept

    def _by_title(self, record: Record) -> Iterator[Paper]:
        namesakes = self._listed["title", sort_key(record.title)]
        for paper, kept in namesakes.items():
            # The quick tests come first, since a journal has hundreds of "Editorial"s.
            if paper.year != record.year or appeared_apart(paper, record):
                continue
            theirs = record_of(paper)
            if same_under_one_title(theirs, record) if record.title else _place(theirs) == _place(record):
                yield kept


def _place(record: Record) -> tuple[object, ...]:
    """All that tells a record with no title from another."""
    return record.authors, record.url, record.venue, record.volume, record.pages, record.arxiv_id, record.doi


def differ(paper: Paper, record: Record) -> bool:
    return any(
        ours and theirs and ours != theirs
        for ours, theirs in ((paper.arxiv_id, record.arxiv_id), (paper.doi, record.doi))
    )


def _chunks(values: Iterable[str]) -> list[list[str]]:
    distinct = sorted(set(values) - {""})
    return [distinct[start : start + CHUNK] for start in range(0, len(distinct), CHUNK)]
