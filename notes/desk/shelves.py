"""The dashboard's list: which papers an address asks for, in what order, and how many each shelf has."""

from collections import Counter
from dataclasses import asdict, dataclass, fields, replace
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.http import QueryDict

from notes.passes.method.passes import CITE_MARKS, DECISIONS
from notes.passes.reading.models import Reading, Stage
from notes.passes.reading.queries import my_readings, visible_readings, with_my_reading
from readings.papers.models import Paper
from readings.papers.queries import shelved_papers
from readings.site.inputs import parse_count
from readings.teams.access import Viewer

ANYONE_ELSE = "others"
MINE, READING, EVERYTHING, IMPORTED = "mine", "reading", "all", "imported"
SORTS = {"": "Recent first", "title": "By title", "year": "Newest paper first", "oldest": "Oldest paper first"}
SHELVES = {MINE: "Mine", "to_read": "To read", READING: "Reading", "done": "Done", EVERYTHING: "All papers"}
# An address can also name one part of a shelf.
PARTS = {
    READING: {stage.value: stage.label for stage in Stage if stage not in (Stage.TO_READ, Stage.DONE)},
    EVERYTHING: {IMPORTED: "Imported, not yet opened"},
}
DECIDED = CITE_MARKS | {key: one.outcome or one.label for key, one in DECISIONS.items() if one.stage == Stage.DONE}
_SHELF_OF = {shelf: shelf for shelf in SHELVES} | {part: shelf for shelf, parts in PARTS.items() for part in parts}


@dataclass(frozen=True)
class Selection:
    """What the dashboard's address asks for."""

    shelf: str = MINE
    goal: str = ""
    category: str = ""
    decision: str = ""
    verdict: str = ""
    tag: str = ""
    reader: str = ""
    sort: str = ""

    @classmethod
    def from_query(cls, viewer: Viewer, query: QueryDict) -> "Selection":
        """With no shelf named, it is the viewer's own, unless that is empty or they ask for a teammate's papers."""
        asked = cls(**{each.name: query.get(each.name, "").replace("\0", "") for each in fields(cls)})
        if asked.shelf in _SHELF_OF:
            return asked
        return replace(asked, shelf=MINE if not asked.reader and my_readings(viewer).exists() else EVERYTHING)

    @property
    def whole_shelf(self) -> str:
        return _SHELF_OF[self.shelf]

    @property
    def parameters(self) -> dict[str, str]:
        """For an address or a form that leads to this selection again."""
        return {name: value for name, value in asdict(self).items() if value}

    @property
    def of_my_reading(self) -> dict[str, str]:
        wanted = {"goal": self.goal, "category": self.category, "verdict": self.verdict}
        wanted["cite" if self.decision in CITE_MARKS else "decision"] = self.decision
        return {name: value for name, value in wanted.items() if value}

    @property
    def filtered(self) -> bool:
        return bool(self.of_my_reading or self.tag or self.reader or self.shelf not in SHELVES)


def listed_ids(viewer: Viewer, selection: Selection) -> QuerySet[Any, UUID]:
    """The IDs of all the papers that the dashboard lists for this selection, in its order."""
    # Titles and years are in the papers' indexes, so a long list in their order starts from the papers.
    if selection.whole_shelf == EVERYTHING or (selection.shelf == MINE and selection.sort):
        return _papers(viewer, selection).order_by(*_order(selection, "", "-added_at")).values_list("pk", flat=True)
    readings = _readings(viewer, selection)
    if selection.shelf != MINE:
        readings = readings.filter(stage__in=PARTS.get(selection.shelf, [selection.shelf]))
    return readings.order_by(*_order(selection, "paper__", "-touched_at")).values_list("paper_id", flat=True)


def shelf_counts(viewer: Viewer, selection: Selection) -> Counter[str]:
    """How many papers pass the selection's filters: on each shelf, and in the part of one that it asks for."""
    by_stage: QuerySet[Any, Any]
    if narrowed := _about_the_paper(viewer, selection, "pk", to_count=True):
        # A tag or a teammate names few papers, all in this library, and the count starts from those.
        wanted = {f"mine__{name}": value for name, value in selection.of_my_reading.items()}
        papers = with_my_reading(viewer, Paper.objects.all()).filter(narrowed, trashed_at=None, **wanted)
        by_stage = papers.values_list(F("mine__stage"))
    else:
        by_stage = _readings(viewer, selection).values_list("stage")
    counts: Counter[str] = Counter()
    for stage, count in by_stage.annotate(count=Count("*")).order_by():
        counts.update(dict.fromkeys((EVERYTHING, MINE, _SHELF_OF[stage]) if stage else (EVERYTHING,), count))
    if not (narrowed or selection.of_my_reading):
        counts[EVERYTHING] = shelved_papers(viewer).count()
    if selection.shelf not in SHELVES:
        counts[selection.shelf] = listed_ids(viewer, selection).count()
    return counts


def _readings(viewer: Viewer, selection: Selection) -> QuerySet[Reading]:
    return my_readings(viewer).filter(_about_the_paper(viewer, selection, "paper_id"), **selection.of_my_reading)


def _papers(viewer: Viewer, selection: Selection) -> QuerySet[Paper]:
    papers = shelved_papers(viewer).filter(_about_the_paper(viewer, selection, "pk"))
    if selection.shelf == IMPORTED:
        papers = papers.filter(~_have_a_reading(viewer), imported=True)
    if selection.of_my_reading or selection.shelf == MINE:
        papers = papers.filter(_have_a_reading(viewer, **selection.of_my_reading))
    return papers


def _have_a_reading(viewer: Viewer, **wanted: str) -> Exists:
    return Exists(Reading.objects.filter(paper=OuterRef("pk"), reader_id=viewer.user.pk, active=True, **wanted))


def _about_the_paper(viewer: Viewer, selection: Selection, key: str, *, to_count: bool = False) -> Q:
    condition = Q()
    if selection.tag:
        tagged = Paper.tags.through.objects.filter(tag__library=viewer.library, tag__name=selection.tag)
        condition &= Q(**{f"{key}__in": tagged.values("paper_id")})
    if selection.reader:
        anyone_else = selection.reader == ANYONE_ELSE
        whose = ~Q(reader_id=viewer.user.pk) if anyone_else else Q(reader_id=parse_count(selection.reader))
        theirs = visible_readings(viewer).filter(whose, library_id=viewer.library.pk, passes_done__gt=0)
        # A list stops asking once its page is full.
        one_by_one = Exists(theirs.filter(paper_id=OuterRef(key)))
        condition &= Q(**{f"{key}__in": theirs.values("paper_id")}) if to_count else Q(one_by_one)
    return condition


def _order(selection: Selection, at: str, by_recency: str) -> list[Any]:
    orders: dict[str, list[Any]] = {
        "title": [f"{at}title_key"],
        "year": [F(f"{at}year").desc(nulls_last=True), by_recency],
        "oldest": [F(f"{at}year").asc(nulls_last=True), by_recency],
    }
    return orders.get(selection.sort, [by_recency])
