"""Gets a PDF's LaTeX source from arXiv, in the time that papers leave free.

As with papers, the queue is the rows themselves. A paper never waits for its source, and is not busy meanwhile.
"""

import logging
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import IO

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F, Min, QuerySet
from django.utils import timezone
from django_tasks import task

from readings.latex import MAX_BYTES
from readings.papers import states
from readings.papers.intake.back_off import FIRST_WAIT_SECONDS, MOST_ATTEMPTS, waiting_papers
from readings.papers.intake.storage import store_source
from readings.papers.models import FileMaths, LatexSource, PaperFile
from readings.papers.saving import take_turn
from readings.papers.services import calling, last_pause, seconds_until_turn
from readings.papers.signals import source_changed
from readings.site.locks import holding
from readings.site.worker import queue_for
from readings.sources import arxiv
from readings.sources.errors import BusyError, FinalError, NotFoundError, PausedError, SourceError, TryLaterError
from readings.sources.http import MEGABYTE
from readings.sources.identifiers import ArxivId

logger = logging.getLogger(__name__)

LOOK_FOR_PAPERS_SECONDS = 1
# Once all attempts have failed, and this long has passed, opening the paper starts them again.
REST_AFTER_GIVING_UP = timedelta(hours=1)


class _OwnFailureError(SourceError):
    """Leaves `calling` without pausing arXiv, which answers 500 for a source that it cannot find just now."""


class _GaveWayError(SourceError):
    """A paper has come to need arXiv during a long download."""


def want_source(file: PaperFile) -> None:
    """Unless it has a source, or has been asked about. The caller has the library's turn."""
    LatexSource.objects.get_or_create(
        file_id=file.pk, defaults={"state": LatexSource.State.WANTED, "due_at": timezone.now()}
    )
    queue_next_source()


def wanted_sources() -> QuerySet[LatexSource]:
    wanted = LatexSource.objects.filter(state=LatexSource.State.WANTED, due_at__isnull=False)
    wanted = wanted.filter(file__doubt="", file__paper__trashed_at=None)
    return wanted.exclude(file__paper__arxiv_id="") if states.fetches_from_arxiv() else wanted.none()


def queue_next_source() -> None:
    if due := wanted_sources().aggregate(at=Min("due_at"))["at"]:
        queue_for(fetch_source, max(due, arxiv_is_free_at()))


def arxiv_is_free_at() -> datetime:
    """A request for a source takes a turn, so none is made while a paper is about to need that turn."""
    now = timezone.now()
    pace = timedelta(seconds=settings.SECONDS_BETWEEN_REQUESTS["arXiv"])
    times = [now + timedelta(seconds=seconds_until_turn("arXiv"))]
    if pause := last_pause("arXiv"):
        times.append(datetime.fromtimestamp(pause.until, UTC))
    if waiting_papers().filter(due_at__lte=now + pace).exists():
        times.append(now + timedelta(seconds=LOOK_FOR_PAPERS_SECONDS) + pace)
    return max(times)


@task(priority=-20)
def fetch_source() -> None:
    with holding("fetching-sources"):
        if arxiv_is_free_at() <= timezone.now():
            due = wanted_sources().filter(due_at__lte=timezone.now()).select_related("file__paper")
            # Only a paper that someone has opened has its maths read before its source is here.
            opened_first = F("file__maths__pending").asc(nulls_last=True)
            if source := due.order_by("attempts", opened_first, "due_at").first():
                with _minding_failures(source):
                    _fetch(source)
    queue_next_source()


def _fetch(source: LatexSource) -> None:
    """The bytes are kept even if they cannot be read: the reading says why, and a later release may do better."""
    file = source.file
    with tempfile.TemporaryFile() as download:
        _download(ArxivId(file.paper.arxiv_id, file.arxiv_version), download)
        download.seek(0)
        sha256, size = store_source(download, checked=False)
    with transaction.atomic():
        if current := _if_still_wanted(source):
            current.take(sha256, size)
            current.save()
            was_opened = FileMaths.objects.filter(file=file).exists()
            source_changed.send(PaperFile, file=file, sha256=sha256, awaited=was_opened)


def _download(wanted: ArxivId, into: IO[bytes]) -> None:
    with calling("arXiv") as service:
        looked_at = time.monotonic()
        try:
            for chunk in arxiv.stream_source(service, wanted, max_megabytes=MAX_BYTES // MEGABYTE):
                into.write(chunk)
                if time.monotonic() > looked_at + LOOK_FOR_PAPERS_SECONDS:
                    looked_at = time.monotonic()
                    if waiting_papers().filter(due_at__lte=timezone.now()).exists():
                        raise _GaveWayError
        except (BusyError, PausedError):
            raise
        except TryLaterError as error:
            raise _OwnFailureError(str(error)) from error


@contextmanager
def _minding_failures(source: LatexSource) -> Iterator[None]:
    try:
        yield
    except (_GaveWayError, PausedError):
        pass  # It stays due.
    except NotFoundError as error:
        _record_failure(source, LatexSource.State.ABSENT, str(error))
    except FinalError as error:
        _record_failure(source, LatexSource.State.FAILED, str(error))
    except SourceError as error:
        _record_failure(source, LatexSource.State.WANTED, str(error))
    except (OSError, DatabaseError) as error:
        _record_failure(source, LatexSource.State.WANTED, f"The server could not store what it fetched: {error}.")
    except Exception:
        logger.exception("Fetching the source of %s failed", source.file.paper.arxiv_id)
        _record_failure(source, LatexSource.State.FAILED, "The server’s log has the cause.")


@transaction.atomic
def _record_failure(source: LatexSource, state: LatexSource.State, problem: str) -> None:
    if not (current := _if_still_wanted(source)):
        return
    if state != LatexSource.State.WANTED:
        current.become(state, problem)
    elif current.attempts + 1 >= MOST_ATTEMPTS:
        current.become(LatexSource.State.FAILED, problem)
        current.due_at = timezone.now() + REST_AFTER_GIVING_UP
    else:
        current.due_at = timezone.now() + timedelta(seconds=FIRST_WAIT_SECONDS * 2**current.attempts)
        current.attempts, current.problem = current.attempts + 1, problem
    current.save()


def _if_still_wanted(source: LatexSource) -> LatexSource | None:
    """While arXiv answered, a member may have uploaded one. It takes the library's turn."""
    take_turn(source.file.paper.library_id)
    return LatexSource.objects.filter(pk=source.pk, file=source.file, state=LatexSource.State.WANTED).first()
