"""The graph as one viewer sees it, as plain data."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from notes.library.references.models import Relation, Tick
from notes.library.references.queries import visible_relations
from notes.library.references.rows import Row, columns, rows_of, with_progress
from notes.writing.texts.models import Link
from notes.writing.texts.queries import visible_links
from readings.citations.models import Reference, Work
from readings.papers.models import Paper
from readings.teams.access import Viewer
from readings.teams.models import Scope

MOST_ON_THE_MAP = 300
MOST_NOTES_ON_THE_MAP = 40
MOST_NEIGHBOURS = 40
# Ghosts come on top of those limits: as many as there are papers, but within these bounds.
FEWEST_GHOSTS, MOST_GHOSTS = 8, 40
SHARED = 2


@dataclass(frozen=True)
class Node:
    """A paper or note under its UUID, or a ghost: a work that several papers cite and the library lacks."""

    id: str
    kind: Literal["paper", "note", "ghost"]
    title: str
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    cited: int = 0
    passes: int = 0
    work_id: int | None = None


class Edge(NamedTuple):
    """`label` is a verb: cites, links to, or a relation's."""

    source: str
    target: str
    kind: Literal["cites", "links", "relation"]
    label: str


@dataclass(frozen=True)
class Graph:
    """`shown` of `total` papers (on a map) or neighbours fitted under the cap."""

    nodes: list[Node]
    edges: list[Edge]
    shown: int
    total: int


def library_map(viewer: Viewer, tag: str = "") -> Graph:
    """The most cited papers of the current library or of one tag, with the notes that link to them."""
    works = Work.objects.filter(library_id=viewer.library.pk, shelved=True)
    if tag:
        tagged = Paper.tags.through.objects.filter(tag__library=viewer.library, tag__name=tag)
        works = works.filter(paper_id__in=tagged.values("paper_id"))
    papers = rows_of(works.order_by("-cited", "-pk").values(*columns())[:MOST_ON_THE_MAP])
    citations = _citations(papers)
    counts = Counter(work_id for _, work_id in citations)
    shared = [work_id for work_id, count in counts.most_common(2 * MOST_ON_THE_MAP) if count >= SHARED]
    ghosts = sorted(_ghosts(viewer, shared), key=lambda ghost: -counts[ghost.id])[: _room_for_ghosts(papers)]
    linking = Link.objects.filter(paper_id__in=[paper.paper_id for paper in papers]).values("text__scope_id")
    notes = viewer.scopes().filter(library_id=viewer.library.pk, kind=Scope.Kind.NOTE).order_by("-created_at")
    if tag or len(papers) == MOST_ON_THE_MAP:
        notes = notes.filter(pk__in=linking)
    titles = dict(notes.values_list("pk", "title")[:MOST_NOTES_ON_THE_MAP])
    return Graph(*_assemble(viewer, papers, ghosts, titles, citations), len(papers), works.count())


