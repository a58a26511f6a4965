from dataclasses import asdict
from typing import Any

from django.dispatch import receiver

from readings.citations import actions, merging
from readings.citations.models import Work
from readings.citations.resolving import batches, recount
from readings.papers.merging.journal import Change
from readings.papers.models import Paper, PaperFile
from readings.papers.signals import file_extracted, papers_merged, papers_parted, papers_saved, title_changing
from readings.pdf import Extraction
from readings.site.signals import rebuild_requested


@receiver(papers_saved)
def give_papers_their_works(papers: list[Paper], **kwargs: Any) -> None:
    actions.register_papers(papers=papers)


@receiver(title_changing)
def keep_citations(paper: Paper, **kwargs: Any) -> None:
    actions.pin_references(work=actions.work_of(paper))


@receiver(file_extracted)
def take_references(paper: Paper, extraction: Extraction, **kwargs: Any) -> None:
    # A scan or a broken file that replaces a good one leaves the list as it was.
    if extraction.references:
        actions.store_references(paper=paper, entries=[asdict(entry) for entry in extraction.references])


@receiver(papers_merged)
def follow_merge(kept: Paper, merged: Paper, file_came_along: bool, **kwargs: Any) -> None:
    merging.merge_papers(kept=kept, merged=merged, file_came_along=file_came_along)


@receiver(papers_parted)
def follow_parting(papers: list[Paper], files: list[PaperFile], changes: list[Change], **kwargs: Any) -> None:
    merging.part_papers(papers=papers, files=files, changes=changes)


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    """Works stay, because readers' ticks hang on them. The lists come again with each new extraction."""
    for paper_ids in batches(Paper.objects.order_by("added_at").values_list("pk", flat=True)):
        actions.register_papers(papers=Paper.objects.filter(pk__in=paper_ids).order_by("added_at"))
    for work_ids in batches(Work.objects.values_list("pk", flat=True)):
        recount(Work.objects.filter(pk__in=work_ids))
