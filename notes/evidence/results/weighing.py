"""The arithmetic on a grid: on each metric, the paper's best row against the best baseline of its contest."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from notes.evidence.results.grid import Column, Grid, Row
from notes.evidence.results.metrics import Entry, Metric, counted, entries
from notes.evidence.tables.meaning import Role
from notes.evidence.tables.units import on_one_scale
from notes.passes.method.spread import Cost, Direction, Gain, cost_ratio, show, weigh


class Obstacle(Enum):
    NO_DIRECTION = auto()
    NO_PROPOSED = auto()
    NO_BASELINE = auto()
    UNLIKE_UNITS = auto()


@dataclass(frozen=True)
class Price:
    """The cost ratio, or why there is none."""

    sentence: str
    cost: Cost | None = None


@dataclass(frozen=True)
class Match:
    proposed: Entry
    baseline: Entry
    gain: Gain
    # None where the table has no cost for the metric.
    price: Price | None


@dataclass(frozen=True)
class Weighing:
    """One metric in one contest. It has either a match or an obstacle."""

    metric: Metric
    group: str
    match: Match | None = None
    obstacle: Obstacle | None = None
    # The rows whose cells hold no single number.
    unread: tuple[Row, ...] = ()
    # Each ablated row, and how far the paper's best row is ahead of it.
    ablations: tuple[tuple[Entry, Gain], ...] = ()

    @property
    def title(self) -> str:
        return f"{self.metric.title} ({self.group})" if self.group else self.metric.title


def weighings(grid: Grid, metrics: list[Metric]) -> list[Weighing]:
    """None until the reader has said which rows are the paper's own."""
    are_several = len(grid.contests) > 1
    return [
        _weigh(grid, metric, (group or "Other rows") if are_several else "", rows)
        for group, contest in grid.contests.items()
        if (rows := counted(grid, contest))
        for metric in metrics
        if any(metric.number(row) or metric.is_unread(row) for row in rows)
    ]


def _weigh(grid: Grid, metric: Metric, group: str, rows: list[Row]) -> Weighing:
    if not (better := metric.better):
        return Weighing(metric, group, obstacle=Obstacle.NO_DIRECTION)
    if (scored := entries(grid, metric, rows)) is None:
        return Weighing(metric, group, obstacle=Obstacle.UNLIKE_UNITS)
    read = {each.row.id for each in scored}
    unread = tuple(row for row in rows if row.id not in read and metric.is_unread(row))
    picked = next((each for each in scored if each.row.id == metric.column.proposed_row), None)
    ours = picked or _best((each for each in scored if each.row.role is Role.PROPOSED), better)
    if not ours:
        return Weighing(metric, group, obstacle=Obstacle.NO_PROPOSED, unread=unread)
    others = [each for each in scored if each is not ours]
    ablations = tuple(
        (each, weigh(ours.score, each.score, better)) for each in others if each.row.role is Role.ABLATION
    )
    if not (rival := _best((each for each in others if each.row.role is Role.BASELINE), better)):
        return Weighing(metric, group, None, Obstacle.NO_BASELINE, unread, ablations)
    spent = grid.cost_column(metric.column)
    price = _price(grid, spent, ours, rival) if spent else None
    return Weighing(
        metric, group, Match(ours, rival, weigh(ours.score, rival.score, better), price), None, unread, ablations
    )


def _best(rivals: Iterable[Entry], better: Direction) -> Entry | None:
    # Of equal scores the one with the wider spread counts, so that the order of rows decides no verdict.
    return max(rivals, key=lambda each: (each.score.value * better.sign, each.score.variance or 0), default=None)


def _price(grid: Grid, column: Column, proposed: Entry, baseline: Entry) -> Price:
    name, unit = column.cost
    name = name.lstrip("# ") or "cost"
    name = name.lower() if name.istitle() or name == name.capitalize() else name
    ours, theirs = (grid.holding(each.row, column).number for each in (proposed, baseline))
    if not ours or not theirs:
        missing = [each.label for each, number in ((proposed, ours), (baseline, theirs)) if not number]
        return Price(f"The table gives no {name} for {' or '.join(missing)}.")
    if not (scaled := on_one_scale(ours, theirs, assumed=unit)):
        return Price(f"The {name} is given in units that do not compare. Write both in one.")
    ours, theirs = scaled
    if cost := cost_ratio(ours.value, theirs.value):
        return Price(cost.sentence(proposed.label, baseline.label, name, ours.unit), cost)
    return Price(f"A {name} of {show(ours.value)} against {show(theirs.value)} gives no ratio.")
