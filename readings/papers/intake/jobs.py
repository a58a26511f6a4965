"""The two jobs that take papers through the steps, and the calls that start them.

A step only writes on the paper what is due next. Each job ends by queuing a round for the papers that are due; one
that is cut off before that is run again, so no paper is left waiting.
"""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone
from django_tasks import task

from readings.papers import states
from readings.papers.intake import back_off
from readings.papers.intake.download import download_pdf
from readings.papers.intake.extraction import read_file
from readings.papers.intake.lookup import ONE_BY_ONE, look_up_by_doi, look_up_on_arxiv
from readings.papers.intake.source_fetching import want_source
from readings.papers.intake.storage import file_for
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import save_paper
from readings.papers.services import pause_in_force, seconds_until_turn
from readings.site.locks import holding
from readings.site.worker import queue_for
from readings.sources import arxiv


def start_lookup(paper: Paper) -> None:
    """The caller saves the paper, in the same transaction; as it does after the other two starts."""
    states.to_lookup(paper)
    if paper.due_at:
        fetch_next.enqueue()


def start_extraction(paper: Paper, file: PaperFile) -> None:
    states.to_extraction(paper, file)
    extract_file.enqueue(str(file.pk))


def start_upload_check(paper: Paper, file: PaperFile) -> None:
    """The file is read from now on only if its extraction does not show it to be another paper's."""
    paper.file_id = paper.file_id or file.pk  # Where it replaces nothing, it can be opened meanwhile.
    paper.become(Paper.State.EXTRACTING)
    extract_file.enqueue(str(file.pk), uploaded=True)


@task()
def fetch_next() -> None:
    fetch_round()
    _queue_next_round()


@task(priority=-10)
def extract_file(file_id: str, uploaded: bool = False) -> None:
    if file := PaperFile.objects.filter(pk=file_id).select_related("paper").first():
        read_file(file, uploaded=uploaded)
        if not _waits_for_a_service(file.paper_id):
            return  # A round queued beside a running one would keep a second worker from the extractions.
    _queue_next_round()


def fetch_round() -> None:
    """A round makes few requests and never waits long, which leaves the worker free for other jobs."""
    with holding("fetching"):
        # A request that a service always fails must not keep the others from their turn.
        due = back_off.waiting_papers().filter(due_at__lte=timezone.now()).order_by("attempts", "due_at", "added_at")
        _ask_about_dois(due.filter(arxiv_id=""))
        _ask_arxiv(due.exclude(arxiv_id=""))
        back_off.release_held_papers()


def _ask_about_dois(due: QuerySet[Paper]) -> None:
    for paper in due[:ONE_BY_ONE]:
        look_up_by_doi(paper)
    back_off.hold(due, "Crossref")


def _ask_arxiv(due: QuerySet[Paper]) -> None:
    unknown = due.filter(state=Paper.State.FINDING)
    if pause_in_force("arXiv"):
        # These learn of the pause a few at a time, so that DataCite can stand in for each.
        batch = list(unknown[: arxiv.BATCH_SIZE if pause_in_force("DataCite") else ONE_BY_ONE])
    elif seconds_until_turn("arXiv"):
        return
    else:
        batch = list(unknown[: arxiv.BATCH_SIZE])
    if batch:
        look_up_on_arxiv(batch)
    # Someone sits before an imported one.
    elif next_pdf := due.order_by("-imported", "attempts", "due_at", "added_at").first():
        _fetch_pdf(next_pdf)
    back_off.hold(due.filter(state=Paper.State.DOWNLOADING), "arXiv")


def _fetch_pdf(paper: Paper) -> None:
    with back_off.minding_failures([paper]):
        stored = download_pdf(paper)

        def attach(current: Paper) -> None:
            file = file_for(current, stored, paper.arxiv_version)
            start_extraction(current, file)
            save_paper(current)
            want_source(file)

        back_off.if_still_waiting(paper, attach)


def _waits_for_a_service(paper_id: UUID) -> bool:
    """Its PDF may have printed an identifier to look up, or shown it to be another paper."""
    paper = Paper.objects.filter(pk=paper_id)
    return paper.filter(Q(due_at__isnull=False) | Q(merged_into__due_at__isnull=False)).exists()


def _queue_next_round() -> None:
    if due := back_off.next_round_at():
        queue_for(fetch_next, due)
