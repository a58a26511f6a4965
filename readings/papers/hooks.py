from itertools import islice
from typing import Any

from django.dispatch import receiver

from readings.papers.actions import fetch_missing_pdf, lacks_fetchable_pdf
from readings.papers.intake.jobs import extract_file, fetch_next
from readings.papers.intake.maths_reading import start_reading_maths
from readings.papers.latex_sources import prepare_maths, read_all_maths_again
from readings.papers.models import Paper, PaperFile
from readings.papers.search_index import index_papers
from readings.papers.signals import paper_opened, papers_merged, papers_parted, papers_saved, source_changed
from readings.site.signals import rebuild_requested
from readings.teams.access import Viewer


@receiver(papers_saved)
def index_details(papers: list[Paper], **kwargs: Any) -> None:
    index_papers(papers)


@receiver(paper_opened)
def fetch_when_opened(paper: Paper, viewer: Viewer, **kwargs: Any) -> None:
    if lacks_fetchable_pdf(paper) and viewer.writes_in(paper.library_id):
        fetch_missing_pdf(paper=paper)
        paper.refresh_from_db(fields=["state"])  # for the page that is being made


@receiver(paper_opened)
def prepare_maths_when_opened(paper: Paper, viewer: Viewer, **kwargs: Any) -> None:
    prepare_maths(paper=paper, viewer=viewer)


@receiver(source_changed)
def read_maths_with_source(file: PaperFile, sha256: str, awaited: bool, **kwargs: Any) -> None:
    start_reading_maths(file, sha256, awaited=awaited)


@receiver(papers_merged)
def settle_doubt(kept: Paper, merged: Paper, **kwargs: Any) -> None:
    """A PDF that looked like another paper belongs here, once that paper is this one."""
    if merged.file_id:
        kept.files.filter(pk=merged.file_id).exclude(doubt="").update(doubt="")


@receiver(papers_merged)
def resume_after_merge(kept: Paper, file_came_along: bool, extracted: bool, **kwargs: Any) -> None:
    """A file that came along is read again, so that the search finds its pages under the kept paper."""
    if file_came_along and not extracted:
        extract_file.enqueue(str(kept.file_id))
    if kept.due_at:
        fetch_next.enqueue()


@receiver(papers_parted)
def resume_after_parting(papers: list[Paper], **kwargs: Any) -> None:
    for paper in papers:
        if paper.file_id:
            extract_file.enqueue(str(paper.file_id))
        if paper.due_at:
            fetch_next.enqueue()


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    ids = iter(list(Paper.objects.values_list("pk", flat=True)))
    while batch := list(islice(ids, 500)):
        index_papers(list(Paper.objects.filter(pk__in=batch)))
    for file_id in list(Paper.objects.exclude(file=None).values_list("file_id", flat=True)):
        extract_file.call(str(file_id))
    read_all_maths_again()
