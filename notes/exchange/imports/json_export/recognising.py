"""Which of an exported file's papers, readings and notes the library has already."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid5

from django.db.models import Q

from notes.exchange.exports import schema
from notes.exchange.imports.json_export.identities import read_id
from notes.exchange.imports.json_export.shapes import build
from notes.passes.reading.models import Stage
from readings.papers.catalogue import Catalogue
from readings.papers.models import Paper
from readings.papers.saving import record_of, set_detail
from readings.teams.access import Viewer
from readings.teams.models import Scope

Record = Mapping[str, Any]


def paper_in(record: Record) -> Paper:
    """Its details, on a paper that is not saved."""
    paper = build(Paper, schema.PAPER.fields, record)
    if record.get("identified", True):
        set_detail(paper, "title", paper.title)
    return paper


def tags_in(record: Record) -> list[str]:
    return list(build(Paper, ["categories"], {"categories": record.get("tags", [])}).categories)


class Finder:
    """Two papers that the file keeps apart stay apart: a paper here stands for at most one of them."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        # From the IDs here to the file's, and back.
        self._claimed: dict[UUID, UUID] = {}
        self._here: dict[UUID, UUID] = {}

    def paper_ids(self, record: Record) -> tuple[UUID, UUID]:
        """Its own ID, and the one that it gets where this server has given that to another."""
        return (given := read_id(record.get("id"))), uuid5(self.viewer.library.pk, str(given))

    def scope_ids(self, record: Record) -> tuple[UUID, UUID]:
        return (given := read_id(record.get("id"))), uuid5(self.viewer.library.pk, f"{self.viewer.user.pk} {given}")

    def claim(self, record: Record, paper: Paper) -> None:
        given, here = read_id(record.get("id")), paper.merged_into_id or paper.pk
        self._claimed.setdefault(here, given)
        self._here[given] = here

    def paper_by_id(self, record: Record) -> Paper | None:
        """It may have been merged into another since."""
        if paper := Paper.objects.filter(library=self.viewer.library, pk__in=self.paper_ids(record)).first():
            self.claim(record, paper)
        return paper

    def paper(self, record: Record) -> Paper | None:
        """Ask `paper_by_id` about all of the file's papers first."""
        if paper := self.paper_by_id(record):
            return paper
        given, details, ruled_out = read_id(record["id"]), record_of(paper_in(record)), None
        for _ in range(2):
            found = Catalogue(self.viewer.library.pk, [details], without=ruled_out).find(details)
            if found is None:
                break
            # A library has one paper for each arXiv ID.
            if self._claimed.get(found.pk, given) == given or (found.arxiv_id or None) == details.arxiv_id:
                self.claim(record, found)
                return found
            ruled_out = found
        return None

    def is_parted(self, record: Record) -> bool:
        """Whether the file has this paper merged with one that stands on its own here, as after an undo."""
        if not (merged := record.get(schema.MERGED)):
            return False
        papers = Paper.objects.filter(library=self.viewer.library, merged_into=None)
        return papers.filter(pk__in=[pk for each in (record, *merged) for pk in self.paper_ids(each)]).count() > 1

    def scope(self, record: Record) -> UUID | None:
        """A reading that only puts a paper on the list is here if the reader has any reading of that paper."""
        here = Scope.objects.filter(library=self.viewer.library).values_list("pk", flat=True)
        mine = Q(author=self.viewer.user) | Q(team_editable=True)
        if same := here.filter(mine, pk__in=self.scope_ids(record)).first():
            return same
        if _is_blank(record) and (paper_id := self._here.get(read_id(record.get("paper")))):
            return here.filter(mine, paper_id=paper_id, reading__active=True).first()
        return None


def _is_blank(record: Record) -> bool:
    parts = ("verdict", "cite", "key_exhibit", "trashed_at", *(rows.name for rows in schema.OF_A_SCOPE))
    waits = record["type"] == "reading" and record.get("stage") == Stage.TO_READ and bool(record.get("active"))
    return waits and not any(map(record.get, parts))
