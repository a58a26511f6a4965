from typing import Any
from uuid import UUID

from django.dispatch import receiver

from notes.evidence.audit.model import Finding, Unchecked
from notes.evidence.crosschecks.signals import audit_stored, findings_wanted
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.signals import table_changed
from notes.library.scores import indexing
from notes.library.scores.checking import check_against_library
from notes.library.scores.models import StoredSeries
from readings.citations.signals import citations_changed
from readings.papers.models import Paper, PaperFile
from readings.papers.signals import papers_merged, papers_parted, papers_saved
from readings.site.signals import rebuild_requested, starting
from readings.teams.access import Viewer


@receiver(findings_wanted)
def findings_from_the_library(viewer: Viewer, paper: Paper, **kwargs: Any) -> list[Finding | Unchecked]:
    return check_against_library(viewer, paper)


@receiver(table_changed)
def follow_table(table: ResultsTable, **kwargs: Any) -> None:
    indexing.follow_table(table)


@receiver(audit_stored)
def follow_audit(file: PaperFile, **kwargs: Any) -> None:
    indexing.index_paper(file.paper_id)


@receiver(papers_saved)
def follow_papers(papers: list[Paper], **kwargs: Any) -> None:
    indexing.follow_details(papers)


@receiver(citations_changed)
def follow_citations(paper_id: UUID, **kwargs: Any) -> None:
    """The years of its baselines come from its references."""
    if StoredSeries.objects.filter(paper_id=paper_id).exists():
        indexing.index_paper(paper_id)


@receiver(papers_merged)
def follow_merge(kept: Paper, merged: Paper, **kwargs: Any) -> None:
    for paper in (merged, kept):
        indexing.index_paper(paper.pk)


@receiver(papers_parted)
def follow_parting(papers: list[Paper], **kwargs: Any) -> None:
    for paper in papers:
        indexing.index_paper(paper.pk)


@receiver(starting)
def catch_up(**kwargs: Any) -> None:
    if indexing.unindexed_tables().exists():
        indexing.index_waiting_tables.enqueue()


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    for paper_id in list(Paper.objects.values_list("pk", flat=True)):
        indexing.index_paper(paper_id)
