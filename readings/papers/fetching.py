"""Asks the services for what papers are waiting for.

The queue is the papers themselves: each holds its state, its failures so far and when it is next due, so a back-off
outlasts a restart. A round makes few requests and never waits long, which leaves the worker free for other jobs.
"""

import logging
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import DatabaseError, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from readings.papers import stages
from readings.papers.identifying import identify_from_service
from readings.papers.models import Paper
from readings.papers.saving import save_paper, take_turn
from readings.papers.services import calling, seconds_until_turn
from readings.papers.storing import store_pdf
from readings.pdf.child import MAX_BYTES
from readings.site.locks import holding
from readings.site.refusals import Refused
from readings.sources import arxiv, doi
from readings.sources.errors import FinalError, NotFoundError, SourceError, TryLaterError
from readings.sources.identifiers import ArxivId
from readings.sources.record import Record

logger = logging.getLogger(__name__)

FIRST_WAIT_SECONDS = 3
MOST_ATTEMPTS = 9  # The waits double, and add up to about 13 minutes.
# arXiv now and then leaves a good ID out of its answer.
ASKS_FOR_AN_UNLISTED_ID = 3
UNLISTED = "arXiv’s answer left this ID out."
DOWNLOADS_OF_A_BAD_FILE = 3  # It may have been cut off on the way.
ONE_BY_ONE = 5  # papers to a round, at services that take no batches


def fetch_round() -> None:
    with holding("fetching"):
        due = _waiting().filter(due_at__lte=timezone.now()).order_by("due_at")
        for paper in due.filter(arxiv_id="")[:ONE_BY_ONE]:
            with _minding_failures([paper]):
                _accept(paper, _look_up_doi(paper.doi))
        if seconds_until_turn("arXiv"):
            return
        on_arxiv = due.exclude(arxiv_id="")
        if batch := list(on_arxiv.filter(state=Paper.State.FINDING)[: arxiv.BATCH_SIZE]):
            with _minding_failures(batch):
                _look_up_on_arxiv(batch)
        elif next_pdf := on_arxiv.order_by("-imported", "due_at").first():  # someone sits before an imported one
            with _minding_failures([next_pdf]):
                _download(next_pdf)


def next_round_at() -> datetime | None:
    of_dois = _waiting().filter(arxiv_id="").aggregate(at=Min("due_at"))["at"]
    of_arxiv = _waiting().exclude(arxiv_id="").aggregate(at=Min("due_at"))["at"]
    if of_arxiv:
        of_arxiv = max(of_arxiv, timezone.now() + timedelta(seconds=seconds_until_turn("arXiv")))
    return min(filter(None, [of_dois, of_arxiv]), default=None)


def _waiting() -> QuerySet[Paper]:
    return Paper.objects.filter(due_at__isnull=False, trashed_at=None)


def _look_up_doi(wanted: str) -> Record:
    with calling("Crossref") as crossref, calling("DataCite") as datacite:
        record = doi.look_up(crossref, datacite, wanted)
    if not record.title:
        raise FinalError(f"The record of {wanted} has no title.")
    return record


def _look_up_on_arxiv(papers: list[Paper]) -> None:
    try:
        with calling("arXiv") as service:
            records = arxiv.look_up(service, {paper.arxiv_id for paper in papers})
    except SourceError as error:
        _pause_arxiv(error)
        # DataCite's record may trail arXiv's, so it stands in only once arXiv has had a second chance.
        gave_up = isinstance(error, FinalError)
        for paper in [one for one in papers if gave_up or one.attempts][:ONE_BY_ONE]:
            _ask_datacite(paper)
        raise
    for paper in papers:
        with _minding_failures([paper]):
            if paper.arxiv_id in records:
                _accept(paper, records[paper.arxiv_id])
            elif paper.problem == UNLISTED and paper.attempts + 1 >= ASKS_FOR_AN_UNLISTED_ID:
                raise NotFoundError(f"arXiv does not know {paper.arxiv_id}. Check the ID for a typo.")
            else:
                raise TryLaterError(UNLISTED)


