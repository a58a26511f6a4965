"""The tables of a summary's results, read as methods and metrics."""

import re
from dataclasses import dataclass, field

from notes.evidence.critique.blocks import Block, Kind
from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import Summary
from notes.evidence.critique.wording import DIRECTION
from notes.evidence.tables.numbers import read_cell
from notes.passes.method.spread import Direction, Score

# Columns that describe a row, or are worked out from the others, and so have no better or worse.
_DESCRIPTIVE = re.compile(
    r"[#Δ∆σ±]|\b(?:years?|layers|depth|width|heads|size|dim\w*|param\w*|seeds?|runs|trials|epochs|batch|gpus?|machines|"
    r"length|gain|gap|delta|diff\w*|change|improvement|std|sd|spread|deviation|ci|rank|table|source|notes?|examples|"
    r"values?|count|number|speed-?up|ratio)\b|^.$",
    re.I,
)
_COST = re.compile(r"\b(?:costs?|\w?flops?|compute|time|memory|hours|days|steps)\b", re.I)
_SPREAD_COLUMN = re.compile(r"[σ±]|\b(?:std|sd|spread|deviation)\b", re.I)
_TRANSPOSED = re.compile(r"metrics?|measures?", re.I)
_SIZE = re.compile(r"[()]|\b(?:tiny|small|base|medium|big|large|xl|huge|model)\b", re.I)
_ROLE = re.compile(r"\b(?:baseline|ours|proposed|previous|prior)\b", re.I)


@dataclass
class Metric:
    name: str
    line: int
    direction: Direction | None
    scores: dict[str, Score] = field(default_factory=dict)  # by method
    is_cost: bool = False
    # Only an embedded table says these itself. The rivals are the paper's best method and the best baseline.
    is_defined: bool = False
    rivals: tuple[str, str] | None = None
    group: str = ""


@dataclass(frozen=True)
class Embed:
    name: str
    url: str
    is_confirmed: bool
    has_rivals: bool


@dataclass
class Table:
    line: int
    metrics: list[Metric]
    has_spread: bool
    names_baseline: bool
    embed: Embed | None = None

    @property
    def compares(self) -> bool:
        if self.embed and self.embed.is_confirmed:
            return self.embed.has_rivals
        return any(len(metric.scores) > 1 and not _all_proposed(list(metric.scores)) for metric in self.metrics)


def _all_proposed(methods: list[str]) -> bool:
    """Whether the rows are only sizes of one model, as "Net (base)" and "Net (big)" are."""
    families = {_SIZE.sub("", method).strip(" ,-") for method in methods}
    return len(families) == 1 or all(re.search(r"\b(?:ours|proposed)\b", method, re.I) for method in methods)


def direction_in(text: str) -> Direction | None:
    if not (found := DIRECTION.search(text)):
        return None
    return Direction.UP if found[0] in "↑⬆▲" or found["up"] or found["up2"] else Direction.DOWN


def results_tables(summary: Summary) -> list[Table]:
    tables = (_read(block, summary) for block in summary.within(Part.RESULTS) if block.kind is Kind.TABLE)
    return [table for table in tables if table.metrics]


def _read(block: Block, summary: Summary) -> Table:
    width = max(len(row.cells) for row in block.rows)
    grid = [[summary.masked.read(cell) for cell in row.cells] + [""] * (width - len(row.cells)) for row in block.rows]
    header = " ".join(grid[0])
    lines = [block.line] * width
    if (column := _metric_column(grid)) is not None:
        names = ["", *(" ".join(row[: column + 1]) for row in grid[1:])]
        grid = [names, *map(list, list(zip(*grid, strict=True))[column + 1 :])]
        grid = [row for row in grid if not _DESCRIPTIVE.search(row[0]) or len(row[0]) == 1]
        lines = [row.line for row in block.rows]
    metrics: list[Metric] = []
    methods = _distinct([row[0] for row in grid[1:]])
    for index, name in enumerate(grid[0][1:], 1):
        cells = {
            method: row[index] for method, row in zip(methods, grid[1:], strict=True) if re.search(r"\w", row[index])
        }
        scores = {method: score for method, cell in cells.items() if (score := _score(cell))}
        direction = direction_in(name)
        if not scores or 2 * len(scores) < len(cells):
            continue
        if direction or not _DESCRIPTIVE.search(name):
            metrics.append(Metric(name, lines[index], direction, scores, is_cost=bool(_COST.search(name))))
        elif metrics and _SPREAD_COLUMN.search(name):
            beside = metrics[-1].scores
            beside |= {method: Score(beside[method].value, scores[method].value) for method in beside.keys() & scores}
    spread = any(score.spread is not None for metric in metrics for score in metric.scores.values())
    spread = spread or "±" in summary.masked.read(block.text) or bool(_SPREAD_COLUMN.search(header))
    return Table(
        block.line, metrics, spread, names_baseline=bool(re.search(r"baseline|previous|prior|\bvs\b", header, re.I))
    )


def _metric_column(grid: list[list[str]]) -> int | None:
    """The column that names the metrics, in a table that has a row for each metric and a column for each method."""
    if any(direction_in(name) for name in grid[0]):
        return None
    for index, name in enumerate(grid[0][:3]):
        if _TRANSPOSED.fullmatch(name) or any(direction_in(row[index]) for row in grid[1:]):
            return index
    return 0 if any(_ROLE.search(name) and not _DESCRIPTIVE.search(name) for name in grid[0][1:]) else None


def _distinct(names: list[str]) -> list[str]:
    return [name if names.count(name) == 1 else f"{name} {index}" for index, name in enumerate(names)]


def _score(text: str) -> Score | None:
    numbers = read_cell(text).numbers
    return Score(numbers[0].value, numbers[0].spread) if numbers else None
