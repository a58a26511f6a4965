"""Papers that wait for a service: when each is due, and what a failure does to it.

The queue is the papers themselves: each holds its state, its failures so far and when it is next due, so a back-off
outlasts a restart. While a service is paused, its papers carry the reason, and only the one that it failed is counted
an attempt.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from django.db import DatabaseError, transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from readings.papers.models import Paper
from readings.papers.saving import save_paper, take_turn
from readings.papers.services import LONGEST_SLEEP, SERVICES, Name, last_pause, pause_in_force, seconds_until_turn
from readings.site.refusals import Refused
from readings.sources.errors import FinalError, NotFoundError, PausedError, SourceError, TryLaterError

logger = logging.getLogger(__name__)

FIRST_WAIT_SECONDS = 3
MOST_ATTEMPTS = 9  # With the services' pauses, that is about 35 minutes.
PATIENCE = timedelta(seconds=30)  # of a paper whose PDF has given it details already


def waiting_papers() -> QuerySet[Paper]:
    return Paper.objects.filter(due_at__isnull=False, trashed_at=None)


def next_round_at() -> datetime | None:
    of_dois = waiting_papers().filter(arxiv_id="").aggregate(at=Min("due_at"))["at"]
    of_arxiv = waiting_papers().exclude(arxiv_id="").aggregate(at=Min("due_at"))["at"]
    if of_arxiv and not pause_in_force("arXiv"):
        of_arxiv = max(of_arxiv, timezone.now() + timedelta(seconds=seconds_until_turn("arXiv")))
    return min(filter(None, [of_dois, of_arxiv]), default=None)


def hold(due: QuerySet[Paper], name: Name) -> None:
    """If the service is paused, its papers wait for that to end, and say why."""
    if not (pause := pause_in_force(name)):
        return
    until = datetime.fromtimestamp(pause.until, UTC)
    if until > timezone.now() + PATIENCE:
        for paper in filter(_can_do_without, due.filter(state=Paper.State.FINDING).exclude(file=None)):
            if_still_waiting(paper, _do_without)
    due.update(problem=pause.reason, due_at=until)


def release_held_papers() -> None:
    """Once a service has answered again, those that only waited for it go on. Each reason begins with its name."""
    for name in SERVICES:
        held = waiting_papers().filter(attempts=0, problem__startswith=f"{name} ")
        if held.exists() and not last_pause(name) and seconds_until_turn(name) <= LONGEST_SLEEP:
            held.update(problem="", due_at=timezone.now())


@contextmanager
def minding_failures(papers: Sequence[Paper]) -> Iterator[None]:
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
        if_still_waiting(paper, lambda current: _record_failure(current, failure))


@transaction.atomic
def if_still_waiting(paper: Paper, change: Callable[[Paper], None]) -> None:
    """While a service answered, a reader may have corrected the paper, given it a file or merged it."""
    take_turn(paper.library_id)
    unchanged = Paper.objects.filter(pk=paper.pk, state=paper.state, arxiv_id=paper.arxiv_id, doi=paper.doi)
    if current := unchanged.first():
        change(current)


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
