from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote
from uuid import UUID

from django.db.models import Q
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from notes.library.search.filters import FILTERS, narrow
from notes.passes.reading.models import Reading
from notes.writing.markup import lines
from notes.writing.texts import excerpts
from readings.index import queries as index
from readings.index.models import Entry, Kind
from readings.index.query import Query, parse
from readings.index.snippets import WIDTH, Piece, snippet
from readings.papers.models import Paper
from readings.papers.queries import shelved_papers
from readings.teams.access import Viewer
from readings.teams.models import Scope

PAGES_PER_PAPER = 3
TITLE_WIDTH = 240
EVERY_MATCH = 1_000_000
_NOTHING = Query()


@dataclass(frozen=True)
class Hit:
    """`title`, `about` and `snippet` are safe HTML, with the matches marked."""

    url: str
    label: str
    title: SafeString
    about: str = ""
    snippet: str = ""
    passes_done: int | None = None


@dataclass(frozen=True)
class PaperPages:
    title: str
    pages: list[Hit]
    more: int


@dataclass
class Results:
    """One window of the matches. `total` counts hits, or for PDFs the papers that hold them."""

    hits: Sequence[Hit | PaperPages] = ()
    total: int = 0
    capped: bool = False
    remarks: list[str] = field(default_factory=list)


def read_query(typed: str) -> Query:
    return parse(typed, FILTERS)


def papers_and_notes(viewer: Viewer, query: Query, window: slice) -> Results:
    if not query:
        return Results()
    narrowing = narrow(viewer, query)
    if narrowing.papers is not None and not query.wanted:
        paper_ids = list(narrowing.papers.order_by("-added_at").values_list("pk", flat=True)[window])
        found = Entry.objects.in_bulk([f"paper:{pk}" for pk in paper_ids], field_name="key")
        entries = [found[key] for pk in paper_ids if (key := f"paper:{pk}") in found]
        return Results(_hits(viewer, entries, query), narrowing.papers.count(), remarks=narrowing.remarks)
    matches = index.search(viewer, query, where=narrowing.of_entries & _outside_the_trash(viewer))
    hits = _hits(viewer, index.entries(matches.ids[window]), query)
    return Results(hits, len(matches.ids), matches.capped, narrowing.remarks)


def inside_pdfs(viewer: Viewer, query: Query, window: slice) -> Results:
    """Papers in the order of their best page, each with its best few."""
    if not query.wanted:
        return Results()
    matches = index.search(
        viewer, query, where=narrow(viewer, query).of_entries & _outside_the_trash(viewer), pages=True
    )
    by_paper: dict[Any, list[int]] = defaultdict(list)
    for pk in matches.ids:
        by_paper[matches.papers[pk]].append(pk)
    shown = list(by_paper.values())[window]
    entries = {entry.pk: entry for entry in index.entries([pk for ids in shown for pk in ids[:PAGES_PER_PAPER]])}
    papers = _papers(list(entries.values()))
    groups = []
    for ids in shown:
        best = [entries[pk] for pk in sorted(ids[:PAGES_PER_PAPER]) if pk in entries]
        if best and (paper := papers.get(best[0].paper_id)):
            groups.append(PaperPages(paper.name, [_page_hit(entry, query) for entry in best], len(ids) - len(best)))
    return Results(groups, len(by_paper), matches.capped)


def matching_papers(viewer: Viewer, typed: str) -> list[Paper]:
    """Every paper that matches by its details, then by what is written on it, then by its PDF; the best first."""
    query = read_query(typed)
    narrowing = narrow(viewer, query)
    if not query.wanted:
        return [] if narrowing.papers is None else list(narrowing.papers.order_by("-added_at"))
    found: dict[UUID | None, None] = {}
    for kinds, pages in ((Q(kind=Kind.PAPER), False), (~Q(kind=Kind.PAPER), False), (Q(), True)):
        matches = index.search(viewer, query, where=narrowing.of_entries & kinds, pages=pages, limit=EVERY_MATCH)
        found |= dict.fromkeys(matches.paper_of(pk) for pk in matches.ids)
    papers = shelved_papers(viewer).in_bulk([pk for pk in found if pk])
    return [papers[pk] for pk in found if pk in papers]


def _outside_the_trash(viewer: Viewer) -> Q:
    trashed = Paper.objects.filter(library_id=viewer.library.pk, trashed_at__isnull=False)
    return ~Q(paper_id__in=trashed.values("pk"))


def _papers(entries: list[Entry]) -> dict[UUID | None, Paper]:
    papers = Paper.objects.filter(pk__in={entry.paper_id for entry in entries if entry.paper_id and not entry.scope_id})
    return {paper.pk: paper for paper in papers.only("title", "authors", "names", "year", "arxiv_id", "doi")}


def _hits(viewer: Viewer, entries: list[Entry], query: Query) -> list[Hit]:
    papers = _papers(entries)
    mine = Reading.objects.filter(paper_id__in=papers, reader_id=viewer.user.pk, active=True)
    passes = dict(mine.values_list("paper_id", "passes_done"))
    written_in = Scope.objects.filter(pk__in={entry.scope_id for entry in entries if entry.scope_id})
    columns = ("pk", "title", "author_id", "author__full_name", "author__username")
    scopes = {pk: rest for pk, *rest in written_in.values_list(*columns)}
    hits = []
    for entry in entries:
        words = _excerpt(entry.body, query)
        if entry.scope_id in scopes:
            title, author_id, full_name, username = scopes[entry.scope_id]
            label = entry.label or entry.get_kind_display()
            by = "" if author_id == viewer.user.pk else escape(f"by {full_name or username}")
            hits.append(Hit(entry.url, label, _title(title, query if entry.title else _NOTHING), by, words))
        elif paper := papers.get(entry.paper_id):
            about = _about(paper, query)
            hits.append(Hit(entry.url, "Paper", _title(paper.name, query), about, words, passes.get(paper.pk, 0)))
    return hits


def _about(paper: Paper, query: Query) -> SafeString:
    """The authors and the year; of many authors, those that were searched for."""
    everyone = snippet(", ".join(paper.authors), query, width=80)
    names = _marked(everyone) if any(piece.marked for piece in everyone) else escape(paper.byline)
    return mark_safe(" · ".join(filter(None, [names, str(paper.year or "")])))


def _page_hit(entry: Entry, query: Query) -> Hit:
    pieces = snippet(entry.body, query)
    found = next((piece.text for piece in pieces if piece.marked), "")
    return Hit(
        f"{entry.url}&find={quote(found)}" if found else entry.url, entry.label, SafeString(), "", _marked(pieces)
    )


def _title(title: str, query: Query) -> SafeString:
    return _excerpt(title, query, TITLE_WIDTH)


def _excerpt(line: str, query: Query, width: int = WIDTH) -> SafeString:
    whole = lines.ATOM if "$" in line or "[[" in line else None
    return _marked(snippet(line, query, width, whole), excerpts.as_html)


def _marked(pieces: list[Piece], html_of: Callable[[str], str] = escape) -> SafeString:
    return mark_safe("".join(f"<mark>{html_of(text)}</mark>" if marked else html_of(text) for text, marked in pieces))
