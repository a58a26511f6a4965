"""A gain against its spread, what it cost, and a reproduced number against the claimed one.

All arithmetic is exact: 85.3 - 85.0 is 0.3 here, and so reaches a spread of 0.3.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from enum import StrEnum
from fractions import Fraction

Z_95 = Fraction("1.96")
COSTLY = 10
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"

    @property
    def arrow(self) -> str:
        return "↑" if self is Direction.UP else "↓"

    @property
    def sign(self) -> int:
        return 1 if self is Direction.UP else -1


class SpreadKind(StrEnum):
    UNSTATED = "unstated"
    DEVIATION = "sd"
    STANDARD_ERROR = "se"
    INTERVAL = "ci95"

    @property
    def label(self) -> str:
        return {
            SpreadKind.UNSTATED: "not stated",
            SpreadKind.DEVIATION: "standard deviation",
            SpreadKind.STANDARD_ERROR: "standard error",
            SpreadKind.INTERVAL: "95% interval",
        }[self]


class Verdict(StrEnum):
    NO_GAIN = "no gain"
    NO_SPREAD = "no spread reported"
    NOISE = "noise"
    BEYOND = "beyond the spread"
    NEEDS_RUNS = "needs the number of runs"


class Agreement(StrEnum):
    SAME = "the same"
    WITHIN = "within the spread"
    BEYOND = "beyond the spread"
    NO_SPREAD = "no spread reported"
    NEEDS_RUNS = "needs the number of runs"


@dataclass(frozen=True)
class Score:
    """A reported number. The spread of an interval is its half-width."""

    value: Decimal
    spread: Decimal | None = None
    kind: SpreadKind = SpreadKind.UNSTATED
    runs: int | None = None

    def __str__(self) -> str:
        return show(self.value) if self.spread is None else f"{show(self.value)} ± {show(self.spread)}"

    @property
    def needs_runs(self) -> bool:
        return bool(self.spread) and self.kind in (SpreadKind.STANDARD_ERROR, SpreadKind.INTERVAL) and not self.runs

    @property
    def variance(self) -> Fraction | None:
        """σ², which unlike σ is exact. Without the number of runs it is the least that σ² can be."""
        if self.spread is None:
            return None
        square = Fraction(self.spread) ** 2
        if self.kind is SpreadKind.STANDARD_ERROR:
            return square * (self.runs or 1)
        if self.kind is SpreadKind.INTERVAL:
            return square * (self.runs or 1) / Z_95**2
        return square


@dataclass(frozen=True)
class Gain:
    proposed: Score
    baseline: Score
    gap: Decimal
    sigma: Decimal | None
    verdict: Verdict

    @property
    def gap_text(self) -> str:
        return f"+{show(self.gap)}" if self.gap > 0 else show(self.gap or abs(self.gap))

    @property
    def sigma_text(self) -> str:
        """Without the number of runs, only the least that σ can be is known."""
        if self.sigma is None:
            return ""
        at_least = "≥ " if self.proposed.needs_runs or self.baseline.needs_runs else ""
        return at_least + _show_beside(self.sigma, self.gap)

    def spread_sentence(self) -> str:
        gap = show(self.gap)
        if self.verdict is Verdict.NO_GAIN:
            return "There is no gain to weigh against a spread."
        if self.sigma is None:
            return f"No spread reported, so nothing tells the gap of {gap} from run-to-run variation."
        sigma = _show_beside(self.sigma, self.gap)
        if self.verdict is Verdict.NEEDS_RUNS:
            return f"Over how many runs? Without that number the spread gives no σ to hold the gap of {gap} against."
        if self.verdict is Verdict.NOISE:
            at_least = "of at least" if self.proposed.needs_runs or self.baseline.needs_runs else "="
            said = f"The gap of {gap} is noise: it is under σ {at_least} {sigma}."
        else:
            said = f"The gap of {gap} is beyond the spread, σ = {sigma}."
        return said + unstated_note(self.proposed, self.baseline)


@dataclass(frozen=True)
class Cost:
    proposed: Decimal
    baseline: Decimal

    @property
    def ratio(self) -> Decimal:
        return self.proposed / self.baseline

    @property
    def flagged(self) -> bool:
        return self.proposed >= COSTLY * self.baseline

    @property
    def ratio_text(self) -> str:
        digits = 2 if self.ratio < 1 else 3
        return show(_rounded(self.ratio, digits))

    def sentence(self, proposed: str, baseline: str, cost: str = "cost", unit: str = "") -> str:
        share = "the same" if self.ratio == 1 else f"{self.ratio_text} {'of' if self.ratio < 1 else 'times'} the"
        figures = f"{show(self.proposed)} against {show(self.baseline)} {unit}".strip()
        warning = " That is ten times or more." if self.flagged else ""
        return (
            f"{proposed} comes at {share} {cost} {'as' if self.ratio == 1 else 'of'} {baseline} ({figures}).{warning}"
        )


@dataclass(frozen=True)
class Reproduction:
    reproduced: Score
    claimed: Score
    difference: Decimal
    sigma: Decimal | None
    agreement: Agreement
    better: bool | None

    def sentence(self) -> str:
        if self.agreement is Agreement.SAME:
            return f"Reproduced {self.reproduced}, the same as claimed."
        side = "above" if self.difference > 0 else "below"
        quality = {True: " (better)", False: " (worse)", None: ""}[self.better]
        start = f"Reproduced {self.reproduced}, {show(abs(self.difference))} {side} the claimed {self.claimed}{quality}"
        if self.sigma is None:
            return f"{start}; no spread reported to judge that by."
        if self.agreement is Agreement.NEEDS_RUNS:
            return f"{start}. Over how many runs? Without that number the spread gives no σ."
        relation = "of at least" if self.reproduced.needs_runs or self.claimed.needs_runs else "="
        sigma = _show_beside(self.sigma, abs(self.difference))
        return f"{start}: {self.agreement}, σ {relation} {sigma}." + unstated_note(self.reproduced, self.claimed)


def best(scores: Iterable[Score], direction: Direction) -> Score:
    return max(scores, key=lambda score: score.value * direction.sign)


def weigh(proposed: Score, baseline: Score, direction: Direction) -> Gain:
    """How far `proposed` is ahead of `baseline`, and whether that is more than the larger σ of the two."""
    gap = proposed.value - baseline.value if direction is Direction.UP else baseline.value - proposed.value
    variance = max((v for v in (proposed.variance, baseline.variance) if v is not None), default=None)
    if gap <= 0:
        verdict = Verdict.NO_GAIN
    elif variance is None:
        verdict = Verdict.NO_SPREAD
    elif Fraction(gap) ** 2 < variance:
        verdict = Verdict.NOISE
    elif proposed.needs_runs or baseline.needs_runs:
        verdict = Verdict.NEEDS_RUNS
    else:
        verdict = Verdict.BEYOND
    sigma = None if variance is None else (Decimal(variance.numerator) / variance.denominator).sqrt()
    return Gain(proposed, baseline, gap, sigma, verdict)


def cost_ratio(proposed: Decimal | None, baseline: Decimal | None) -> Cost | None:
    """None where a cost is missing or the ratio would mean nothing."""
    if proposed is None or baseline is None or baseline <= 0 or proposed < 0:
        return None
    return Cost(proposed, baseline)


def reproduce(reproduced: Score, claimed: Score, direction: Direction | None = None) -> Reproduction:
    """The rule for gains, applied to a difference on either side."""
    difference = reproduced.value - claimed.value
    gain = weigh(reproduced, claimed, Direction.UP if difference > 0 else Direction.DOWN)
    agreement = {
        Verdict.NO_GAIN: Agreement.SAME,
        Verdict.NO_SPREAD: Agreement.NO_SPREAD,
        Verdict.NOISE: Agreement.WITHIN,
        Verdict.BEYOND: Agreement.BEYOND,
        Verdict.NEEDS_RUNS: Agreement.NEEDS_RUNS,
    }[gain.verdict]
    better = difference * direction.sign > 0 if direction and difference else None
    return Reproduction(reproduced, claimed, difference, gain.sigma, agreement, better)


def show(number: Decimal) -> str:
    """A number for prose, with the digits that it was given: 26.30, 12,345, 2.3 × 10¹⁹."""
    power = number.adjusted()
    if number and not -5 < power < 9:
        text = f"{number.scaleb(-power).normalize():f} × 10{str(power).translate(SUPERSCRIPTS)}"
    else:
        text = f"{number:,f}" if power >= 4 else f"{number:f}"
    return text.replace("-", "−")


def _rounded(number: Decimal, digits: int) -> Decimal:
    return Context(prec=digits, rounding=ROUND_HALF_UP).plus(number)


def _show_beside(sigma: Decimal, gap: Decimal) -> str:
    """σ to three digits, or to as many as it takes to stay on its side of the gap."""
    candidates = (_rounded(sigma, digits) for digits in range(3, 28))
    shown = next((short for short in candidates if short.compare(gap) == sigma.compare(gap)), sigma).normalize()
    is_whole_beside_decimals = int(shown.as_tuple().exponent) == 0 > int(gap.as_tuple().exponent)
    return show(shown + Decimal("0.0") if is_whole_beside_decimals else shown)


def unstated_note(*scores: Score) -> str:
    if any(score.spread is not None and score.kind is SpreadKind.UNSTATED for score in scores):
        return " The kind of spread is not stated, so it counts as a standard deviation."
    return ""
