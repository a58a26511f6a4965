"""The two kinds of disagreement, and how each is put to the reader."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from notes.evidence.audit.model import Finding, Rule, Spot
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.pairs import Pair
from notes.evidence.audit.prose.sheets import Entry

MOST_SPOTS = 4


@dataclass(frozen=True)
class OtherLevel:
    """`said` is the text's number on the cell's scale."""

    claim: Claim
    entry: Entry
    said: Decimal

    @property
    def key(self) -> str:
        return f"{Rule.TEXT_DIFFERS}:{self.entry.sheet.label}:{self.entry.value}:{self.said}"

    @property
    def gap(self) -> Decimal:
        return abs(self.said - self.entry.value)

    @property
    def is_a_slip(self) -> bool:
        """One digit is wrong, or two have changed places."""
        said, cell = str(self.said), str(self.entry.value)
        wrong = sum(one != other for one, other in zip(said, cell, strict=False))
        return len(said) == len(cell) > 3 and (wrong == 1 or (wrong == 2 and sorted(said) == sorted(cell)))

    def finding(self, also: Sequence[Claim]) -> Finding:
        """`also` are the other places that give either number."""
        entry, sheet, spot = self.entry, self.entry.sheet, self.claim.spot()
        message = (
            f"Is the {self.claim.shown} in {_place(spot)} meant to be the {entry.shown} that {sheet.printed.name} "
            f"gives for {sheet.method_name(entry)} under {sheet.measure_name(entry)}?"
        )
        low, high = sorted((entry.value, self.said))
        spots = (spot, entry.spot(), *(claim.spot() for claim in also[:MOST_SPOTS]))[:MOST_SPOTS]
        arithmetic = f"{high:f} − {low:f} = {high - low:f}"
        return Finding(Rule.TEXT_DIFFERS, self.key, sheet.label, spot.page, message, arithmetic, spots)


@dataclass(frozen=True)
class OtherGain:
    claim: Claim
    pair: Pair
    arithmetic: str

    @property
    def key(self) -> str:
        ours, theirs = self.pair
        return f"{Rule.GAIN_DIFFERS}:{ours.sheet.label}:{ours.value}:{theirs.value}:{self.claim.quantity.printed}"

    def finding(self, also: Sequence[Claim]) -> Finding:
        """`also` are the other places that claim it."""
        (ours, theirs), sheet, spot = self.pair, self.pair.ours.sheet, self.claim.spot()
        message = (
            f"How does the {self.claim.shown} in {_place(spot)} follow from {sheet.printed.name}, which gives "
            f"{sheet.method_name(ours)} {ours.shown} and {sheet.method_name(theirs)} {theirs.shown} "
            f"under {sheet.measure_name(ours)}?"
        )
        spots = (spot, ours.spot(), theirs.spot(), *(claim.spot() for claim in also[:MOST_SPOTS]))[:MOST_SPOTS]
        return Finding(Rule.GAIN_DIFFERS, self.key, sheet.label, spot.page, message, self.arithmetic, spots)


def _place(spot: Spot) -> str:
    """As it reads in the middle of a sentence."""
    if spot.name == "Abstract" or spot.name.startswith("Caption of"):
        return f"the {spot.name[0].lower()}{spot.name[1:]}"
    return spot.name if spot.name.startswith("Section ") else f"the text on page {spot.page}"
