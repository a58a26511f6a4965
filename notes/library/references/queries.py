from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.template.defaultfilters import pluralize

from notes.library.references.models import WISHES, Pick, Relation, Score, Trail
from notes.library.references.rows import Row, columns, rows_of, with_progress, with_ticks
from notes.passes.reading.models import Reading
from notes.passes.reading.queries import not_in_the_trash
from notes.writing.markup import lines
from readings.citations.models import Reference, Work
from readings.citations.queries import references_of
from readings.index import queries as index
from readings.index.models import Kind
from readings.index.query import parse
from readings.papers.models import Paper
from readings.teams.access import Viewer

MOST_SUGGESTED = 8
LONGEST_TRAIL = 6


@dataclass(frozen=True)
class Suggestion:
    work: Row
    reason: str


def work_row(viewer: Viewer, work_id: int) -> Row:
    return with_progress(viewer, rows_of(Work.objects.filter(pk=work_id).values(*columns())))[0]


def reference_rows(viewer: Viewer, paper_id: UUID, *, shelved_only: bool = False) -> list[Row]:
    listed = references_of(paper_id)
    if shelved_only:
        listed = listed.filter(work__shelved=True).exclude(work__paper_id=paper_id)
    records = listed.values("pk", "key", "position", "mentions", *columns("work__"))
    return with_progress(viewer, rows_of(records, "work__"))


def citing_rows(viewer: Viewer, paper_id: UUID, window: slice) -> list[Row]:
    """The library's papers that cite this one, the newest first, with the sentences in which they do."""
    citing = Reference.objects.filter(work__paper_id=paper_id, paper__work__shelved=True).exclude(paper_id=paper_id)
    ids = list(citing.order_by(F("paper__work__year").desc(nulls_last=True), "pk").values_list("pk", flat=True)[window])
    records = Reference.objects.filter(pk__in=ids).values("pk", "mentions", *columns("paper__work__"))
    return with_progress(viewer, rows_of(sorted(records, key=lambda record: ids.index(record["pk"])), "paper__work__"))


def picks_of(viewer: Viewer, reading: Reading) -> dict[str, list[Row]]:
    """A reading's picks by prompt, with the viewer's own progress on each."""
    rows = rows_of(reading.picks.order_by("picked_at").values("prompt", *columns("work__")), "work__")
    with_ticks(viewer, with_progress(viewer, rows))
    by_prompt: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_prompt[row.more["prompt"]].append(row)
    return by_prompt


def read_next(viewer: Viewer, window: slice) -> list[Suggestion]:
    scores = Score.objects.filter(
        reader_id=viewer.user.pk, library_id=viewer.library.pk, lends=None, ticked_off=False, points__gt=0
    )
    # A paper in the trash was put there on purpose.
    scores = scores.filter(Q(work__paper=None) | Q(work__shelved=True)).order_by("-points", "work_id")
    rows = rows_of(scores.values("citing", "citing_read", *columns("work__"))[window], "work__")
    wishes = Pick.objects.filter(
        not_in_the_trash("reading"),
        work_id__in=[row.id for row in rows],
        prompt__in=WISHES,
        reading__reader_id=viewer.user.pk,
    )
    marked_in = dict(wishes.order_by("picked_at").values_list("work_id", "reading__scope__title"))
    return [
        Suggestion(row, _reason(row.more["citing"], row.more["citing_read"], marked_in.get(row.id))) for row in rows
    ]


def _reason(citing: int, read: int, marked_in: str | None) -> str:
    counts = [f"{read} paper{pluralize(read)} that you read"] if read else []
    if unread := citing - read:
        counts.append(f"{unread} on your list" if read else f"{unread} paper{pluralize(unread)} on your list")
    parts = [f"cited by {' and '.join(counts)}"] if counts else []
    if marked_in:
        parts.append(f"you marked it in “{lines.in_words(lines.cut(marked_in, 50))}”")
    return "; ".join(parts)


def trails_of(reading: Reading) -> list[Trail]:
    return list(reading.trails.select_related("source").order_by("followed_at"))


def way_to(reading: Reading, source: Paper) -> list[Paper]:
    """The papers that led this reader to `source`, the earliest first."""
    way: list[Paper] = []
    trails = Trail.objects.filter(reading__reader_id=reading.reader_id, reading__scope__trashed_at=None).select_related(
        "source"
    )
    while len(way) < LONGEST_TRAIL:
        step = trails.filter(reading__paper=way[0] if way else source).order_by("followed_at").first()
        if step is None or step.source in (*way, source, reading.paper):
            break
        way.insert(0, step.source)
    return way


def visible_relations(viewer: Viewer) -> QuerySet[Relation]:
    return Relation.objects.filter(
        viewer.sees("reading__scope"), target__trashed_at=None, reading__paper__trashed_at=None
    )


def relations_of(viewer: Viewer, paper: Paper) -> list[dict[str, Any]]:
    """What readers hold of this paper and others, in either direction."""
    own = Reading.objects.filter(paper=paper).values("pk")
    relations = visible_relations(viewer).filter(Q(reading__in=own) | Q(target=paper)).order_by("stated_at")
    return [
        {**relation, "verb": Relation.Kind(relation["kind"]).label}
        for relation in relations.values(
            "pk",
            "kind",
            "target_id",
            source_id=F("reading__paper_id"),
            source_title=F("reading__scope__title"),
            target_title=F("target__title"),
            by_id=F("reading__reader_id"),
            by_name=F("reading__reader__full_name"),
            by_username=F("reading__reader__username"),
        )
    ]


def papers_named(viewer: Viewer, typed: str) -> list[Row]:
    """The best few papers for words from a title or its authors."""
    matches = index.search(viewer, parse(typed), where=Q(kind=Kind.PAPER), limit=100)
    paper_ids = [matches.paper_of(pk) for pk in matches.ids[:MOST_SUGGESTED]]
    rows = rows_of(Work.objects.filter(paper_id__in=paper_ids, shelved=True).values(*columns()))
    return sorted(rows, key=lambda row: paper_ids.index(row.paper_id))