def _ask_datacite(paper: Paper) -> None:
    with suppress(SourceError):
        with calling("DataCite") as service:
            record = doi.arxiv_paper_from_datacite(service, paper.arxiv_id)
        if record.title:
            _accept(paper, record)


def _accept(paper: Paper, record: Record) -> None:
    _if_still_waiting(paper, lambda current: identify_from_service(current, record))


def _download(paper: Paper) -> None:
    with tempfile.TemporaryFile() as download:
        try:
            with calling("arXiv") as service:
                wanted = ArxivId(paper.arxiv_id, paper.arxiv_version)
                arxiv.download_pdf(service, wanted, download, max_megabytes=MAX_BYTES // 2**20)
        except TryLaterError as error:
            _pause_arxiv(error)
            raise
        try:
            stored = store_pdf(download)
        except Refused as refusal:
            if paper.attempts < DOWNLOADS_OF_A_BAD_FILE - 1:
                raise TryLaterError(f"What arXiv sent could not be used. {refusal}") from refusal
            raise

    def attach(current: Paper) -> None:
        stages.to_extraction(current, stages.file_for(current, stored, wanted.version))
        save_paper(current)

    _if_still_waiting(paper, attach)


def _pause_arxiv(error: SourceError) -> None:
    """When arXiv names a time to come back, that holds for every paper."""
    if isinstance(error, TryLaterError) and error.retry_after:
        until = timezone.now() + timedelta(seconds=error.retry_after)
        _waiting().exclude(arxiv_id="").filter(due_at__lt=until).update(due_at=until)


@contextmanager
def _minding_failures(papers: Sequence[Paper]) -> Iterator[None]:
    """Whatever goes wrong is written on the papers, so that none is asked for without end."""
    try:
        yield
    except (SourceError, Refused) as error:
        failure: Exception = error
    except (OSError, DatabaseError) as error:
        failure = TryLaterError(f"The server could not store what it fetched: {error}.")
    except Exception:
        logger.exception("Fetching %s failed", [paper.arxiv_id or paper.doi for paper in papers])
        failure = FinalError("Fetching this paper failed unexpectedly. The server’s log has the cause.")
    else:
        return
    for paper in papers:
        _if_still_waiting(paper, lambda current: _record_failure(current, failure))


def _record_failure(paper: Paper, failure: Exception) -> None:
    if paper.state == Paper.State.DOWNLOADING and paper.file and not isinstance(failure, TryLaterError):
        paper.arxiv_version = paper.file.arxiv_version
    if paper.state == Paper.State.FINDING and paper.identified and paper.file_id and not paper.wants_latest:
        paper.become(Paper.State.READY)  # The details from its PDF will do.
    elif isinstance(failure, TryLaterError) and paper.attempts + 1 < MOST_ATTEMPTS:
        wait = max(FIRST_WAIT_SECONDS * 2**paper.attempts, failure.retry_after)
        paper.attempts, paper.problem = paper.attempts + 1, str(failure)
        paper.due_at = timezone.now() + timedelta(seconds=wait)
    else:
        wants_latest = paper.wants_latest or (paper.state == Paper.State.DOWNLOADING and bool(paper.file_id))
        paper.become(Paper.State.FAILED, str(failure))
        paper.wants_latest = wants_latest
    save_paper(paper)


@transaction.atomic
def _if_still_waiting(paper: Paper, change: Callable[[Paper], None]) -> None:
    """While a service answered, a reader may have corrected the paper, given it a file or merged it."""
    take_turn(paper.library_id)
    unchanged = Paper.objects.filter(pk=paper.pk, state=paper.state, arxiv_id=paper.arxiv_id, doi=paper.doi)
    if current := unchanged.first():
        change(current)
