"""A table's body, by rows and columns."""

from dataclasses import dataclass, field

from notes.evidence.tables.positioned.lines import Phrase, joined

# Lines that are closer than this share their height, so one of them is no row of its own.
OVERLAP_EMS = 0.85


@dataclass(eq=False)
class Strip:
    """One line, or one row, by columns. `covered` are the columns that a cell on their left reaches into."""

    baseline: float
    cells: dict[int, Phrase]
    covered: set[int] = field(default_factory=set)
    heading: Phrase | None = None
    # Whether more space stands above it than between other rows.
    is_set_off: bool = False
    # Whether a rule or the edge of a band of colour runs above it.
    is_opened: bool = False

    def overlaps(self, other: "Strip", size: float) -> bool:
        return abs(other.baseline - self.baseline) < OVERLAP_EMS * size

    def take(self, at: int, phrase: Phrase) -> None:
        both = [phrase, self.cells[at]] if at in self.cells else [phrase]
        self.cells[at] = joined(sorted(both, key=lambda each: each.words[0].baseline))


@dataclass
class Body:
    """`floating` has, for each column, what stands halfway between two rows. `numeric` are the columns of numbers."""

    rows: list[Strip]
    floating: dict[int, list[Phrase]]
    numeric: set[int]
    late_names: dict[int, Phrase]
    is_centred: bool = False

    def around(self, baseline: float) -> tuple[Strip | None, Strip | None]:
        """The rows just above and below a height."""
        above = next((row for row in reversed(self.rows) if row.baseline < baseline), None)
        return above, next((row for row in self.rows if row.baseline >= baseline), None)
