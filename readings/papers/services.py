"""The outside services, each called by one thread at a time and at its own pace, however many processes there are.

A service that fails one caller is paused for all of them. Paces and pauses are in the cache, which is in the database,
so they outlast a restart. A further service needs a line in `SERVICES`, its address and its pace in the settings.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.core.cache import cache
from django.template.defaultfilters import pluralize

from readings.site.locks import holding
from readings.sources.errors import BusyError, FinalError, PausedError, TryLaterError
from readings.sources.http import Service

Name = Literal["arXiv", "Crossref", "DataCite", "doi.org"]

# The setting that holds its address, and the statuses by which it says "too fast".
SERVICES: dict[Name, tuple[str, tuple[int, ...]]] = {
    "arXiv": ("ARXIV_URL", (406, 429)),
    "Crossref": ("CROSSREF_URL", (429,)),
    "DataCite": ("DATACITE_URL", (429,)),
    "doi.org": ("DOI_URL", (429,)),
}
# In seconds, after each failure in a row. The last one repeats.
PAUSES = (2, 6, 18, 54, 180, 600)
# A failure may be that of one request, or of our own network. So unless the service asked for the pause, a request
# that a reader newly makes gets through after this many seconds.
BRIEF_PAUSE = 10
LONGEST_SLEEP = 5  # A worker has other jobs to do.
FORGOTTEN_AFTER = 3600


@dataclass(frozen=True)
class Pause:
    """Nothing is sent before `closed_until`, and whatever had to wait comes back at `until`."""

    reason: str
    failures: int
    closed_until: float
    until: float


@contextmanager
def calling(name: Name) -> Iterator[Service]:
    """Waits for this service's turn, so it belongs in a job and outside any transaction.

    A `TryLaterError` in the block pauses the service, and leaves with the pause's length as its `retry_after`. During
    a pause, a request raises `PausedError` at once.
    """
    if settings.OFFLINE:
        raise FinalError(offline_problem(name))
    address, busy_statuses = SERVICES[name]
    rests: list[float] = []

    def rest(seconds: float) -> None:
        rests.append(seconds)
        cache.set(f"turn:{name}", (time.time(), seconds), seconds + FORGOTTEN_AFTER)

    with holding(f"service-{name}"):
        try:
            yield Service(
                name=name,
                url=getattr(settings, address),
                wait_turn=lambda: _wait_turn(name),
                rest=rest,
                seconds_apart=settings.SECONDS_BETWEEN_REQUESTS[name],
                busy_statuses=busy_statuses,
                contact=settings.CONTACT_EMAIL,
            )
        except PausedError:
            raise
        except TryLaterError as error:
            error.retry_after = _begin_pause(name, error)
            raise
        except FinalError:
            end_pause(name)  # "No" is an answer too.
            raise
        else:
            if rests:
                end_pause(name)
        finally:
            # The rest runs from the end, so that a request which was slow to arrive cannot shorten it.
            if rests:
                rest(rests[-1])


def last_pause(name: Name) -> Pause | None:
    """It is remembered until the service has answered again."""
    pause: Pause | None = cache.get(f"pause:{name}")
    return pause


def pause_in_force(name: Name) -> Pause | None:
    pause = last_pause(name)
    return pause if pause and pause.closed_until > time.time() else None


def end_pause(name: Name) -> None:
    cache.delete(f"pause:{name}")


def seconds_until_turn(name: Name) -> float:
    began, seconds = cache.get(f"turn:{name}", (0, 0))
    return float(min(seconds, max(0, began + seconds - time.time())))


def seconds_closed(name: Name) -> float:
    """How long until a request that a reader newly makes would be sent."""
    pause = pause_in_force(name)
    return max(pause.closed_until - time.time() if pause else 0, seconds_until_turn(name))


def in_words(seconds: float) -> str:
    """A wait, rounded up."""
    unit, length = ("second", 1) if seconds < 60 else ("minute", 60) if seconds <= 7200 else ("hour", 3600)
    count = max(1, math.ceil(seconds / length))
    return f"{count} {unit}{pluralize(count)}"


def offline_problem(name: str) -> str:
    return f"This server is set to work offline, so it did not ask {name}."


def _wait_turn(name: Name) -> None:
    if pause := pause_in_force(name):
        raise PausedError(pause.reason, retry_after=pause.until - time.time())
    if (seconds := seconds_until_turn(name)) > LONGEST_SLEEP:
        raise PausedError(f"{name} takes only a few requests a minute at present.", retry_after=seconds)
    time.sleep(seconds)


def _begin_pause(name: Name, error: TryLaterError) -> float:
    failures = earlier.failures if (earlier := last_pause(name)) else 0
    seconds = max(PAUSES[min(failures, len(PAUSES) - 1)], error.retry_after)
    closed = seconds if isinstance(error, BusyError) else min(seconds, BRIEF_PAUSE)
    now = time.time()
    cache.set(f"pause:{name}", Pause(str(error), failures + 1, now + closed, now + seconds), seconds + FORGOTTEN_AFTER)
    return seconds
