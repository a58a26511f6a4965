"""What a reading's highlights add up to, laid out for the worksheet and the paper's page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator

from notes.passes.highlights import queries
from notes.passes.highlights.models import CLAIM_KINDS, MARKED_KINDS, Highlight, Kind, Stance
from notes.passes.highlights.queries import Spot
from notes.passes.highlights.signals import measured_claims_shown
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.models import Reading
from notes.writing.texts.folio import Folio
from readings.papers.models import Exhibit
from readings.teams.access import Viewer

PAGE_SIZE = 20
REMOVED = "removed"
HEADINGS: dict[str, str] = {
    Kind.MEASURED: "Measured",
    Kind.BELIEVED: "Believed",
    Kind.SPECULATED: "Speculated",
    Kind.DOUBT: "Doubts",
    Kind.LIMITATION: "Limitations",
    Kind.LATER: "For pass 3",
    Kind.HIGHLIGHT: "Highlights",
    REMOVED: "Removed",
}


@dataclass(frozen=True)
class Group:
    """The highlights of one kind, or the removed ones, a page at a time."""

    name: str
    page: Page[Spot]
    highlights: list[Highlight]

    @property
    def heading(self) -> str:
        return HEADINGS[self.name]

    @property
    def pages(self) -> list[tuple[int, str]]:
        """Each page's number, and what it holds."""

        def holds(page: Page[Spot]) -> str:
            where = f", from p. {page[0].page}" if page[0].page else ""
            return f"{page.start_index():,}–{page.end_index():,}{where}"

        return [(page.number, holds(page)) for page in self.page.paginator]


@dataclass(frozen=True)
class Suggestion:
    kind: str
    sentence: str
    page: int | None
    selection: str


class Ledger:
    kinds = [(kind.value, kind.label) for kind in MARKED_KINDS]
    claim_kinds = [(kind.value, kind.label) for kind in CLAIM_KINDS]
    stances = Stance.choices

    def __init__(
        self,
        viewer: Viewer,
        reading: Reading,
        folio: Folio | None = None,
        *,
        only: Kind | None = None,
        pages: Mapping[str, str] | None = None,
    ) -> None:
        """`pages` says, by the groups' names, which page of each to show. A long group that it lacks stays folded."""
        self.reading = reading
        self.folio = folio or Folio(viewer, reading.scope)
        self.only = only
        # The desk can hold the whole list and the list of one kind at once.
        self.id = f"ledger-of-{only}" if only else "ledger"
        self._pages = pages or {}

    @cached_property
    def _spots(self) -> list[Spot]:
        return queries.spots_of(self.reading, self.only)

    @cached_property
    def groups(self) -> list[Group]:
        members: dict[str, list[Spot]] = {name: [] for name in HEADINGS}
        for spot in self._spots:
            members.get(REMOVED if spot.removed_kind and self.folio.editable else spot.kind, []).append(spot)
        pages = {
            name: Paginator(spots, PAGE_SIZE).get_page(self._pages.get(name))
            for name, spots in members.items()
            if spots
        }
        listed = {
            name for name, page in pages.items() if self.only or self._pages.get(name) or not page.has_other_pages()
        }
        wanted = [spot.id for name in listed for spot in pages[name]]
        shown = self.reading.highlights.select_related("support").in_bulk(wanted)
        return [
            Group(name, page, [shown[spot.id] for spot in page if spot.id in shown]) for name, page in pages.items()
        ]

    @property
    def has_marks(self) -> bool:
        return any(group.name != REMOVED for group in self.groups)

    @cached_property
    def unsupported(self) -> int:
        return self.reading.highlights.filter(queries.OPEN["unsupported"]).count()

    @cached_property
    def exhibits(self) -> list[Exhibit]:
        return queries.in_page_order(self.reading.paper.exhibits.filter(hidden=False))

    @cached_property
    def evidence_givers(self) -> list[Callable[[Highlight], str]]:
        answers: Sequence[tuple[object, Any]] = measured_claims_shown.send(Ledger, ledger=self)
        return [giver for _, giver in answers if giver]

    @cached_property
    def hedges(self) -> list[Suggestion]:
        offers = queries.hedges_on_offer(self.reading, self._spots)
        return [Suggestion(kind, place.quote, place.page, place.model_dump_json()) for kind, place in offers]

    @cached_property
    def contributions(self) -> list[str]:
        return queries.contributions_on_offer(self.folio.body(PROMPTS["contributions"].slot), self._spots)

    @cached_property
    def annotations(self) -> int:
        return len(queries.annotations_on_offer(self.reading, self._spots))
