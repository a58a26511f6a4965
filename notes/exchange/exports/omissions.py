"""What an export leaves out, as lines for the reader: on the export page beforehand, and in the result."""

from collections.abc import Iterable
from typing import Any

from django.core.files.storage import default_storage
from django.db.models import Q, QuerySet

from notes.evidence.plans.models import Component, Experiment, Hyperparameter, Reproduction
from notes.evidence.results.models import ResultsTable
from notes.exchange.exports.selection import Selection
from notes.passes.checklists.models import Checklist
from notes.passes.highlights.models import Highlight
from notes.team.meetings.models import Meeting
from notes.team.reviews.models import Comment, Review
from notes.writing.texts.models import Attachment
from readings.papers.models import PaperFile
from readings.papers.queries import stored_sources
from readings.teams.access import Viewer
from readings.teams.models import Scope

REPORT = "Left out.txt"


def report(lines: Iterable[str]) -> tuple[str, bytes]:
    listed = "".join(f"- {line}\n" for line in dict.fromkeys(lines))
    return REPORT, f"This export from threepass leaves out:\n\n{listed}".encode()


def of_the_folder(selection: Selection) -> list[str]:
    papers = selection.papers.filter(trashed_at=None)
    scopes = selection.scopes.filter(Q(paper_id=None) | Q(paper_id__in=papers.values("pk")), trashed_at=None)
    trashed = _counted(
        (selection.papers.exclude(trashed_at=None), "paper", "papers"),
        (selection.scopes.filter(kind=Scope.Kind.READING).exclude(pk__in=scopes), "reading", "readings"),
        (selection.scopes.filter(kind=Scope.Kind.NOTE).exclude(trashed_at=None), "note", "notes"),
    )
    pdfs = _counted((papers.exclude(file=None), "paper", "papers"))
    sources = _counted((papers.filter(file__source__sha256__gt=""), "paper", "papers"))
    return _lines(
        pdfs and f"The PDF of {pdfs}, the figures that no text shows, and references to works outside this library",
        sources and f"The LaTeX source of {sources}",
        trashed and f"In the trash: {trashed}",
        _of_teammates(selection),
    ) + of_the_work(selection.viewer, scopes)


def of_the_work(viewer: Viewer, scopes: QuerySet[Scope]) -> list[str]:
    """What readings and notes hold beside their present words."""
    mine = Q(reading__in=scopes.filter(author=viewer.user).values("pk"))
    removed = _counted(
        (Highlight.objects.filter(mine).exclude(removed_kind=""), "highlight", "highlights"),
        (Checklist.objects.filter(mine, picked=False), "checklist", "checklists"),
        (ResultsTable.objects.filter(mine).exclude(trashed_at=None), "results table", "results tables"),
        (Hyperparameter.objects.filter(mine, removed=True), "hyperparameter", "hyperparameters"),
        (Component.objects.filter(mine, removed=True), "component", "components"),
        (Reproduction.objects.filter(mine, removed=True), "reproduced number", "reproduced numbers"),
        (Experiment.objects.filter(mine, claim__to_check=False), "test of a claim", "tests of claims"),
    )
    reviewed = _counted(
        (Comment.objects.filter(thread__scope__in=scopes, withdrawn=False), "comment", "comments"),
        (Review.objects.filter(scope__in=scopes).exclude(verdict=""), "verdict", "verdicts"),
    )
    return _lines(
        removed and f"What you removed: {removed}", reviewed and f"From reviews: {reviewed}", "The history of each text"
    )


def of_the_bibliography(selection: Selection) -> list[str]:
    trashed = _counted((selection.papers.exclude(trashed_at=None), "paper", "papers"))
    return _lines(trashed and f"In the trash: {trashed}")


def of_the_data(selection: Selection) -> list[str]:
    verdicts = _counted((Review.objects.filter(scope__in=selection.scopes).exclude(verdict=""), "verdict", "verdicts"))
    meetings = _counted((Meeting.objects.filter(paper__in=selection.papers), "meeting", "meetings"))
    return _lines(
        _of_teammates(selection), verdicts and f"From reviews: {verdicts}", meetings and f"The team’s {meetings}"
    )


def lost_files(selection: Selection, *, with_pdfs: bool = True) -> list[str]:
    """It asks the storage about each file, so no page waits for it."""
    pdfs = PaperFile.objects.filter(paper__in=selection.papers).select_related("paper").defer("extraction")
    attachments = Attachment.objects.filter(scope__in=selection.scopes).select_related("scope")
    files = [(each.storage_name, f"The PDF of “{each.paper.name}”") for each in (pdfs if with_pdfs else ())]
    if with_pdfs:
        sources = stored_sources().filter(file__paper__in=selection.papers)
        files += [(each.storage_name, f"The LaTeX source of “{each.file.paper.name}”") for each in sources]
    files += [
        (each.storage_name, f"{'A PDF' if each.extension == 'pdf' else 'An image'} in “{each.scope.title}”")
        for each in attachments
    ]
    return [f"{name} is lost from the server’s files." for path, name in files if not default_storage.exists(path)]


def _of_teammates(selection: Selection) -> str:
    theirs = selection.viewer.scopes().filter(library=selection.viewer.library).exclude(pk__in=selection.scopes)
    theirs = theirs.filter(paper_id__in=selection.paper_ids) if selection.paper_ids else theirs
    shared = _counted(
        (theirs.filter(kind=Scope.Kind.READING), "reading", "readings"),
        (theirs.filter(kind=Scope.Kind.NOTE), "note", "notes"),
    )
    return shared and f"Your teammates’ work, which is theirs to export, and your comments on it: {shared}"


def _counted(*kinds: tuple[QuerySet[Any], str, str]) -> str:
    counts = ((rows.count(), one, several) for rows, one, several in kinds)
    return ", ".join(f"{number:,} {one if number == 1 else several}" for number, one, several in counts if number)


def _lines(*lines: str) -> list[str]:
    return [f"{line}." for line in lines if line]
