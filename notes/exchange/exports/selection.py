"""What an export covers: some papers of a library, or all of it with the reader's notes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar
from uuid import UUID

from django.db.models import Model, Q, QuerySet

from readings.papers.models import Paper
from readings.papers.queries import kept_ids
from readings.teams.access import Viewer
from readings.teams.models import Scope

BATCH = 100

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Selection:
    """Its querysets include what is in the trash."""

    viewer: Viewer
    paper_ids: Collection[UUID] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "paper_ids", kept_ids(self.paper_ids))

    @property
    def papers(self) -> QuerySet[Paper]:
        papers = Paper.objects.filter(library=self.viewer.library, merged_into=None).order_by("added_at", "pk")
        return papers.filter(pk__in=self.paper_ids) if self.paper_ids else papers

    @property
    def scopes(self) -> QuerySet[Scope]:
        """The viewer's readings and notes, and the team's notes. A teammate's work is theirs to export."""
        mine = Q(author=self.viewer.user) | Q(team_editable=True)
        scopes = Scope.objects.filter(mine, library=self.viewer.library).order_by("created_at", "pk")
        return scopes.filter(paper_id__in=self.paper_ids) if self.paper_ids else scopes


def in_batches(rows: QuerySet[Row]) -> Iterator[list[Row]]:
    """In order, a few in memory at a time, and with no cursor open in between."""
    ids = iter(list(rows.values_list("pk", flat=True)))
    while batch := list(islice(ids, BATCH)):
        yield list(rows.filter(pk__in=batch))
