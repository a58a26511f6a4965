from typing import Any

from django.dispatch import receiver
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from notes.library.duplicates.finding import are_apart, duplicates_of, move_distinctions
from notes.library.duplicates.models import Merge
from notes.library.duplicates.other_pdfs import index_other_pdfs, unindex_other_pdfs
from notes.library.duplicates.undoing import origins_of
from notes.passes.reading.worksheet import Worksheet
from readings.papers.journal import Change
from readings.papers.models import Paper
from readings.papers.signals import file_extracted, merge_proposed, merge_recorded, papers_merged, papers_parted
from readings.site.panels import panel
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


@panel("paper.head", order=5)
def offer_a_merge(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    if not request.viewer.writes_in(paper.library_id) or not (others := duplicates_of(paper)):
        return None
    return format_html(
        '<p class="notice">This may be the same paper as “{}”. <a href="{}">Compare the two</a></p>',
        others[0].name,
        reverse("duplicates:merge", args=[paper.pk]),
    )


@panel("paper.problem", order=80)
def offer_to_undo(request: ReaderRequest, paper: Paper, live: bool = False) -> str | None:
    return _merges(request, paper, recent=True) if live else None


@panel("paper.sections", order=70)
def merges_section(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    return _merges(request, paper, recent=False)


def _merges(request: ReaderRequest, paper: Paper, *, recent: bool) -> str | None:
    if not (origins := [origin for origin in origins_of(paper) if origin.is_recent == recent]):
        return None
    context = {"paper": paper, "origins": origins, "writes": request.viewer.writes_in(paper.library_id)}
    return render_to_string(
        "notes/library/duplicates/_just_merged.html" if recent else "notes/library/duplicates/_merges.html",
        context,
        request,
    )


@panel("paper.actions", order=80)
def merge_or_remove(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    if not request.viewer.writes_in(paper.library_id):
        return None
    return render_to_string("notes/library/duplicates/_actions.html", {"paper": paper, "worksheet": worksheet}, request)
