"""Searching arXiv by words. A job does it; the page that asked looks for the answer in the cache."""

import hashlib
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django_tasks import task

from readings.papers.services import calling, offline_problem
from readings.sources.errors import SourceError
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
    from readings.sources import arxiv  # with lxml, which a server that only shows pages need not load

    try:
        with calling("arXiv") as service:
            hits = arxiv.search(service, words)
    except SourceError as error:
        cache.set(_key(words), Search(done=True, problem=str(error)), PATIENCE_SECONDS)
    else:
        # An empty answer may be one of arXiv's hiccups.
        cache.set(_key(words), Search(done=True, hits=tuple(hits)), KEEP_HITS_SECONDS if hits else 10)


def _query(words: str) -> str:
    return one_line(words).lower()[:LONGEST_QUERY]


def _key(words: str) -> str:
    return f"arxiv-search:{hashlib.sha256(_query(words).encode()).hexdigest()}"
