"""Which paper an entry became when it was last imported, so that importing it again undoes no edit."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import NAMESPACE_OID, UUID, uuid5

from notes.exchange.imports.models import ImportedEntry
from readings.papers.intake.arrivals import Arrival
from readings.papers.models import Paper
from readings.papers.saving import record_of
from readings.sources.bibliography import Entry
from readings.sources.names import title_key
from readings.sources.record import Record
from readings.sources.sameness import same_under_one_doi, same_under_one_title
from readings.teams.access import Viewer


class KnownEntries:
    def __init__(self, viewer: Viewer, entries: Sequence[Entry]) -> None:
        self.library, self.entries = viewer.library, entries
        wanted = [each for entry in entries for each in (_fingerprint(entry.record), _without_place(entry.record))]
        rows = ImportedEntry.objects.filter(library=self.library, fingerprint__in=wanted).select_related("paper")
        self._rows = {row.fingerprint: row for row in rows}

    @property
    def arrivals(self) -> list[Arrival]:
        return [self._arrival(entry, self._row(entry.record)) for entry in self.entries]

    def remember(self, papers: Sequence[Paper]) -> None:
        """`papers` are what the entries have become."""
        changed: dict[UUID, ImportedEntry] = {}
        for entry, paper in zip(self.entries, papers, strict=True):
            fingerprint = _fingerprint(entry.record)
            earlier = changed.get(fingerprint) or self._row(entry.record)
            tags = list(dict.fromkeys([*(earlier.tags if earlier else ()), *entry.tags]))
            if not earlier or (earlier.fingerprint, earlier.tags) != (fingerprint, tags):
                paper_id = earlier.paper_id if earlier else paper.pk
                row = ImportedEntry(library=self.library, fingerprint=fingerprint, paper_id=paper_id, tags=tags)
                changed[fingerprint] = row
        ImportedEntry.objects.bulk_create(
            changed.values(), update_conflicts=True, unique_fields=["fingerprint", "library"], update_fields=["tags"]
        )

    def _row(self, record: Record) -> ImportedEntry | None:
        if row := self._rows.get(_fingerprint(record)):
            return row
        row = self._rows.get(_without_place(record))
        return row if row and _is_rightly_matched(record, row.paper) else None

    def _arrival(self, entry: Entry, row: ImportedEntry | None) -> Arrival:
        keys = [entry.key, *entry.other_keys]
        if row is None:
            return Arrival(entry.record, keys, entry.tags)
        tags = [tag for tag in entry.tags if tag not in row.tags]
        return Arrival(entry.record, [] if "other_keys" in row.paper.corrected else keys, tags, row.paper_id)


def _is_rightly_matched(record: Record, paper: Paper) -> bool:
    """A row of format version 1 says less about its entry, and may lead to a paper that only looked alike."""
    if not record.title or (record.arxiv_id and record.arxiv_id == paper.arxiv_id):
        return True
    corrected = {name: getattr(record, name) for name in paper.corrected if hasattr(record, name)}
    as_imported = replace(record_of(paper), **corrected)
    if record.doi and record.doi == as_imported.doi:
        return same_under_one_doi(as_imported, record)
    without_identifiers = replace(as_imported, arxiv_id="", doi="")
    return title_key(as_imported.title) == title_key(record.title) and same_under_one_title(without_identifiers, record)


def _without_place(record: Record) -> UUID:
    named = record.title or (record.url, record.venue, record.volume, record.pages)
    return uuid5(NAMESPACE_OID, ascii((named, record.authors, record.year, record.arxiv_id, record.doi)))


def _fingerprint(record: Record) -> UUID:
    fields = (record.bibtex_fields.get(name) for name in ("edition", "chapter", "version"))
    place = [record.kind, record.venue, record.volume, record.issue, record.pages, record.url, *fields]
    return uuid5(_without_place(record), ascii(place))
