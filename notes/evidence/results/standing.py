"""Many gaps put in one sentence, which has to be true however they are mixed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from notes.evidence.results.metrics import Metric
from notes.evidence.tables.listing import listed
from notes.passes.method.spread import Gain, Verdict, show

# Scores that are further apart than this factor are taken to be on different scales, as 0.8 and 27 are.
WIDEST_SCALE = 20
# What is said of one gain, and of several.
VERDICTS = {
    Verdict.BEYOND: ("is beyond the spread", "are beyond the spread"),
    Verdict.NOISE: ("is noise", "are noise"),
    Verdict.NEEDS_RUNS: ("needs the number of runs", "need the number of runs"),
    Verdict.NO_SPREAD: ("has no spread", "have no spread"),
}


@dataclass(frozen=True)
class Gap:
    metric: Metric
    gain: Gain
    unit: str


def share_a_scale(gaps: Sequence[Gap]) -> bool:
    """Whether their sizes can be read against each other, as those of a recall and a rank cannot."""
    if len({gap.metric.key for gap in gaps}) == 1 and len({gap.unit for gap in gaps}) == 1:
        return True
    sizes = [max(abs(gap.gain.proposed.value), abs(gap.gain.baseline.value)) for gap in gaps]
    kinds = {(gap.metric.better, gap.unit.replace("%", "")) for gap in gaps}
    mixes_fractions = min(sizes) < 1 and any("%" in gap.unit for gap in gaps) and not all(gap.unit for gap in gaps)
    return len(kinds) == 1 and not mixes_fractions and max(sizes) <= WIDEST_SCALE * min(sizes)


def standing(gaps: Sequence[Gap], things: str, sides: tuple[str, str] = ("ahead", "behind")) -> str:
    """As in "ahead on 3 of 4 metrics, by 1.7 to 5.0, and level on 1"."""
    by_side = {
        sides[0]: [gap for gap in gaps if gap.gain.gap > 0],
        "level": [gap for gap in gaps if not gap.gain.gap],
        sides[1]: [gap for gap in gaps if gap.gain.gap < 0],
    }
    clauses: list[str] = []
    for side, some in by_side.items():
        if some and len(gaps) == 1:
            return f"{side} {_by(some)}".strip()
        if some:
            count = f"{len(some)}" if clauses else f"{len(some)} of {len(gaps)} {things}"
            clauses.append(", ".join(filter(None, [f"{side} on {count}", _by(some)])))
    *others, last = clauses
    return f"{', '.join(others)}, and {last}" if others else last


def against_spreads(gains: Sequence[Gain]) -> str:
    """As in "2 of the gains are beyond the spread and 1 is noise". Empty where none is a gain."""
    counts = Counter(gain.verdict for gain in gains if gain.gap > 0)
    if len(counts) == 1:
        [(verdict, count)] = counts.items()
        subject = {1: "the gain", 2: "both gains"}.get(count, f"all {count} gains")
        return f"{subject} {VERDICTS[verdict][count > 1]}"
    clauses: list[str] = []
    for verdict, words in VERDICTS.items():
        if count := counts[verdict]:
            clauses.append(f"{count} {'' if clauses else 'of the gains '}{words[count > 1]}")
    return listed(clauses)


def _by(gaps: Sequence[Gap]) -> str:
    sizes = sorted(abs(gap.gain.gap) for gap in gaps)
    if not sizes[0] or not share_a_scale(gaps):
        return ""
    span = show(sizes[0]) if sizes[0] == sizes[-1] else f"{show(sizes[0])} to {show(sizes[-1])}"
    # A gap between percentages is in points, and a gap between ratios is no ratio.
    unit = "" if gaps[0].unit in ("%", "×") else gaps[0].unit
    return f"by {span} {unit}".strip()
