"""The dashboard's list: which papers, in what order, and a page of them in a fixed number of queries."""

from dataclasses import dataclass, field, fields
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.http import QueryDict

from notes.passes.reading.models import Reading, Stage
from notes.passes.reading.queries import my_readings, visible_readings
from readings.papers.models import Paper
from readings.papers.queries import shelved_papers
from readings.site.inputs import parse_count
from readings.teams.access import Viewer

PAGE_SIZE = 25
ANYONE_ELSE = "others"
SORTS = {"": "Recent first", "title": "By title", "year": "Newest paper first", "oldest": "Oldest paper first"}
SHELVES = {"": "Mine", **dict(Stage.choices), "imported": "Imported", "all": "Whole library"}
_ROW_FIELDS = "title authors names year arxiv_id doi venue cite_key withdrawn state problem library_id file_id".split()  # noqa: SIM905
_ROW_FIELDS += ["title_key", "due_at", "arxiv_version", "latest_version"]  # for a row that shows a problem


@dataclass(frozen=True)
class Selection:
    """What the dashboard's address asks for."""

    shelf: str = ""
    goal: str = ""
    category: str = ""
    verdict: str = ""
    tag: str = ""
    reader: str = ""
    sort: str = ""
    page: str = ""

    @classmethod
    def from_query(cls, query: QueryDict) -> "Selection":
        values = {each.name: query.get(each.name, "").replace("\0", "") for each in fields(cls)}
        return cls(**values | {"shelf": values["shelf"] if values["shelf"] in SHELVES else ""})

    @property
    def page_number(self) -> int:
        return max(1, parse_count(self.page))

    @property
    def of_my_reading(self) -> dict[str, str]:
        wanted = {"goal": self.goal, "category": self.category, "verdict": self.verdict}
        wanted["stage"] = self.shelf if self.shelf in Stage.values else ""
        return {name: value for name, value in wanted.items() if value}

    @property
    def filtered(self) -> bool:
        return any((self.goal, self.category, self.verdict, self.tag, self.reader))


@dataclass
class Row:
    paper: Paper
    reading: Reading | None = None
    tags: list[str] = field(default_factory=list)
    # Teammates who shared a reading, with how many passes they have done.
    readers: list[tuple[str, int]] = field(default_factory=list)


def stage_counts(viewer: Viewer) -> dict[str, int]:
    return dict(my_readings(viewer).values_list("stage").annotate(count=Count("*")).order_by())


def page_of_rows(viewer: Viewer, selection: Selection) -> tuple[list[Row], bool]:
    """The rows, and whether more follow."""
    start = (selection.page_number - 1) * PAGE_SIZE
    window = slice(start, start + PAGE_SIZE + 1)
    # Titles and years are in the papers' indexes, so a long list in their order starts from the papers.
    if selection.shelf in ("imported", "all") or ((selection.reader or selection.sort) and not selection.shelf):
        rows = [Row(paper) for paper in _papers(viewer, selection)[window]]
        mine = Reading.objects.filter(paper__in=[row.paper.pk for row in rows], reader=viewer.user, active=True)
        readings = {reading.paper_id: reading for reading in mine}
        for row in rows:
            row.reading = readings.get(row.paper.pk)
    else:
        rows = [Row(reading.paper, reading) for reading in _readings(viewer, selection)[window]]
    _add_tags_and_readers(viewer, {row.paper.pk: row for row in rows[:PAGE_SIZE]})
    return rows[:PAGE_SIZE], len(rows) > PAGE_SIZE


def _readings(viewer: Viewer, selection: Selection) -> QuerySet[Reading]:
    readings = my_readings(viewer).filter(_about_the_paper(viewer, selection, "paper_id"), **selection.of_my_reading)
    own = ["stage", "goal", "passes_done", "current_pass", "decision", "verdict", "sentence", "is_example"]
    columns = [*own, *(f"paper__{name}" for name in _ROW_FIELDS)]
    return readings.select_related("paper").only(*columns).order_by(*_order(selection, "paper__", "-touched_at"))


def _papers(viewer: Viewer, selection: Selection) -> QuerySet[Paper]:
    papers = shelved_papers(viewer).filter(_about_the_paper(viewer, selection, "pk"))
    mine = Reading.objects.filter(paper=OuterRef("pk"), reader=viewer.user, active=True)
    if selection.shelf == "imported":
        papers = papers.filter(~Exists(mine), imported=True)
    if selection.of_my_reading or not (selection.shelf or selection.reader):
        papers = papers.filter(Exists(mine.filter(**selection.of_my_reading)))
    return papers.only(*_ROW_FIELDS).order_by(*_order(selection, "", "-added_at"))


def _about_the_paper(viewer: Viewer, selection: Selection, key: str) -> Q:
    condition = Q()
    if selection.tag:
        tagged = Paper.tags.through.objects.filter(tag__library=viewer.library, tag__name=selection.tag)
        condition &= Q(**{f"{key}__in": tagged.values("paper_id")})
    if selection.reader:
        anyone_else = selection.reader == ANYONE_ELSE
        whose = ~Q(reader_id=viewer.user.pk) if anyone_else else Q(reader_id=parse_count(selection.reader))
        theirs = visible_readings(viewer).filter(whose, passes_done__gt=0)
        condition &= Q(**{f"{key}__in": theirs.values("paper_id")})
    return condition


def _order(selection: Selection, at: str, by_recency: str) -> list[Any]:
    orders: dict[str, list[Any]] = {
        "title": [f"{at}title_key"],
        "year": [F(f"{at}year").desc(nulls_last=True), by_recency],
        "oldest": [F(f"{at}year").asc(nulls_last=True), by_recency],
    }
    return orders.get(selection.sort, [by_recency])


def _add_tags_and_readers(viewer: Viewer, rows: dict[UUID, Row]) -> None:
    tagged = Paper.tags.through.objects.filter(paper_id__in=rows).values_list("paper_id", "tag__name")
    for paper_id, name in sorted(tagged):
        rows[paper_id].tags.append(name)
    theirs = visible_readings(viewer).filter(paper_id__in=rows).exclude(reader_id=viewer.user.pk)
    columns = ("paper_id", "reader__full_name", "reader__username", "passes_done")
    # Of a teammate's two readings, the one that got further counts.
    furthest = {row[:3]: row[3] for row in sorted(theirs.values_list(*columns))}
    for (paper_id, full_name, username), passes_done in furthest.items():
        rows[paper_id].readers.append((full_name or username, passes_done))
