"""Asks the services for what papers are waiting for.

The queue is the papers themselves: each holds its state, its failures so far and when it is next due, so a back-off
outlasts a restart. A round makes few requests and never waits long, which leaves the worker free for other jobs.
While a service is paused, its papers carry the reason, and only the one that it failed is counted an attempt.
"""

import logging
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from django.db import DatabaseError, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from readings.papers import stages
from readings.papers.identifying import identify_from_service
from readings.papers.models import Paper
from readings.papers.saving import save_paper, take_turn
from readings.papers.services import (
    LONGEST_SLEEP,
    SERVICES,
    Name,
    calling,
    last_pause,
    pause_in_force,
    seconds_until_turn,
)
from readings.papers.storing import store_pdf
from readings.pdf.child import MAX_BYTES
from readings.site.locks import holding
from readings.site.refusals import Refused
from readings.sources import arxiv, doi
from readings.sources.errors import FinalError, NotFoundError, PausedError, SourceError, TryLaterError
from readings.sources.identifiers import ArxivId
from readings.sources.record import Record

logger = logging.getLogger(__name__)

FIRST_WAIT_SECONDS = 3
MOST_ATTEMPTS = 9  # With the services' pauses, that is about 35 minutes.
# arXiv now and then leaves a good ID out of its answer.
ASKS_FOR_AN_UNLISTED_ID = 3
UNLISTED = "arXiv’s answer left this ID out."
DOWNLOADS_OF_A_BAD_FILE = 3  # It may have been cut off on the way.
ONE_BY_ONE = 5  # papers to a round, at services that take no batches
PATIENCE = timedelta(seconds=30)  # of a paper whose PDF has given it details already


def fetch_round() -> None:
    with holding("fetching"):
        # A request that a service always fails must not keep the others from their turn.
        due = _waiting().filter(due_at__lte=timezone.now()).order_by("attempts", "due_at", "added_at")
        _ask_about_dois(due.filter(arxiv_id=""))
        _ask_arxiv(due.exclude(arxiv_id=""))
        _release_held_papers()


def next_round_at() -> datetime | None:
    of_dois = _waiting().filter(arxiv_id="").aggregate(at=Min("due_at"))["at"]
    of_arxiv = _waiting().exclude(arxiv_id="").aggregate(at=Min("due_at"))["at"]
    if of_arxiv and not pause_in_force("arXiv"):
        of_arxiv = max(of_arxiv, timezone.now() + timedelta(seconds=seconds_until_turn("arXiv")))
    return min(filter(None, [of_dois, of_arxiv]), default=None)


def _waiting() -> QuerySet[Paper]:
    return Paper.objects.filter(due_at__isnull=False, trashed_at=None)


def _ask_about_dois(due: QuerySet[Paper]) -> None:
    for paper in due[:ONE_BY_ONE]:
        with _minding_failures([paper]):
            _accept(paper, _look_up_doi(paper.doi))
    _hold(due, "Crossref")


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
        _look_up_on_arxiv(batch)
    # Someone sits before an imported one.
    elif next_pdf := due.order_by("-imported", "attempts", "due_at", "added_at").first():
        with _minding_failures([next_pdf]):
            _download(next_pdf)
    _hold(due.filter(state=Paper.State.DOWNLOADING), "arXiv")


def _hold(due: QuerySet[Paper], name: Name) -> None:
    """If the service is paused, its papers wait for that to end, and say why."""
    if not (pause := pause_in_force(name)):
        return
    until = datetime.fromtimestamp(pause.until, UTC)
    if until > timezone.now() + PATIENCE:
        for paper in filter(_can_do_without, due.filter(state=Paper.State.FINDING).exclude(file=None)):
            _if_still_waiting(paper, _do_without)
    due.update(problem=pause.reason, due_at=until)


def _release_held_papers() -> None:
    """Once a service has answered again, those that only waited for it go on. Each reason begins with its name."""
    for name in SERVICES:
        held = _waiting().filter(attempts=0, problem__startswith=f"{name} ")
        if held.exists() and not last_pause(name) and seconds_until_turn(name) <= LONGEST_SLEEP:
            held.update(problem="", due_at=timezone.now())


def _look_up_doi(wanted: str) -> Record:
    record = _ask_the_agencies(wanted)
    if not record.title:
        raise FinalError(f"The record of {wanted} has no title.")
    return record


