"""A paper with my reading, into another library of mine: an export and an import, without the file in between."""

from uuid import UUID

from notes.exchange.exports.records import Record, records
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.json_export.importer import Export
from notes.exchange.imports.json_export.recognising import Finder
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.teams.access import Viewer


def copy_paper(*, viewer: Viewer, paper: Paper, library_id: UUID) -> Paper:
    """The copy is private. Teammates' comments stay in the library where they were made."""
    if library_id == paper.library_id:
        raise Refused("The paper is in that library already.")
    target = viewer.within(library_id)
    exported = records(Selection(viewer.within(paper.library_id), [paper.pk]), with_pdfs=False)
    copied = [_private(record) for record in exported if record["type"] == "paper" or not record["trashed_at"]]
    tally = Export(lambda: copied, files_are_here=True).bring_in(target, lambda tally: None)
    copy = Finder(target).paper(copied[0])
    if tally.problems or copy is None:
        raise Refused(f"Not all of it could be copied. {' '.join(tally.problems)}")
    return copy.merged_into or copy


def _private(record: Record) -> Record:
    return record | {"shared": False, "threads": [], "comments": [], "trashed_at": None}
