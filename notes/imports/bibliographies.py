"""A bibliography's entries as papers on the shelf "Imported", with their keys, tags and notes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db import transaction

from notes.imports.models import ImportedEntry
from notes.imports.tally import Progress, Tally
from notes.notebook.actions import LONGEST_TITLE, create_note
from readings.papers import editing
from readings.papers.adding import Added, Arrival, shelve
from readings.papers.catalogue import Catalogue
from readings.papers.models import Paper
from readings.papers.saving import take_details, take_turn
from readings.papers.tags import tag_papers
from readings.site.refusals import Refused
from readings.sources.bibliography import Bibliography, Entry, read_bibliography_file
from readings.sources.errors import FinalError
from readings.teams.access import Viewer
from readings.teams.models import Scope

# Each batch holds SQLite's write lock, for which everybody's autosave waits.
BATCH = 200


class BibliographyFile:
    """With `pdfs_within`, the PDFs that entries name come along, if they lie in that folder."""

    def __init__(self, path: Path, *, pdfs_within: Path | None = None) -> None:
        try:
            self.bibliography: Bibliography = read_bibliography_file(path)
        except FinalError as error:
            raise Refused(str(error)) from error
        self.folder = pdfs_within and pdfs_within.resolve()

    def preview(self, viewer: Viewer) -> Tally:
        tally, entries = self._tally(), self.bibliography.entries
        catalogue = Catalogue(viewer.library.pk, [entry.record for entry in entries])
        seen = {fingerprint for batch in _batches(entries) for fingerprint in _seen(viewer, batch)}
        for entry in entries:
            new = _fingerprint(entry) not in seen and catalogue.find(entry.record) is None
            take_details(paper := Paper(), entry.record, overwrite=False)
            if new:
                catalogue.add(paper)
                seen.add(_fingerprint(entry))
            tally.count(f"Line {entry.line}: {paper.name}", new=new)
        return tally

    def bring_in(self, viewer: Viewer, progress: Progress) -> Tally:
        tally = self._tally()
        for batch in _batches(self.bibliography.entries):
            for entry, added in zip(batch, _shelve(viewer, batch), strict=True):
                tally.count(f"Line {entry.line}: {added.paper.name}", new=added.new)
                if added.new and not added.paper.identified:
                    with suppress(Refused):  # It has no identifier either, or the server is offline.
                        editing.try_again(paper=added.paper)
                try:
                    _keep_note(viewer, added.paper, entry.note)
                    self._attach_pdf(added.paper, entry.files)
                except (Refused, OSError) as error:
                    tally.complain(f"Line {entry.line}: the paper is here, but not all that came with it. {error}")
            progress(tally)
        return tally

    def _tally(self) -> Tally:
        tally = Tally("papers", total=len(self.bibliography.entries))
        for problem in self.bibliography.problems:
            tally.complain(f"Line {problem.line}: {problem.message}")
        return tally

    def _attach_pdf(self, paper: Paper, names: Sequence[str]) -> None:
        if self.folder is None or paper.file_id:
            return
        for name in names:
            parts = PureWindowsPath(name.replace("\0", "")).parts
            # A path from the exporter's machine may end in one that exists here.
            for start in range(len(parts)):
                path = self.folder.joinpath(*parts[start:]).resolve()
                if path.is_relative_to(self.folder) and path.suffix.lower() == ".pdf" and path.is_file():
                    with path.open("rb") as content:
                        editing.attach_pdf(paper=paper, content=content)
                    return


def _batches(entries: list[Entry]) -> Iterator[list[Entry]]:
    return (entries[start : start + BATCH] for start in range(0, len(entries), BATCH))


def _fingerprint(entry: Entry) -> UUID:
    record = entry.record
    named = record.title or (record.url, record.venue, record.volume, record.pages)
    return uuid5(NAMESPACE_OID, ascii((named, record.authors, record.year, record.arxiv_id, record.doi)))


def _seen(viewer: Viewer, entries: Sequence[Entry]) -> dict[UUID, ImportedEntry]:
    seen = ImportedEntry.objects.filter(library=viewer.library, fingerprint__in=map(_fingerprint, entries))
    return {row.fingerprint: row for row in seen.select_related("paper__merged_into")}


@transaction.atomic
def _shelve(viewer: Viewer, entries: Sequence[Entry]) -> list[Added]:
    viewer.require_writer(viewer.library.pk)
    take_turn(viewer.library.pk)
    seen = _seen(viewer, entries)
    unseen = {_fingerprint(entry): entry for entry in reversed(entries) if _fingerprint(entry) not in seen}
    unseen = dict(sorted(unseen.items(), key=lambda pair: pair[1].line))
    arrivals = [Arrival(entry.record, entry.key, entry.tags) for entry in unseen.values()]
    shelved = dict(zip(unseen, shelve(viewer=viewer, arrivals=arrivals, imported=True), strict=True))
    rows = [
        ImportedEntry(library=viewer.library, fingerprint=key, paper=added.paper, tags=list(unseen[key].tags))
        for key, added in shelved.items()
    ]
    seen |= {row.fingerprint: row for row in ImportedEntry.objects.bulk_create(rows)}
    result = []
    for entry in entries:
        row = seen[key := _fingerprint(entry)]
        paper = row.paper.merged_into if row.paper.merged_into else row.paper
        if further := [tag for tag in entry.tags if tag not in row.tags]:
            tag_papers(papers=[paper], names=further)
            row.tags += further
            row.save(update_fields=["tags"])
        result.append(shelved.pop(key, Added(paper, new=False)))
    return result


def _keep_note(viewer: Viewer, paper: Paper, words: str) -> None:
    """As a note that links to the paper. A reading would take the paper off the shelf "Imported"."""
    if not words or Scope.objects.filter(pk=(note_id := uuid5(paper.pk, f"{viewer.user.pk} {words!a}"))).exists():
        return
    title = f"Note on {paper.name}"[:LONGEST_TITLE]
    create_note(viewer=viewer, title=title, body=f"On [[paper:{paper.pk}]]:\n\n{words}", note_id=note_id)
