"""One table's numbers for one metric and data set: the unit that is joined across papers."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from notes.evidence.audit.model import NamedCell, Spot
from notes.evidence.crosschecks.addresses import address_of
from notes.evidence.tables.meaning import Role
from notes.library.scores.keys import MeasureKey
from notes.library.scores.names import key_of
from notes.passes.method.spread import Direction, Score
from readings.pdf.model import Box


@dataclass(frozen=True)
class Source:
    """The paper that reports. `name` is as in a citation, and `url` opens its PDF."""

    id: str
    name: str
    year: int | None = None
    arxiv_id: str = ""
    url: str = ""


@dataclass(frozen=True)
class Entry:
    """`key` is made of the name and the conditions. It is empty for a row that is joined with no other paper's."""

    name: str
    key: str
    score: Score
    conditions: tuple[str, ...] = ()
    # As the reader has confirmed it.
    role: Role | None = None
    # The reader has said so, or the paper does in so many words.
    is_own: bool = False
    # For a row "Ours", the name that the paper's title gives its method. The rules go by it, but nothing is joined.
    titled: str = ""
    # Such as †. What they stand for is not known.
    marks: str = ""
    size: Decimal | None = None
    citation: str = ""
    cited_year: int | None = None
    # "ROW.COLUMN" in a reader's grid, or else the place on the page.
    cell: str = ""
    box: Box | None = None

    @property
    def known_by(self) -> str:
        """The key that its row would have in another paper."""
        return self.key or (key_of(self.titled, self.conditions) if self.titled else "")

    @property
    def label(self) -> str:
        return f"{self.name} ({', '.join(self.conditions)})" if self.conditions else self.name


@dataclass(frozen=True)
class Origin:
    """A table, whose `page` is 0 if it was pasted. `url` is a grid's, and `digest` tells a printed one's PDF."""

    name: str
    label: str = ""
    caption: str = ""
    page: int = 0
    box: Box | None = None
    digest: str = ""
    table_id: str = ""
    url: str = ""
    is_checked: bool = False


@dataclass(frozen=True)
class Series:
    """`absent` are the names and citations of the table's rows that have no number here."""

    source: Source
    origin: Origin
    key: str
    metric: str
    dataset: str
    direction: Direction | None
    entries: tuple[Entry, ...]
    absent: tuple[tuple[str, str], ...] = ()

    @cached_property
    def measure(self) -> MeasureKey:
        return MeasureKey.read(self.key)

    @property
    def title(self) -> str:
        return title_of(self.key, self.metric, self.dataset)

    @property
    def place(self) -> str:
        return f"{self.origin.name} of {self.source.name}"

    @cached_property
    def is_in_fractions(self) -> bool:
        """It gives 0.853 where another paper may give 85.3. An error of 0.9 can be either."""
        return self.direction is Direction.UP and all(0 <= entry.score.value <= 1 for entry in self.entries)

    def url_of(self, entry: Entry) -> str:
        origin = self.origin
        if origin.url:
            return f"{origin.url}#cell={entry.cell}"
        return address_of(self.source.url, origin.digest, self.spot_of(entry))

    def spot_of(self, entry: Entry) -> Spot:
        """As its own paper's audit shows it."""
        origin, cell = self.origin, NamedCell(entry.label, self.title, str(entry.score), bold=False)
        boxes, marks = (tuple(filter(None, [box])) for box in (origin.box, entry.box))
        words = f"{cell.row}, {cell.column}: {cell.text}"
        return Spot(origin.name, words, origin.page, boxes, marks, origin.label, cells=(cell,))


def title_of(key: str, metric: str, dataset: str) -> str:
    metric = f"{metric[0].upper()}{metric[1:]}" if metric.islower() else metric
    if MeasureKey.read(key).names_data:
        return f"{metric} on {dataset}"
    return f"{metric} ({dataset})" if dataset else metric
