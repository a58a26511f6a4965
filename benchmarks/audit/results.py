"""The content of an invented table: its names, numbers and bold cells, and the faults that can be planted in it."""

from dataclasses import dataclass, field
from decimal import Decimal

from benchmarks.audit.chance import Chance
from benchmarks.audit.fields import SIZE, TIME, Field, Metric

SHAPES = ("data sets", "metrics", "data sets by metrics", "both", "splits", "three levels")


@dataclass(frozen=True)
class Fault:
    """A finding has found it if it is of this rule and shows all these numbers."""

    rule: str
    table: str
    numbers: tuple[str, ...]
    words: str


@dataclass(frozen=True)
class Column:
    """`kind` is "score", "cost", "average", "all" (pooled, so no average) or "tick"."""

    path: tuple[str, ...]
    metric: Metric
    data_set: str = ""
    split: str = ""
    kind: str = "score"


@dataclass
class Row:
    name: str
    group: str = ""
    is_own: bool = False
    values: dict[int, Decimal] = field(default_factory=dict)
    spreads: dict[int, Decimal] = field(default_factory=dict)
    bold: set[int] = field(default_factory=set)
    second: set[int] = field(default_factory=set)
    ticks: set[int] = field(default_factory=set)


@dataclass
class Results:
    """Rows compete within a contest. `bolding` is "best", "own" or "none"."""

    label: str
    subject: str
    columns: list[Column]
    contests: list[list[Row]]
    bolding: str = "best"
    has_legend: bool = True
    is_ablation: bool = False

    @property
    def rows(self) -> list[Row]:
        return [row for contest in self.contests for row in contest]

    def of_kind(self, *kinds: str) -> list[int]:
        return [at for at, column in enumerate(self.columns) if column.kind in kinds]

    def ranked(self, contest: list[Row], at: int) -> list[Row]:
        rows = [row for row in contest if at in row.values]
        return sorted(rows, key=lambda row: row.values[at], reverse=self.columns[at].metric.step > 0)

    def settle(self, chance: Chance) -> None:
        """Works out the averages and the bold cells. Authors take a mean before they round its parts."""
        scores = self.of_kind("score")
        for row in self.rows:
            for at in self.of_kind("average", "all"):
                digits = self.columns[at].metric.digits
                weights = [1 if self.columns[at].kind == "average" else 3**each for each in range(len(scores))]
                exact = [float(row.values[each]) + chance.uniform(-0.49, 0.49) / 10**digits for each in scores]
                mean = sum(weight * value for weight, value in zip(weights, exact, strict=True)) / sum(weights)
                row.values[at] = Decimal(f"{mean:.{digits}f}")
        for contest in self.contests:
            for at in self.of_kind("score", "average", "all"):
                ranked = self.ranked(contest, at)
                best, *rest = dict.fromkeys(row.values[at] for row in ranked)
                for row in ranked:
                    if {"best": row.values[at] == best, "own": row.is_own, "none": False}[self.bolding]:
                        row.bold.add(at)
                    elif row.values[at] in rest[:1]:
                        row.second.add(at)


