"""Searching arXiv by words. A job does it; the page that asked looks for the answer in the cache."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from django_tasks import task

from readings.papers.services import BRIEF_PAUSE, calling, in_words, offline_problem, seconds_closed
from readings.sources import arxiv
from readings.sources.errors import PausedError, SourceError, TryLaterError
from readings.sources.record import Record, one_line

LONGEST_QUERY = 400
KEEP_HITS_SECONDS = 24 * 3600  # as arXiv asks
PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Search:
    done: bool = False
    hits: tuple[Record, ...] = ()
    problem: str = ""


def start_search(words: str) -> Search:
    if settings.OFFLINE:
        return Search(done=True, problem=offline_problem("arXiv"))
    search: Search | None = cache.get(_key(words))
    if search is None or search.problem:
        search = Search()
        cache.set(_key(words), search, PATIENCE_SECONDS)
        search_arxiv.enqueue(_query(words))
    return search


def find_search(words: str) -> Search:
    search: Search | None = cache.get(_key(words))
    return search or Search(done=True, problem="The search was not run in time. Is the server’s worker running?")


@task(priority=20)
def search_arxiv(words: str) -> None:
    try:
        with calling("arXiv") as service:
            hits = arxiv.search(service, words)
    except TryLaterError as error:
        seconds = seconds_closed("arXiv")
        if isinstance(error, PausedError) and seconds <= BRIEF_PAUSE:
            search_arxiv.using(run_after=timezone.now() + timedelta(seconds=seconds)).enqueue(words)
        else:
            problem = f"{error} Search again in {in_words(seconds)}."
            cache.set(_key(words), Search(done=True, problem=problem), PATIENCE_SECONDS)
    except SourceError as error:
        cache.set(_key(words), Search(done=True, problem=str(error)), PATIENCE_SECONDS)
    else:
        # An empty answer may be one of arXiv's hiccups.
        cache.set(_key(words), Search(done=True, hits=tuple(hits)), KEEP_HITS_SECONDS if hits else 10)


def _query(words: str) -> str:
    return one_line(words).lower()[:LONGEST_QUERY]


def _key(words: str) -> str:
    return f"arxiv-search:{hashlib.sha256(_query(words).encode()).hexdigest()}"
