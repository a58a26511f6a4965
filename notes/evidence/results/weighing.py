"""The arithmetic on a grid, as sentences beside the checklist's questions. The rating stays the reader's."""

import re
from dataclasses import dataclass, field

from notes.evidence.results.grid import Column, Grid, Row
from notes.evidence.tables.meaning import Role, usual_direction
from notes.evidence.tables.plot import Point, plot
from notes.passes.method.spread import Cost, Direction, Gain, Score, Verdict, cost_ratio, show, weigh

MOST_NAMED = 4


@dataclass(frozen=True)
class Remark:
    text: str
    # Something that the reader should look at twice.
    flagged: bool = False


@dataclass(frozen=True)
class Line:
    metrics: str
    remarks: tuple[Remark, ...]


@dataclass
class Weighing:
    """One metric weighed. `remarks` are by the key of the checklist's question that they bear on."""

    column: Column
    proposed: Row | None = None
    baseline: Row | None = None
    gain: Gain | None = None
    cost: Cost | None = None
    remarks: dict[str, list[Remark]] = field(default_factory=dict)

    def say(self, question: str, text: str, *, flagged: bool = False) -> None:
        self.remarks.setdefault(question, []).append(Remark(text, flagged))

    @property
    def summary(self) -> list[Remark]:
        """Gap, spread and cost."""
        return [remark for question in ("baselines", "variation", "cost") for remark in self.remarks.get(question, ())]


def weighings(grid: Grid) -> list[Weighing]:
    return [_weigh(grid, column) for column in grid.metrics if any(row.cell(column).text for row in grid.rows)]


def headline(found: list[Weighing], column_id: str | None = None) -> Weighing | None:
    """The metric to plot: the one asked for, else the first that has a gap."""
    return max(found, key=lambda weighing: (weighing.column.id == column_id, weighing.gain is not None), default=None)


def summaries(found: list[Weighing]) -> list[Line]:
    return _gathered([(weighing.column.title, weighing.summary) for weighing in found])


def on_question(found: list[Weighing], question: str) -> list[Line]:
    said = [(each.column.title, each.remarks[question]) for each in found if question in each.remarks]
    # These sentences name their metric themselves.
    return _gathered([("", remarks) for _, remarks in said] if question == "metric" else said)


def _gathered(said: list[tuple[str, list[Remark]]]) -> list[Line]:
    """What holds for several metrics is said once."""
    titles: dict[tuple[Remark, ...], list[str]] = {}
    for title, remarks in said:
        titles.setdefault(tuple(remarks), []).append(title)
    return [Line(_listed(list(filter(None, names))), remarks) for remarks, names in titles.items()]


def plot_of(grid: Grid, column: Column) -> str:
    """Empty where the column has no scores."""
    spent = grid.cost_column(column)
    costs = {row.id: grid.holding(row, spent).number for row in grid.rows} if spent else {}
    if len({number.unit for number in costs.values() if number}) > 1:
        costs = {}
    points = [
        Point(grid.labels[row.id], score, row.role, number.value if (number := costs.get(row.id)) else None)
        for row in grid.rows
        if (score := grid.score(row, column))
    ]
    return plot(points, column.heading, spent.heading if spent else "") if points else ""


def leader(grid: Grid, column: Column, role: Role) -> tuple[Row, Score] | None:
    """The best row in that role, or the proposed row that the reader picked."""
    scored = [(row, score) for row in grid.rows if (score := grid.score(row, column))]
    if role is Role.PROPOSED and (picked := [pair for pair in scored if pair[0].id == column.proposed_row]):
        return picked[0]
    if not column.better:
        return None
    sign = column.better.sign
    rivals = (pair for pair in scored if pair[0].role is role and pair[0].id != column.proposed_row)
    # Of equal scores the one with the wider spread counts, so that the order of rows decides no verdict.
    return max(rivals, key=lambda pair: (pair[1].value * sign, pair[1].variance or 0), default=None)