def neighbourhood(viewer: Viewer, centre: Paper | Scope, limit: int = MOST_NEIGHBOURS) -> Graph:
    """A paper or note that the viewer may see, and what is one step away. What readers stated goes before citations."""
    stated, notes = _stated_neighbours(viewer, centre)
    cited: list[int] = []
    # Each neighbouring paper's work, with how often it is cited.
    weights = dict(Work.objects.filter(paper_id__in=stated, shelved=True).values_list("pk", "cited"))
    ranked = sorted(weights, key=lambda pk: (-weights[pk], pk))
    papers = []
    if isinstance(centre, Paper):
        papers = rows_of(Work.objects.filter(paper=centre).values(*columns()))
        for row in papers:
            row.paper_id = centre.pk  # also in the trash
        listed = Work.objects.filter(references__paper=centre).values_list("pk", "cited", "shelved")
        citing = Work.objects.filter(paper__references__work__in=[row.id for row in papers], shelved=True)
        outgoing = sorted(listed, key=lambda work: (-work[1], work[0]))
        cited = [pk for pk, _, shelved in outgoing if not shelved]
        ranked += _in_turn([pk for pk, _, shelved in outgoing if shelved], _by_citations(citing))
    ranked = list(dict.fromkeys(pk for pk in ranked if not papers or pk != papers[0].id))
    titles = dict(sorted(notes.items(), key=lambda note: note[1])[: max(limit // 2, limit - len(ranked))])
    chosen = ranked[: limit - len(titles)]
    papers += rows_of(Work.objects.filter(pk__in=chosen).order_by("-cited", "pk").values(*columns()))
    shown, total = len(chosen) + len(titles), len(ranked) + len(notes)
    if isinstance(centre, Scope):
        titles = {centre.pk: centre.title} | titles
    ghosts = [ghost for ghost in _ghosts(viewer, cited) if ghost.cited >= SHARED][: min(limit // 3, MOST_GHOSTS)]
    citations = _citations(papers, among=[row.id for row in (*papers, *ghosts)])
    return Graph(*_assemble(viewer, papers, ghosts, titles, citations), shown, total)


def _by_citations(works: QuerySet[Work]) -> list[int]:
    return list(works.order_by("-cited", "-pk").values_list("pk", flat=True))


def _in_turn(one: list[int], other: list[int]) -> list[int]:
    shorter = min(len(one), len(other))
    return [pk for pair in zip(one, other, strict=False) for pk in pair] + one[shorter:] + other[shorter:]


def _stated_neighbours(viewer: Viewer, centre: Paper | Scope) -> tuple[set[UUID], dict[UUID, str]]:
    """The papers, and the notes with their titles, that a link or a relation joins to the centre."""
    is_paper = isinstance(centre, Paper)
    outgoing = visible_links(viewer).filter(**{"text__scope__paper_id" if is_paper else "text__scope_id": centre.pk})
    incoming = centre.backlinks.filter(viewer.sees("text__scope"))
    ends = [
        *outgoing.values_list("paper_id", "note_id", "note__title"),
        *incoming.values_list("text__scope__paper_id", "text__scope_id", "text__scope__title"),
    ]
    papers = {paper_id for paper_id, _, _ in ends if paper_id}
    notes = {note_id: title for paper_id, note_id, title in ends if not paper_id and note_id != centre.pk}
    if isinstance(centre, Paper):
        relations = visible_relations(viewer).filter(Q(reading__in=centre.readings.values("pk")) | Q(target=centre))
        papers.update(*relations.values_list("reading__paper_id", "target_id"))
    return papers, notes


def _ghosts(viewer: Viewer, work_ids: Collection[int]) -> list[Row]:
    ticked = Tick.objects.filter(Q(known=True) | Q(dismissed=True), reader_id=viewer.user.pk).values("work_id")
    unread = Work.objects.filter(pk__in=work_ids).exclude(pk__in=ticked).order_by("-cited", "pk")
    return rows_of(record for record in unread.values(*columns()) if not record["paper_id"])


def _room_for_ghosts(papers: list[Row]) -> int:
    return min(MOST_GHOSTS, max(FEWEST_GHOSTS, len(papers)))


def _citations(papers: list[Row], among: list[int] | None = None) -> list[tuple[int, int]]:
    """Pairs of the citing and the cited work."""
    references = Reference.objects.filter(paper__work__in=[row.id for row in papers])
    references = references.exclude(work=None) if among is None else references.filter(work_id__in=among)
    return sorted(set(references.values_list("paper__work", "work_id")))


def _assemble(
    viewer: Viewer, papers: list[Row], ghosts: list[Row], notes: dict[UUID, str], citations: Iterable[tuple[int, int]]
) -> tuple[list[Node], list[Edge]]:
    nodes = [
        Node(str(row.paper_id), "paper", row.name, row.authors, row.year, row.cited, row.passes_done, row.id)
        for row in with_progress(viewer, papers)
    ]
    nodes += [Node(str(pk), "note", title) for pk, title in notes.items()]
    nodes += [Node(f"work-{row.id}", "ghost", row.name, row.authors, row.year, row.cited, 0, row.id) for row in ghosts]
    of_work = {node.work_id: node.id for node in nodes if node.work_id}
    edges = [Edge(of_work[citing], of_work[cited], "cites", "cites") for citing, cited in citations if cited in of_work]

    paper_ids = [row.paper_id for row in papers]
    sources = Scope.objects.filter(Q(paper_id__in=paper_ids) | Q(pk__in=notes)).values("pk")
    links = visible_links(viewer).filter(text__scope__in=sources)
    for read, scope, paper, note in links.values_list("text__scope__paper_id", "text__scope_id", "paper_id", "note_id"):
        edges.append(Edge(str(read or scope), str(paper or note), "links", "links to"))
    relations = visible_relations(viewer).filter(target_id__in=paper_ids).order_by("stated_at")
    for source, target, kind in relations.values_list("reading__paper_id", "target_id", "kind"):
        edges.append(Edge(str(source), str(target), "relation", Relation.Kind(kind).label))

    present = {node.id for node in nodes}
    within = (edge for edge in edges if edge.source != edge.target and present >= {edge.source, edge.target})
    return nodes, list(dict.fromkeys(within))
