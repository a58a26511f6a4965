"""What a member does to a paper that is already in the library."""

from typing import IO

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from readings.papers import states
from readings.papers.intake import jobs
from readings.papers.intake.new_papers import bring_back
from readings.papers.intake.storage import file_for, store_pdf
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import fresh, save_paper, set_detail
from readings.papers.services import SERVICES, in_words, offline_problem, pause_in_force, seconds_closed
from readings.site.refusals import Refused


@transaction.atomic
def set_trashed(*, paper: Paper, trashed: bool) -> None:
    """Every reading of the paper is kept, and is back on its reader's dashboard when the paper is restored."""
    if not trashed:
        bring_back(paper=paper)
        return
    current = fresh(paper)
    paper.trashed_at = current.trashed_at = timezone.now()
    save_paper(current)


@transaction.atomic
def try_again(*, paper: Paper) -> None:
    """Repeat the step that failed, now. If none did, look the details up again."""
    paper = fresh(paper)
    if paper.state == Paper.State.EXTRACTING:
        return
    if paper.file and paper.extraction_failed:
        jobs.start_extraction(paper, paper.file)
    else:
        _require_lookup(paper)
        _respect_pause(paper)
        wants_latest = paper.wants_latest or paper.lacks_version
        jobs.start_lookup(paper)
        paper.wants_latest = wants_latest
    save_paper(paper)


@transaction.atomic
def dismiss_problem(*, paper: Paper) -> None:
    paper = fresh(paper)
    if paper.state == Paper.State.FAILED and paper.title:
        set_detail(paper, "title", paper.title)  # A file's name that stood in for the title is now the title.
        paper.become(Paper.State.READY)
        save_paper(paper)


@transaction.atomic
def check_for_newer_version(*, paper: Paper) -> None:
    paper = fresh(paper)
    if not paper.arxiv_id:
        raise Refused("Only a paper with an arXiv ID has versions to check.")
    _require_lookup(paper)
    if not paper.busy:
        jobs.start_lookup(paper)
        paper.wants_latest = True
        save_paper(paper)


@transaction.atomic
def fetch_missing_pdf(*, paper: Paper) -> None:
    """For a paper that came without its PDF, such as an imported one."""
    paper = fresh(paper)
    if lacks_fetchable_pdf(paper):
        paper.become(Paper.State.DOWNLOADING if paper.identified else Paper.State.FINDING)
        jobs.fetch_next.enqueue()
        save_paper(paper)


def lacks_fetchable_pdf(paper: Paper) -> bool:
    return not paper.file_id and paper.state == Paper.State.READY and states.may_download(paper)


def attach_pdf(*, paper: Paper, content: IO[bytes]) -> None:
    """Read this file from now on, unless it looks like another paper. The paper's other files stay beside it."""
    stored = store_pdf(content)
    with transaction.atomic():
        paper = fresh(paper)
        file = file_for(paper, stored)
        if file.doubt:
            return  # The question about it stands.
        was_taken = file.extraction
        (jobs.start_extraction if was_taken else jobs.start_upload_check)(paper, file)
        save_paper(paper)


@transaction.atomic
def choose_file(*, file: PaperFile) -> None:
    paper = fresh(file.paper)
    if paper.file_id != file.pk:
        jobs.start_extraction(paper, file)
        save_paper(paper)


def _respect_pause(paper: Paper) -> None:
    for name in SERVICES:
        if paper.busy and paper.problem.startswith(f"{name} ") and pause_in_force(name):
            raise Refused(f"{name} cannot be asked for another {in_words(seconds_closed(name))}.")


def _require_lookup(paper: Paper) -> None:
    if not (paper.arxiv_id or paper.doi):
        raise Refused("This paper has no arXiv ID or DOI to look up. Give it one under “Edit details”.")
    if settings.OFFLINE:
        raise Refused(offline_problem("arXiv" if paper.arxiv_id else "Crossref"))
