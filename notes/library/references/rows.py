"""Works as one reader sees them in a list: what they are, and how far the reader has got with each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from notes.library.references.models import Tick
from notes.passes.reading.models import Reading
from notes.writing.texts import excerpts
from readings.citations.models import work_name
from readings.site.templatetags.pages import dots
from readings.sources.people import byline
from readings.teams.access import Viewer

_COLUMNS = ("id", "title", "authors", "year", "arxiv_id", "doi", "paper_id", "shelved", "cited", "is_survey")


@dataclass
class Row:
    id: int
    name: str
    authors: list[str]
    year: int | None
    cited: int
    is_survey: bool
    # None unless it is a paper of the library, outside the trash.
    paper_id: UUID | None
    # What the list's query asked for besides the work.
    more: Mapping[str, Any] = field(default_factory=dict)
    stage: str = ""
    passes_done: int = 0
    standing: str = "In the library"
    known: bool = False

    @property
    def url(self) -> str:
        return reverse("desk:paper", args=[self.paper_id]) if self.paper_id else ""

    @property
    def title(self) -> SafeString:
        if self.paper_id:
            return format_html('<a class="work-title" href="{}">{}</a>', self.url, excerpts.as_html(self.name))
        return format_html('<span class="work-title">{}</span>', excerpts.as_html(self.name))

    @property
    def about(self) -> SafeString:
        facts = " · ".join(filter(None, [byline(self.authors), str(self.year or "")]))
        return format_html('{} <span class="chip accent">Survey</span>' if self.is_survey else "{}", facts)

    @property
    def progress(self) -> SafeString:
        """My stage on it, as a way to the paper."""
        return format_html(
            '<a class="work-stage" id="work-{}" href="{}">{} {}</a>',
            self.id,
            self.url,
            dots(self.passes_done),
            self.standing,
        )


def columns(at: str = "") -> list[str]:
    """What `rows_of` needs of a work that is reached through `at`."""
    return [at + name for name in _COLUMNS]


def rows_of(records: Iterable[Mapping[str, Any]], at: str = "") -> list[Row]:
    rows = []
    for record in records:
        pk, title, authors, year, arxiv_id, doi, paper_id, shelved, cited, survey = map(record.__getitem__, columns(at))
        name = work_name(title, arxiv_id, doi)
        rows.append(Row(pk, name, authors, year, cited, survey, paper_id if shelved else None, record))
    return rows


def with_progress(viewer: Viewer, rows: list[Row]) -> list[Row]:
    mine = Reading.objects.filter(
        paper_id__in=[row.paper_id for row in rows if row.paper_id], reader_id=viewer.user.pk, active=True
    )
    records = mine.values_list("paper_id", "stage", "passes_done", "current_pass", "decision")
    progress = {record[0]: record[1:] for record in records}
    for row in rows:
        if row.paper_id and (found := progress.get(row.paper_id)):
            row.stage, row.passes_done, row.standing = found[0], found[1], _standing(*found)
        row.known = row.passes_done > 0
    return rows


def with_ticks(viewer: Viewer, rows: Sequence[Row]) -> None:
    """After `with_progress`: a tick that the reader set or cleared goes before what the library suggests."""
    ticks = Tick.objects.filter(work_id__in=[row.id for row in rows], reader_id=viewer.user.pk).exclude(known=None)
    said = dict(ticks.values_list("work_id", "known"))
    for row in rows:
        row.known = bool(said.get(row.id, row.known))


@lru_cache
def _standing(stage: str, passes_done: int, current_pass: int, decision: str) -> str:
    """A long list has few different ones, and a model for each row would slow it."""
    return Reading(stage=stage, passes_done=passes_done, current_pass=current_pass, decision=decision).standing
