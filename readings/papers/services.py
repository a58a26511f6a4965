"""The outside services, each called by one thread at a time and at its own pace, however many processes there are."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.conf import settings
from django.core.cache import cache

from readings.site.locks import holding
from readings.sources.errors import FinalError
from readings.sources.http import Service

Name = Literal["arXiv", "Crossref", "DataCite"]


@contextmanager
def calling(name: Name) -> Iterator[Service]:
    """Waits for this service's turn, so it belongs in a job and outside any transaction."""
    if settings.OFFLINE:
        raise FinalError(offline_problem(name))
    urls = {"arXiv": settings.ARXIV_URL, "Crossref": settings.CROSSREF_URL, "DataCite": settings.DATACITE_URL}

    def wait_turn() -> None:
        time.sleep(seconds_until_turn(name))
        cache.set(f"called:{name}", time.time())

    with holding(f"service-{name}"):
        try:
            yield Service(name=name, url=urls[name], wait_turn=wait_turn, contact=settings.CONTACT_EMAIL)
        finally:
            # The pause runs from the end, so that a request which was slow to arrive cannot shorten it.
            cache.set(f"called:{name}", time.time())


def seconds_until_turn(name: Name) -> float:
    pause = settings.SECONDS_BETWEEN_REQUESTS[name]
    return float(min(pause, max(0, cache.get(f"called:{name}", 0) + pause - time.time())))


def offline_problem(name: str) -> str:
    return f"This server is set to work offline, so it did not ask {name}."
