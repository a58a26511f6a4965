"""What the numbers say to the checklist's questions, each thing once. The rating stays the reader's."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.text import capfirst

from notes.evidence.results.outcome import Outcome
from notes.evidence.results.standing import Gap, against_spreads, standing
from notes.evidence.tables.listing import listed
from notes.evidence.tables.meaning import Role
from notes.passes.method.spread import Direction, Verdict, unstated_note

# More ratios than this are left to the rows, unless they are flagged.
MOST_COSTS = 2
WARNINGS = {
    Verdict.NOISE: "The gap is under σ, and so is noise, on {}.",
    Verdict.NEEDS_RUNS: "Over how many runs? Without that number the spread gives no σ on {}.",
}


@dataclass(frozen=True)
class Remark:
    text: str
    # Something that the reader should look at twice.
    flagged: bool = False


def remarks_on(outcome: Outcome, question: str) -> list[Remark]:
    """The baselines are spoken for by the outcome's own rows."""
    return list(REMARKS[question](outcome)) if question in REMARKS else []


def _metrics(outcome: Outcome) -> Iterator[Remark]:
    metrics = outcome.metrics
    for direction, word in ((Direction.UP, "Higher"), (Direction.DOWN, "Lower")):
        if titles := [each.title for each in metrics if each.better is direction]:
            which = f"all {len(titles)} metrics" if len(titles) == len(metrics) > 2 else listed(titles)
            yield Remark(f"{word} is better for {which}.")
    yield from map(Remark, outcome.grid.definitions)
    defined = {each.column.measure[0] for each in metrics if each.column.definition}
    if undefined := [name for each in metrics if (name := each.column.measure[0]) not in defined]:
        yield Remark(f"No definition is noted yet{f' for {listed(undefined)}' if defined else ''}.")


def _variation(outcome: Outcome) -> Iterator[Remark]:
    gains = [line for line in outcome.lines if line.match.gain.gap > 0]
    if len(outcome.lines) == len(gains) == 1:
        gain = gains[0].match.gain
        yield Remark(gain.spread_sentence(), gain.verdict is Verdict.NOISE)
    elif gains and not outcome.reports_spread:
        yield Remark("No spread is reported, so nothing tells these gaps from run-to-run variation.")
    elif gains:
        if not any(line.match.gain.verdict in WARNINGS for line in gains):
            yield Remark(f"{capfirst(against_spreads([line.match.gain for line in gains]))}.")
        for verdict, words in WARNINGS.items():
            if titles := [line.weighing.title for line in gains if line.match.gain.verdict is verdict]:
                yield Remark(words.format(listed(titles)), verdict is Verdict.NOISE)
        if note := unstated_note(
            *(each.score for line in gains for each in (line.match.proposed, line.match.baseline))
        ):
            yield Remark(note.strip())
    elif outcome.lines:
        yield Remark("There is no gain to weigh against a spread.")


def _costs(outcome: Outcome) -> Iterator[Remark]:
    titles = defaultdict(list)
    for line in outcome.lines:
        if price := line.match.price:
            titles[Remark(price.sentence, bool(price.cost and price.cost.flagged))].append(line.weighing.title)
    told = sorted(titles, key=lambda remark: not remark.flagged)
    if len(told) > MOST_COSTS and outcome.cost_sentence:
        yield Remark(outcome.cost_sentence)
        told = [remark for remark in told if remark.flagged]
    for remark in told:
        holds_for_all = len(titles[remark]) == len(outcome.lines)
        yield remark if holds_for_all else Remark(f"On {listed(titles[remark])}: {remark.text}", remark.flagged)
    if outcome.lines and not titles:
        yield Remark("The table gives no cost.")


def _ablations(outcome: Outcome) -> Iterator[Remark]:
    drops = defaultdict(list)
    for weighing in outcome.weighings:
        for entry, gain in weighing.ablations:
            drops[entry.label].append(Gap(weighing.metric, gain, entry.unit))
    for label, gaps in sorted(drops.items(), key=lambda drop: -drop[1][0].gain.gap):
        noisy = sum(gap.gain.verdict is Verdict.NOISE for gap in gaps)
        noise = "" if not noisy else ", which is noise" if len(gaps) == 1 else f"; the drop is noise on {noisy}"
        yield Remark(f"“{label}” is {standing(gaps, 'metrics', ('behind', 'ahead'))}{noise}.")
    if outcome.weighings and not any(row.role is Role.ABLATION for row in outcome.grid.rows):
        yield Remark("No row of this table is marked as an ablation.")


REMARKS: dict[str, Callable[[Outcome], Iterator[Remark]]] = {
    "metric": _metrics,
    "variation": _variation,
    "cost": _costs,
    "ablation": _ablations,
}
