from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Q, QuerySet

from readings.index import ranking
from readings.index.engines import ENGINES
from readings.index.models import Entry
from readings.index.query import Query
from readings.teams.access import Viewer

# Ranking every match of a common word would take many times as long as finding the newest.
MOST_RANKED = 500
MOST_BY_TITLE = 100


@dataclass(frozen=True)
class Matches:
    """The ids of matching entries, best first. `capped` says that older matches were left out."""

    ids: list[int]
    capped: bool = False
    # Each entry's paper, as the database gives it: good for grouping, and cheaper than a UUID.
    papers: dict[int, Any] = field(default_factory=dict)

    def paper_of(self, entry_id: int) -> UUID | None:
        return UUID(str(self.papers[entry_id])) if self.papers[entry_id] else None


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
        rows += _newest(query, allowed, pages=False, in_title=True, limit=min(limit, MOST_BY_TITLE))
    scores = {pk: ranking.score(query, title, body) for pk, _, title, body in rows}
    return Matches(sorted(scores, key=lambda pk: (-scores[pk], -pk)), capped, {row[0]: row[1] for row in rows})


def newest_ids(viewer: Viewer, query: Query, *, where: Q, limit: int) -> list[int]:
    """Like `search` outside the PDFs, without the work of ranking."""
    allowed = visible_entries(viewer).filter(where)
    return [row[0] for row in _newest(query, allowed, pages=False, in_title=False, limit=limit)] if query.wanted else []


def papers_of(ids: list[int]) -> QuerySet[Entry, Any]:
    return Entry.objects.filter(pk__in=ids).values("paper_id")


def entries(ids: list[int]) -> list[Entry]:
    """The entries that a search found, in its order."""
    found = Entry.objects.defer("title_terms", "body_terms").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def _newest(
    query: Query, allowed: QuerySet[Entry], *, pages: bool, in_title: bool, limit: int
) -> list[tuple[int, Any, str, str]]:
    sql, parameters = allowed.values("id").query.sql_with_params()
    engine = ENGINES[connection.vendor]
    with connection.cursor() as cursor:
        cursor.execute(*engine.newest(query, (sql, list(parameters)), pages=pages, in_title=in_title, limit=limit))
        return list(cursor.fetchall())
