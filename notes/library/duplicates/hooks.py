from typing import Any

from django.dispatch import receiver

from notes.library.duplicates.finding import are_apart, move_distinctions
from notes.library.duplicates.models import Merge
from notes.library.duplicates.other_pdfs import index_other_pdfs, unindex_other_pdfs
from notes.library.duplicates.templatetags.duplicates import recent_merges
from readings.papers.merging.journal import Change
from readings.papers.models import Paper
from readings.papers.signals import (
    file_extracted,
    merge_proposed,
    merge_recorded,
    papers_merged,
    papers_parted,
    versions_shown,
)
from readings.teams.access import ReaderRequest
from readings.teams.models import User


@receiver(merge_proposed)
def object_to_a_merge(kept: Paper, merged: Paper, **kwargs: Any) -> bool:
    return are_apart(kept, merged)


@receiver(papers_merged)
def follow_merge(kept: Paper, merged: Paper, **kwargs: Any) -> None:
    move_distinctions(kept=kept, merged=merged)
    index_other_pdfs(kept)


@receiver(merge_recorded)
def keep_for_undoing(
    kept: Paper, merged: Paper | None, by: User | None, changes: list[Change], choice: str = "", **kwargs: Any
) -> None:
    Merge.objects.create(kept=kept, merged=merged, by=by, changes=changes, choice=choice)


@receiver(papers_parted)
def follow_parting(papers: list[Paper], **kwargs: Any) -> None:
    unindex_other_pdfs(papers[0])


@receiver(file_extracted)
def follow_extraction(paper: Paper, **kwargs: Any) -> None:
    """It has just replaced all of the paper's pages in the index."""
    index_other_pdfs(paper)


@receiver(versions_shown)
def offer_to_undo(request: ReaderRequest, paper: Paper, **kwargs: Any) -> str:
    return recent_merges(request, paper)