def comparison(chance: Chance, area: Field, label: str, data_sets: list[str], names: list[str]) -> Results:
    """The paper's method, which is the first of `names`, against baselines."""
    subject, columns = _columns(chance, area, data_sets)
    own, *others = names
    grouping = chance.choice(["none", "none", "settings", "families"])
    others = others[: 3 if grouping == "settings" else chance.randint(4, 6)]
    contests = []
    for setting in area.settings if grouping == "settings" else [""]:
        rows = [*(Row(name, setting) for name in others), Row(own, setting, is_own=True)]
        if grouping == "families":
            for at, row in enumerate(rows):
                row.group = area.families[at >= len(rows) // 2]
        contests.append(rows)
    bolding = chance.choice(["best"] * 6 + ["own", "none"])
    results = Results(label, subject, columns, contests, bolding, has_legend=chance.happens(0.65))
    _fill(chance, results)
    results.settle(chance)
    return results


def ablation(chance: Chance, label: str, main: Results) -> Results:
    """Its last row repeats the main table's."""
    parts = ["Gate", "Memory", "Warm-up"]
    full = main.rows[-1]
    kept = main.of_kind("score")[:3]
    ticks = [Column((part,), SIZE, kind="tick") for part in parts] if chance.happens(0.5) else []
    rows = [Row(f"w/o {part.lower()}", ticks={0, 1, 2} - {at}) for at, part in enumerate(parts)]
    rows.append(Row(chance.choice(["Full model", full.name]), is_own=True, ticks={0, 1, 2}))
    for at, source in enumerate(kept, len(ticks)):
        metric = main.columns[source].metric
        for row in rows:
            loss = 0 if row.is_own else chance.number(0.3 * metric.step, 2 * metric.step, metric.digits)
            row.values[at] = full.values[source] - loss
    subject = f"Ablation of {full.name}{f' ({full.group})' if main.contests[1:] else ''}. {main.subject}"
    results = Results(label, subject, ticks + [main.columns[at] for at in kept], [rows], is_ablation=True)
    results.settle(chance)
    return results


def plant_bold(chance: Chance, results: Results) -> Fault | None:
    """Moves the bold of one column to a cell that is clearly worse."""
    contest, at = chance.choice(results.contests), chance.choice(results.of_kind("score"))
    best, runner_up, *_ = results.ranked(contest, at)
    margin = abs(best.values[at] - runner_up.values[at])
    if results.bolding != "best" or margin <= max(best.spreads.get(at, 0), runner_up.spreads.get(at, 0)):
        return None
    best.bold.remove(at)
    runner_up.bold.add(at)
    best.second.add(at)
    runner_up.second.remove(at)
    # With nothing but their own row in bold, only the caption can tell that bold means best.
    results.has_legend |= not any(row.bold for row in results.rows if not row.is_own)
    numbers = (str(runner_up.values[at]), str(best.values[at]))
    return Fault("bold-not-best", results.label, numbers, f"{runner_up.name} is bold, but {best.name} is better")


def plant_average(chance: Chance, results: Results) -> Fault | None:
    """Flatters the best average or lowers the worst, so that the bold stays right."""
    for at in results.of_kind("average"):
        metric, ranked = results.columns[at].metric, results.ranked(chance.choice(results.contests), at)
        row, sign = chance.choice([(ranked[0], 1), (ranked[-1], -1)])
        mean = row.values[at]
        row.values[at] += sign * chance.number(0.3 * metric.step, metric.step, metric.digits)
        return Fault("average-differs", results.label, (str(row.values[at]),), f"{row.name} has a mean of {mean}")
    return None


def _columns(chance: Chance, area: Field, data_sets: list[str]) -> tuple[str, list[Column]]:
    shape, main, (first, second, *_) = chance.choice(SHAPES), area.metrics[0], data_sets
    two = [main, chance.choice(area.metrics[1:])]
    if shape in ("data sets", "data sets by metrics"):
        above = (main.heading,) if shape == "data sets by metrics" else ()
        columns = [Column((*above, name), main, name) for name in data_sets]
        last = chance.choice(["Avg.", "Average", "Mean", "Avg", "All"])
        columns.append(Column((*above, last), main, kind="all" if last == "All" else "average"))
        return f"Results ({main.words}) on {area.task} benchmarks.", columns
    if shape == "metrics":
        costs = [Column((cost.heading,), cost, first, kind="cost") for cost in (SIZE, TIME)]
        scores = [Column((metric.heading,), metric, first) for metric in area.metrics]
        return f"Comparison with earlier methods on {first}.", [costs[0], *scores, costs[1]]
    if shape == "both":
        columns = [Column((name, metric.heading), metric, name) for name in data_sets[:3] for metric in two]
        return f"Quantitative results for {area.task}.", columns
    splits = [(name, split) for name in (first, second) for split in ("Dev", "Test")]
    if shape == "splits":
        columns = [Column((name, split), main, name, split) for name, split in splits]
        return f"Development and test {main.words} on {first} and {second}.", columns
    columns = [Column((name, split, each.heading), each, name, split) for name, split in splits for each in two]
    return f"Results on {first} and {second}.", columns


def _fill(chance: Chance, results: Results) -> None:
    has_spreads, has_gaps = chance.happens(0.4), not results.of_kind("average", "all") and chance.happens(0.3)
    scores = results.of_kind("score")
    lost = chance.choice(scores[1:]) if chance.happens(0.6) else None
    for at in results.of_kind("score", "cost"):
        column = results.columns[at]
        metric = column.metric
        level = metric.usual + chance.uniform(-4, 2) * metric.step
        for number, contest in enumerate(results.contests):
            for place, row in enumerate(reversed(contest)):
                if column.kind == "cost":
                    share = (0.3, 0.5) if row.is_own else (0.7, 2.5)
                    row.values[at] = chance.number(*(each * metric.usual for each in share), metric.digits)
                    continue
                behind = chance.uniform(0.5, 1.3) + 0.7 * (place - 1) if place else 0
                behind = -0.6 if at == lost and place == 1 else behind
                row.values[at] = Decimal(f"{level + (2.3 * number - behind) * metric.step:.{metric.digits}f}")
                if has_spreads:
                    row.spreads[at] = abs(chance.number(0.1 * metric.step, 0.35 * metric.step, metric.digits))
    if has_gaps:
        row, at = results.rows[0], chance.choice(scores)
        del row.values[at]
        row.spreads.pop(at, None)