def _ask_the_agencies(wanted: str) -> Record:
    """Each knows only the DOIs that it registered."""
    with suppress(NotFoundError), calling("Crossref") as crossref:
        return doi.from_crossref(crossref, wanted)
    with suppress(NotFoundError), calling("DataCite") as datacite:
        return doi.from_datacite(datacite, wanted)
    with calling("doi.org") as resolver:
        return doi.from_any_agency(resolver, wanted)


def _look_up_on_arxiv(papers: list[Paper]) -> None:
    try:
        with calling("arXiv") as service:
            records = arxiv.look_up(service, {paper.arxiv_id for paper in papers})
    except Exception as error:
        with _minding_failures(_let_datacite_stand_in(papers, error)):
            raise
        return
    for paper in papers:
        with _minding_failures([paper]):
            if paper.arxiv_id in records:
                _accept(paper, records[paper.arxiv_id])
            elif paper.problem == UNLISTED and paper.attempts + 1 >= ASKS_FOR_AN_UNLISTED_ID:
                raise NotFoundError(f"arXiv does not know {paper.arxiv_id}. Check the ID for a typo.")
            else:
                raise TryLaterError(UNLISTED)


def _let_datacite_stand_in(papers: list[Paper], error: Exception) -> list[Paper]:
    """Returns the papers that this round has dealt with. The others stay due, for DataCite in the next."""
    passing = isinstance(error, TryLaterError)
    # DataCite's record may trail arXiv's, so it stands in only once arXiv has had a second chance.
    if isinstance(error, TryLaterError) and error.retry_after <= FIRST_WAIT_SECONDS:
        return papers
    for paper in papers[:ONE_BY_ONE]:
        _ask_datacite(paper)
    return papers[:ONE_BY_ONE] if passing and not pause_in_force("DataCite") else papers


def _ask_datacite(paper: Paper) -> None:
    with suppress(SourceError):
        with calling("DataCite") as service:
            record = doi.arxiv_paper_from_datacite(service, paper.arxiv_id)
        if record.title:
            with _minding_failures([paper]):
                _accept(paper, record)


def _accept(paper: Paper, record: Record) -> None:
    _if_still_waiting(paper, lambda current: identify_from_service(current, record))


def _download(paper: Paper) -> None:
    with tempfile.TemporaryFile() as download:
        with calling("arXiv") as service:
            wanted = ArxivId(paper.arxiv_id, paper.arxiv_version)
            arxiv.download_pdf(service, wanted, download, max_megabytes=MAX_BYTES // 2**20)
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
    downloading = paper.state == Paper.State.DOWNLOADING
    if downloading and paper.file and not isinstance(failure, TryLaterError):
        paper.arxiv_version = paper.file.arxiv_version
    if isinstance(failure, PausedError) and not (
        _can_do_without(paper) and failure.retry_after > PATIENCE.total_seconds()
    ):
        paper.problem, paper.due_at = str(failure), timezone.now() + timedelta(seconds=failure.retry_after)
    elif _can_do_without(paper):
        paper.become(Paper.State.READY)
    elif downloading and isinstance(failure, NotFoundError) and not paper.latest_version:
        paper.become(Paper.State.FINDING)  # It was never looked up, and may have been withdrawn.
    elif isinstance(failure, TryLaterError) and paper.attempts + 1 < MOST_ATTEMPTS:
        wait = max(FIRST_WAIT_SECONDS * 2**paper.attempts, failure.retry_after)
        paper.attempts, paper.problem = paper.attempts + 1, str(failure)
        paper.due_at = timezone.now() + timedelta(seconds=wait)
    else:
        wants_latest = paper.wants_latest or (downloading and bool(paper.file_id))
        paper.become(Paper.State.FAILED, str(failure))
        paper.wants_latest = wants_latest
    save_paper(paper)


def _can_do_without(paper: Paper) -> bool:
    """The details from its PDF will do."""
    return bool(paper.state == Paper.State.FINDING and paper.identified and paper.file_id and not paper.wants_latest)


def _do_without(paper: Paper) -> None:
    paper.become(Paper.State.READY)
    save_paper(paper)


@transaction.atomic
def _if_still_waiting(paper: Paper, change: Callable[[Paper], None]) -> None:
    """While a service answered, a reader may have corrected the paper, given it a file or merged it."""
    take_turn(paper.library_id)
    unchanged = Paper.objects.filter(pk=paper.pk, state=paper.state, arxiv_id=paper.arxiv_id, doi=paper.doi)
    if current := unchanged.first():
        change(current)
