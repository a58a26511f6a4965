"""The rows of the dashboard's list, in a fixed number of queries."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model, TextField
from django.db.models.functions import Cast
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from notes.passes.reading.models import Reading
from notes.passes.reading.queries import visible_readings, with_my_reading
from readings.papers.models import Paper
from readings.teams.access import ReaderRequest, Viewer

M = TypeVar("M", bound=Model)

_OF_THE_PAPER = (
    *("id", "library_id", "trashed_at", "problem", "title", "year", "arxiv_id", "doi", "venue", "cite_key"),
    *("withdrawn", "state", "file_id", "title_key", "due_at", "arxiv_version", "latest_version"),
)
_PEOPLE = ("authors", "names")
_OF_MY_READING = ("stage", "passes_done", "current_pass", "decision", "cite", "verdict", "sentence", "is_example")


@dataclass(frozen=True)
class Row:
    """Plain values. Making models and HTML of them costs more than reading them, and an equal row needs neither."""

    of_the_paper: tuple[Any, ...]
    people: tuple[str, ...]
    of_my_reading: tuple[Any, ...]
    tags: tuple[str, ...]
    # Teammates who shared a reading, with how many passes they have done.
    readers: tuple[tuple[str, int], ...]

    @property
    def paper(self) -> Paper:
        people = zip(_PEOPLE, map(json.loads, self.people), strict=True)
        return _partial(Paper, dict(zip(_OF_THE_PAPER, self.of_the_paper, strict=True)) | dict(people))

    @property
    def reading(self) -> Reading | None:
        values = dict(zip(_OF_MY_READING, self.of_my_reading, strict=True))
        return _partial(Reading, values) if values["stage"] else None

    @property
    def busy(self) -> bool:
        return self._value("state") not in Paper.SETTLED

    def html(self, request: ReaderRequest) -> SafeString:
        # A problem's notice has forms, and tells the time.
        return _render(self, request) if self._value("problem") else _remembered(self)

    def _value(self, name: str) -> Any:
        return self.of_the_paper[_OF_THE_PAPER.index(name)]


def rows_of(viewer: Viewer, paper_ids: Sequence[UUID]) -> list[Row]:
    """In the order of the IDs, less those that are not on this library's shelves."""
    tags, readers = _tags(paper_ids), _readers(viewer, paper_ids)
    people = (Cast(name, TextField()) for name in _PEOPLE)
    columns: tuple[Any, ...] = (*_OF_THE_PAPER, *people, *(f"mine__{name}" for name in _OF_MY_READING))
    middle, end = len(_OF_THE_PAPER), len(_OF_THE_PAPER) + len(_PEOPLE)
    rows = {}
    for values in with_my_reading(viewer, Paper.objects.filter(pk__in=paper_ids)).values_list(*columns):
        pk, library_id, trashed_at = values[:3]
        # Asked for the library's papers, SQLite would go through all of them.
        if library_id == viewer.library.pk and not trashed_at:
            rows[pk] = Row(values[:middle], values[middle:end], values[end:], tuple(tags[pk]), tuple(readers[pk]))
    return [rows[pk] for pk in paper_ids if pk in rows]


def _tags(paper_ids: Sequence[UUID]) -> dict[UUID, list[str]]:
    tags = defaultdict(list)
    for paper_id, name in Paper.tags.through.objects.filter(paper_id__in=paper_ids).values_list("paper", "tag__name"):
        tags[paper_id].append(name)
    for names in tags.values():
        names.sort()
    return tags


def _readers(viewer: Viewer, paper_ids: Sequence[UUID]) -> dict[UUID, list[tuple[str, int]]]:
    theirs = visible_readings(viewer).filter(paper_id__in=paper_ids).exclude(reader_id=viewer.user.pk)
    columns = ("paper_id", "reader__full_name", "reader__username", "passes_done")
    # Of a teammate's two readings, the one that got further counts.
    furthest = {row[:3]: row[3] for row in sorted(theirs.values_list(*columns))}
    readers = defaultdict(list)
    for (paper_id, full_name, username), passes_done in furthest.items():
        readers[paper_id].append((full_name or username, passes_done))
    return readers


def _partial(model: type[M], values: dict[str, Any]) -> M:
    """As `only()` would load it."""
    names = [field.attname for field in model._meta.concrete_fields if field.attname in values]
    return model.from_db(DEFAULT_DB_ALIAS, names, [values[name] for name in names])


def _render(row: Row, request: ReaderRequest | None = None) -> SafeString:
    paper = row.paper
    context = {"row": row, "paper": paper, "id": str(paper.pk), "reading": row.reading, "request": request}
    return mark_safe(render_to_string("notes/desk/_row.html", context))


_remembered = lru_cache(maxsize=2000)(_render)
