"""A table's one plot: all its gaps against their spreads, or the scores of a metric that the reader asks for."""

from dataclasses import dataclass

from notes.evidence.results.grid import Grid
from notes.evidence.results.metrics import Metric, entries
from notes.evidence.results.outcome import Outcome
from notes.evidence.results.standing import share_a_scale
from notes.evidence.tables.gap_plot import PlottedGap, gap_plot
from notes.evidence.tables.plot import Point, plot
from notes.evidence.tables.units import on_one_scale


@dataclass(frozen=True)
class Plot:
    svg: str
    title: str
    # That of its metric; the plot of gaps has none.
    key: str = ""


def plot_of(outcome: Outcome, key: str | None = None) -> Plot | None:
    """Until something is weighed there are no gaps, and the first metric's scores stand in."""
    asked = [metric for metric in outcome.metrics if metric.key == key]
    if outcome.lines and not asked:
        gaps = [PlottedGap(line.title, line.match.gain, line.weighing.group) for line in outcome.lines]
        relative = not share_a_scale([line.gap for line in outcome.lines])
        return Plot(gap_plot(gaps, outcome.shared_heading, relative=relative), "gaps")
    return next(filter(None, (_scores(outcome.grid, metric) for metric in asked + outcome.metrics)), None)


def _scores(grid: Grid, metric: Metric) -> Plot | None:
    if not (scored := entries(grid, metric, grid.rows)):
        return None
    spent = grid.cost_column(metric.column)
    given = {each.row.id: cost for each in scored if spent and (cost := grid.holding(each.row, spent).number)}
    scaled = on_one_scale(*given.values(), assumed=spent.cost[1]) if spent and given else None
    costs = {key: number.value for key, number in zip(given, scaled, strict=True)} if scaled else {}
    points = [Point(each.label, each.score, grid.role_of(each.row), costs.get(each.row.id)) for each in scored]
    axis = _with_unit(spent.cost[0], scaled[0].unit) if spent and scaled else ""
    return Plot(plot(points, _with_unit(metric.heading, scored[0].unit), axis), metric.title, metric.key)


def _with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit and f"({unit})" not in name else name
