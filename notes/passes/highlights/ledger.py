"""What a reading's highlights add up to, laid out for the worksheet and the paper's page."""

from dataclasses import dataclass
from functools import cached_property

from notes.passes.highlights import queries
from notes.passes.highlights.models import CLAIM_KINDS, MARKED_KINDS, Highlight, Kind, Stance
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.models import Reading
from notes.writing.texts.folio import Folio
from readings.papers.models import Exhibit
from readings.teams.access import Viewer

HEADINGS = {
    Kind.MEASURED: ("Measured", "a table or figure shows it"),
    Kind.BELIEVED: ("Believed", "the authors' explanation"),
    Kind.SPECULATED: ("Speculated", "may, could, in future"),
    Kind.DOUBT: ("Doubts", ""),
    Kind.LIMITATION: ("Limitations", ""),
    Kind.LATER: ("For pass 3", "proofs and derivations that can wait"),
    Kind.HIGHLIGHT: ("Highlights", ""),
}


@dataclass(frozen=True)
class Group:
    kind: Kind
    heading: str
    gloss: str
    highlights: list[Highlight]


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

    def __init__(self, viewer: Viewer, reading: Reading, folio: Folio | None = None) -> None:
        self.reading = reading
        self.folio = folio or Folio(viewer, reading.scope)

    @cached_property
    def places(self) -> list[Highlight]:
        return queries.highlights_of(self.reading)

    @cached_property
    def groups(self) -> list[Group]:
        groups = (
            Group(kind, *words, [place for place in self.places if place.kind == kind])
            for kind, words in HEADINGS.items()
        )
        return [group for group in groups if group.highlights]

    @property
    def claims(self) -> int:
        return sum(place.is_claim for place in self.places)

    @property
    def unsupported(self) -> int:
        return sum(place.unsupported for place in self.places)

    @property
    def removed(self) -> list[Highlight]:
        return [place for place in self.places if place.removed_kind]

    @cached_property
    def exhibits(self) -> list[Exhibit]:
        return queries.in_page_order(self.reading.paper.exhibits.filter(hidden=False))

    @cached_property
    def hedges(self) -> list[Suggestion]:
        offers = queries.hedges_on_offer(self.reading, self.places)
        return [Suggestion(kind, place.quote, place.page, place.model_dump_json()) for kind, place in offers]

    @cached_property
    def contributions(self) -> list[str]:
        return queries.contributions_on_offer(self.folio.body(PROMPTS["contributions"].slot), self.places)

    @cached_property
    def annotations(self) -> int:
        return len(queries.annotations_on_offer(self.reading, self.places))
