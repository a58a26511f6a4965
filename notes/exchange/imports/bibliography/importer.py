"""A bibliography's entries as papers on the shelf "Imported", with their keys, tags and notes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path
from uuid import uuid5

from django.db import transaction
from django.db.models import Q

from notes.exchange.imports.bibliography.entry_tally import account_for, tally_of
from notes.exchange.imports.bibliography.known_entries import KnownEntries
from notes.exchange.imports.tally import Progress, Tally
from notes.writing.free_notes.actions import LONGEST_TITLE, create_note
from notes.writing.texts.models import Link
from readings.papers import actions
from readings.papers.intake.arrivals import Added, sort_in
from readings.papers.intake.new_papers import shelve
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import take_turn
from readings.site.refusals import Refused
from readings.sources.bibliography import Bibliography, Entry, read_bibliography_file
from readings.sources.bibliography.entry import path_endings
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
        arrivals = [arrival for batch in _batches(entries) for arrival in KnownEntries(viewer, batch).arrivals]
        for entry, added in zip(entries, sort_in(viewer=viewer, arrivals=arrivals, imported=True).added, strict=True):
            account_for(tally, entry, added)
            self._pdf_to_take(added.paper, entry, tally)
        return tally

    def bring_in(self, viewer: Viewer, progress: Progress) -> Tally:
        tally = self._tally()
        for batch in _batches(self.bibliography.entries):
            for entry, added in zip(batch, _shelve(viewer, batch), strict=True):
                account_for(tally, entry, added)
                try:
                    _keep_note(viewer, added.paper, entry.note)
                    if pdf := self._pdf_to_take(added.paper, entry, tally):
                        with pdf.open("rb") as content:
                            actions.attach_pdf(paper=added.paper, content=content)
                except (Refused, OSError) as error:
                    tally.complain(f"Line {entry.line}: the paper is here, but not all that came with it. {error}")
            progress(tally)
        return tally

    def _tally(self) -> Tally:
        named = [(entry.line, name) for entry in self.bibliography.entries for name in entry.files]
        return tally_of(self.bibliography, [line for line, name in named if not self._find(name)])

    def _pdf_to_take(self, paper: Paper, entry: Entry, tally: Tally) -> Path | None:
        pdfs = list(dict.fromkeys(filter(None, map(self._find, entry.files))))
        for pdf in pdfs if paper.file_id else pdfs[1:]:
            with pdf.open("rb") as content:
                digest = file_digest(content, "sha256").hexdigest()
            if not PaperFile.objects.filter(paper_id=paper.pk, sha256=digest).exists():
                tally.leave_out(f"Line {entry.line}: a further PDF. Upload it under “PDF and versions” if you want it.")
        return pdfs[0] if pdfs and not paper.file_id else None

    def _find(self, name: str) -> Path | None:
        if self.folder is None:
            return None
        for ending in path_endings(name):
            with suppress(OSError):  # a name that is too long
                path = self.folder.joinpath(*ending).resolve()
                if path.is_relative_to(self.folder) and path.suffix.lower() == ".pdf" and path.is_file():
                    return path
        return None


def _batches(entries: list[Entry]) -> Iterator[list[Entry]]:
    return (entries[start : start + BATCH] for start in range(0, len(entries), BATCH))


@transaction.atomic
def _shelve(viewer: Viewer, entries: Sequence[Entry]) -> list[Added]:
    viewer.require_writer(viewer.library.pk)
    take_turn(viewer.library.pk)
    known = KnownEntries(viewer, entries)
    added = shelve(viewer=viewer, arrivals=known.arrivals, imported=True)
    known.remember([one.paper for one in added])
    return added


def _keep_note(viewer: Viewer, paper: Paper, words: str) -> None:
    """As a note that links to the paper. A reading would take the paper off the shelf "Imported"."""
    if not words:
        return
    # The note may have come with a paper that is now merged into this one, or in a JSON export, and have been edited.
    earlier = [paper.pk, *Paper.objects.filter(merged_into=paper).values_list("pk", flat=True)]
    ids = [uuid5(pk, f"{viewer.user.pk} {words!a}") for pk in earlier]
    as_it_came = Link.objects.filter(paper=paper, text__scope__author=viewer.user, text__body__endswith=f":\n\n{words}")
    if not Scope.objects.filter(Q(pk__in=ids) | Q(pk__in=as_it_came.values("text__scope"))).exists():
        title = f"Note on {paper.name}"[:LONGEST_TITLE]
        create_note(viewer=viewer, title=title, body=f"On [[paper:{paper.pk}]]:\n\n{words}", note_id=ids[0])