def _weigh(grid: Grid, column: Column) -> Weighing:
    weighing = Weighing(column)
    _describe_metric(weighing)
    ours, rival = leader(grid, column, Role.PROPOSED), leader(grid, column, Role.BASELINE)
    if not column.better:
        weighing.say("baselines", "Say whether higher or lower is better here, and the gap is worked out.")
    elif not ours or not rival:
        weighing.say("baselines", f"No {'baseline' if ours else 'proposed row'} has a number here, so there is no gap.")
    elif len({unit for row, _ in (ours, rival) if (unit := _unit(row, column))}) > 1:
        weighing.say("baselines", "The scores are in different units. Write them in one.", flagged=True)
    else:
        weighing.proposed, weighing.baseline = ours[0], rival[0]
        weighing.gain = gain = weigh(ours[1], rival[1], column.better)
        names = grid.labels[ours[0].id], grid.labels[rival[0].id]
        weighing.say("baselines", gain.gap_sentence(*names, _counted_in(column)), flagged=gain.gap <= 0)
        if gain.verdict is not Verdict.NO_GAIN:
            weighing.say("variation", gain.spread_sentence(), flagged=gain.verdict is Verdict.NOISE)
        _price(grid, weighing, ours[0], rival[0])
    if unread := [
        grid.labels[row.id] for row in grid.rows if row.role is not Role.ASIDE and row.cell(column).is_unread
    ]:
        weighing.say("baselines", f"Left out, as no single number was read: {_listed(unread)}.", flagged=True)
    if ours and column.better:
        _ablate(grid, weighing, ours, column.better)
    return weighing


def _unit(row: Row, column: Column) -> str:
    number = row.cell(column).number
    return number.unit if number else ""


def _counted_in(column: Column) -> str:
    """One says "2 BLEU ahead", but not "2 accuracy ahead"."""
    metric = column.measure[0]
    return column.unit or (metric if re.fullmatch(r"m?[A-Z][A-Z\d]+", metric) and usual_direction(metric) else "")


def _describe_metric(weighing: Weighing) -> None:
    column = weighing.column
    metric, dataset = column.measure
    better = {Direction.UP: "; higher is better", Direction.DOWN: "; lower is better", None: ""}[column.better]
    definition = column.definition.rstrip(".") + "." if column.definition else "No definition noted yet."
    weighing.say("metric", f"{metric}{f' on {dataset}' if dataset else ''}{better}. {definition}")


def _price(grid: Grid, weighing: Weighing, proposed: Row, baseline: Row) -> None:
    column = grid.cost_column(weighing.column)
    if not column:
        weighing.say("cost", "The table gives no cost for this result.")
        return
    name, unit = column.cost
    name = name.lower() if name.istitle() or name == name.capitalize() else name
    ours, theirs = (grid.holding(row, column).number for row in (proposed, baseline))
    names = grid.labels[proposed.id], grid.labels[baseline.id]
    if not ours or not theirs:
        missing = [label for label, number in zip(names, (ours, theirs), strict=True) if not number]
        weighing.say("cost", f"The table gives no {name} for {' or '.join(missing)}.")
    elif ours.unit != theirs.unit:
        weighing.say("cost", f"The {name} is given in different units. Write both in one.", flagged=True)
    elif cost := cost_ratio(ours.value, theirs.value):
        weighing.cost = cost
        weighing.say("cost", cost.sentence(*names, name, ours.unit or unit), flagged=cost.flagged)
    else:
        weighing.say("cost", f"A {name} of {show(ours.value)} against {show(theirs.value)} gives no ratio.")


def _ablate(grid: Grid, weighing: Weighing, ours: tuple[Row, Score], direction: Direction) -> None:
    drops = [
        (grid.labels[row.id], weigh(ours[1], score, direction))
        for row in grid.rows
        if row.role is Role.ABLATION and row is not ours[0] and (score := grid.score(row, weighing.column))
    ]
    if not drops:
        weighing.say("ablation", "No row of this table is marked as an ablation.")
        return
    drops.sort(key=lambda drop: -drop[1].gap)
    told = [
        f"“{label}” is {show(abs(gain.gap))} {'behind' if gain.gap > 0 else 'ahead'}"
        + (" (noise)" if gain.verdict is Verdict.NOISE else "")
        if gain.gap
        else f"“{label}” is level"
        for label, gain in drops
    ]
    weighing.say("ablation", f"Against {grid.labels[ours[0].id]}: {_listed(told)}.")


def _listed(items: list[str]) -> str:
    more = f"; and {len(items) - MOST_NAMED} more" if len(items) > MOST_NAMED else ""
    return "; ".join(items[:MOST_NAMED]) + more
