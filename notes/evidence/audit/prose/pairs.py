"""Two numbers, and the gains that can be worked out from them."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from notes.evidence.audit.prose.agreement import HUNDRED, allows
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.quantities import Hedge
from notes.evidence.audit.prose.sheets import Entry
from notes.evidence.tables.numbers import step

_RELATIVE = re.compile(r"\brelative(?:ly)?\b(?! to)", re.IGNORECASE)
_ABSOLUTE = re.compile(r"\b(?:absolute|points?|pp)\b", re.IGNORECASE)


class Pair(NamedTuple):
    """The cell that is said to gain, and the one that it is compared with."""

    ours: Entry
    theirs: Entry

    @property
    def values(self) -> tuple[Decimal, Decimal]:
        return self.ours.value, self.theirs.value


class Counting:
    """The ways to count a gain that its words allow. A bare "%" may be points, or a share of either number."""

    def __init__(self, claim: Claim) -> None:
        self.quantity = quantity = claim.quantity
        is_relative, is_absolute = (bool(words.search(claim.own_words)) for words in (_RELATIVE, _ABSOLUTE))
        self.is_ratio = quantity.unit == "×"
        self.as_share = quantity.unit == "%" and (is_relative or not is_absolute)
        self.as_points = not self.is_ratio and not (self.as_share and is_relative and not is_absolute)
        self.has_rival = bool(claim.rival_words)
        self.of_error = self.as_share and "error" in claim.passage.terms

    def is_borne_out(self, ours: Decimal, theirs: Decimal) -> bool:
        return any(allows(self.quantity, low, high) for low, high in self._gains(ours, theirs))

    def is_borne_out_on_average(self, pairs: Sequence[Pair]) -> bool:
        """By the mean of the gains, or by the gain between the means."""
        size = Decimal(len(pairs))
        ways = zip(*(self._gains(*pair.values) for pair in pairs), strict=False)
        means = [sum(values) / size for values in zip(*(pair.values for pair in pairs), strict=True)]
        return self.is_borne_out(*(_rounded(mean, step(pairs[0].ours.value)) for mean in means)) or any(
            allows(self.quantity, *(sum(ends) / size for ends in zip(*way, strict=True))) for way in ways
        )

    def worked(self, pair: Pair) -> tuple[Decimal, str]:
        """The gain that comes nearest to the claim, and the sum. Both numbers must be positive."""
        claimed, base = self.quantity.digits, pair.theirs.value
        low, high = sorted(pair.values)
        digit = min(step(claimed), Decimal("0.1"))
        if self.is_ratio:
            return (ratio := _rounded(high / low, digit)), f"{high:f} ÷ {low:f} = {ratio}"
        points, difference = high - low, f"{high:f} − {low:f} = {high - low:f}"
        if high <= 1 and (self.quantity.unit == "%" or claimed >= 1):
            points = points.scaleb(2)
            difference += f", or {points:f} points"
        if not self.as_share:
            return points, difference
        share = _rounded((high - low) / base * HUNDRED, digit)
        nearest = min(points, share, key=lambda gain: abs(gain - claimed)) if self.as_points else share
        return nearest, f"{difference}, which is {share}% of {base:f}"

    def _gains(self, ours: Decimal, theirs: Decimal) -> Iterator[tuple[Decimal, Decimal]]:
        """For each way, the least and the most that the numbers could give before they were rounded."""
        gap, slack = abs(ours - theirs), (step(ours) + step(theirs)) / 2
        low, high = max(gap - slack, Decimal(0)), gap + slack
        ours, theirs = abs(ours), abs(theirs)
        whole = 1 if max(ours, theirs) <= 1 else HUNDRED
        if self.as_points:
            yield low, high
            if whole == 1:
                yield low * HUNDRED, high * HUNDRED
        bases = [min(ours, theirs)] if self.is_ratio else [theirs] if self.as_share else []
        if self.as_share and self.quantity.hedge is not Hedge.AT_LEAST:
            bases += [whole - theirs] * self.of_error + [ours] * (not self.has_rival or 10 * gap < ours)
        for base in (each for each in bases if each > slack / 2):
            least, most = low / (base + slack / 2), high / (base - slack / 2)
            yield (1 + least, 1 + most) if self.is_ratio else (least * HUNDRED, most * HUNDRED)


def _rounded(number: Decimal, digit: Decimal) -> Decimal:
    return Decimal(f"{number:.{max(-int(digit.as_tuple().exponent), 0)}f}")
