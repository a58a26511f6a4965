from dataclasses import dataclass

from django.db import connection
from django.db.models import Q, QuerySet

from readings.index import ranking
from readings.index.engines import ENGINES
from readings.index.models import Entry
from readings.index.query import Query
from readings.teams.access import Viewer

# Ranking every match of a common word would take many times as long as finding the newest.
MOST_RANKED = 500


@dataclass(frozen=True)
class Matches:
    """The ids of matching entries, best first. `capped` says that older matches were left out."""

    ids: list[int]
    capped: bool = False


def visible_entries(viewer: Viewer) -> QuerySet[Entry]:
    return Entry.objects.filter(Q(scope=None) | viewer.sees("scope"), library=viewer.library)


def search(
    viewer: Viewer, query: Query, *, where: Q | None = None, pages: bool = False, limit: int = MOST_RANKED
) -> Matches:
    """Search what the viewer may see: the pages of PDFs, or everything else. `where` narrows the entries further."""
    if not query.wanted:
        return Matches([])
    allowed = visible_entries(viewer).filter(where or Q())
    rows = _newest(query, allowed, pages=pages, in_title=False, limit=limit + 1)
    capped = len(rows) > limit
    rows = rows[:limit]
    if capped and not pages:
        # However common its words, an old paper is still found by its title.
        rows += _newest(query, allowed, pages=False, in_title=True, limit=limit)
    scores = {pk: ranking.score(query, title, body) for pk, title, body in rows}
    return Matches(sorted(scores, key=lambda pk: (-scores[pk], -pk)), capped)


def entries(ids: list[int]) -> list[Entry]:
    """The entries that a search found, in its order."""
    found = Entry.objects.defer("title_terms", "body_terms").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def _newest(
    query: Query, allowed: QuerySet[Entry], *, pages: bool, in_title: bool, limit: int
) -> list[tuple[int, str, str]]:
    sql, parameters = allowed.values("id").query.sql_with_params()
    engine = ENGINES[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(*engine.newest(query, (sql, list(parameters)), pages=pages, in_title=in_title, limit=limit))
        return list(cursor.fetchall())
