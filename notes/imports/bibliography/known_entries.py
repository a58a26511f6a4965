"""Which paper an entry became when it was last imported, so that importing it again undoes no edit."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import NAMESPACE_OID, UUID, uuid5

from notes.imports.models import ImportedEntry
from readings.papers.intake import Arrival
from readings.papers.models import Paper
from readings.papers.saving import record_of
from readings.sources.bibliography import Entry
from readings.sources.record import Record
from readings.sources.sameness import appeared_apart
from readings.teams.access import Viewer

PLACE = ("venue", "volume", "issue", "pages")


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
        # Rows of format version 1 do not say where the entry appeared, so their papers must.
        if row := self._rows.get(_without_place(record)):
            as_imported = replace(record_of(row.paper), **{name: "" for name in PLACE if name in row.paper.corrected})  # type: ignore[arg-type]
            return None if appeared_apart(as_imported, record) else row
        return None

    def _arrival(self, entry: Entry, row: ImportedEntry | None) -> Arrival:
        if row is None:
            return Arrival(entry.record, entry.key, entry.tags)
        key = "" if "other_keys" in row.paper.corrected else entry.key
        return Arrival(entry.record, key, [tag for tag in entry.tags if tag not in row.tags], row.paper_id)


def _without_place(record: Record) -> UUID:
    named = record.title or (record.url, record.venue, record.volume, record.pages)
    return uuid5(NAMESPACE_OID, ascii((named, record.authors, record.year, record.arxiv_id, record.doi)))


def _fingerprint(record: Record) -> UUID:
    place = [*(getattr(record, name) for name in PLACE), record.bibtex_fields.get("edition"), record.url]
    return uuid5(_without_place(record), ascii(place))
