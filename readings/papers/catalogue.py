"""When a record is a paper that the library already has."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from uuid import UUID

from readings.papers.models import Paper
from readings.papers.saving import sort_key
from readings.sources.names import family_key
from readings.sources.record import Record

CHUNK = 500

Key = tuple[object, ...]


class Catalogue:
    """The library's papers, the trash included, that these records could be; loaded in a few queries."""

    def __init__(self, library_id: UUID, records: Sequence[Record], *, without: Paper | None = None) -> None:
        self._papers: defaultdict[Key, list[Paper]] = defaultdict(list)
        wanted = {
            "arxiv_id": [record.arxiv_id for record in records],
            "doi": [record.doi for record in records],
            "title_key": [sort_key(record.title) for record in records],
        }
        papers = Paper.objects.filter(library_id=library_id)
        found = {
            paper.pk: paper
            for name, values in wanted.items()
            for chunk in _chunks(values)
            for paper in papers.filter(**{f"{name}__in": chunk})
        }
        # A merged paper's identifiers and title lead to the paper that was kept.
        found |= papers.in_bulk({paper.merged_into_id for paper in found.values()} - {None, *found})
        for paper in sorted(found.values(), key=lambda one: (bool(one.merged_into_id), one.added_at)):
            kept = found[paper.merged_into_id] if paper.merged_into_id else paper
            if kept != without:
                self.add(paper, leads_to=kept)

    def add(self, paper: Paper, *, leads_to: Paper | None = None) -> None:
        keys: list[Key] = [("arxiv", paper.arxiv_id), ("doi", paper.doi)]
        keys.append(("title", paper.title_key, paper.year, _first_author(paper.authors)))
        for key in keys:
            if key[1] and (leads_to or paper) not in self._papers[key]:
                self._papers[key].append(leads_to or paper)

    def find(self, record: Record) -> Paper | None:
        return self.by_identifier(record) or self._by_title(record)

    def by_identifier(self, record: Record) -> Paper | None:
        return next(iter(self._papers[("arxiv", record.arxiv_id)] or self._papers[("doi", record.doi)]), None)

    def without_others_identifiers(self, record: Record, paper: Paper) -> Record:
        """The record, less the identifiers that belong to a paper other than this one."""
        taken = [other for other in self._papers[("arxiv", record.arxiv_id)] if other != paper]
        record = replace(record, arxiv_id="") if taken else record
        taken = [other for other in self._papers[("doi", record.doi)] if other != paper]
        return replace(record, doi="") if taken else record

    def awaiting(self, record: Record) -> Paper | None:
        """A paper with no PDF that a file with these details would be the PDF of. A file's year is a guess."""
        years = {key[2] for key in self._papers if key[0] == "title"}
        papers = (paper for year in years for paper in self._papers.get(_title_key(record, year), ()))
        return next((paper for paper in papers if not paper.file_id and not differ(paper, record)), None)

    def _by_title(self, record: Record) -> Paper | None:
        papers = self._papers[_title_key(record, record.year)]
        # Where both have identifiers and share none, they differ, or are a preprint and its published form.
        return next(
            (one for one in papers if not ((one.arxiv_id or one.doi) and (record.arxiv_id or record.doi))), None
        )


def _title_key(record: Record, year: object) -> Key:
    return ("title", sort_key(record.title), year, record.first_author_key)


def _first_author(authors: list[str]) -> str:
    return family_key(authors[0]) if authors else ""


def differ(paper: Paper, record: Record) -> bool:
    return any(
        ours and theirs and ours != theirs
        for ours, theirs in ((paper.arxiv_id, record.arxiv_id), (paper.doi, record.doi))
    )


def _chunks(values: Iterable[str]) -> list[list[str]]:
    distinct = sorted(set(values) - {""})
    return [distinct[start : start + CHUNK] for start in range(0, len(distinct), CHUNK)]
