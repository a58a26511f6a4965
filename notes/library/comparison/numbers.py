"""The scores of several papers, joined on metric and data set."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from notes.evidence.results.cells import ScoredCell, scored_cells
from notes.evidence.results.models import ResultsTable
from notes.evidence.tables.meaning import Role
from notes.evidence.tables.plot import Point, plot
from readings.sources.folding import fold

# "[18]", "(Wu et al., 2016)" and "(ours)" are no part of a method's name.
_ASIDES = re.compile(r"\[[^\]]*\]|\([^()]*(?:\d{4}|et al|ours|proposed)[^()]*\)", re.I)
_PLACEHOLDERS = re.compile(r"ours?|proposed|baseline|(?:our|proposed|this|full)(?:method|model|work|paper)|row\d+")


@dataclass
class Method:
    name: str
    # By the position of the paper that reports it.
    reports: dict[int, ScoredCell] = field(default_factory=dict)

    @property
    def disputed(self) -> bool:
        """The papers differ by more than rounding."""
        values = [cell.score.value for cell in self.reports.values()]
        coarsest = Decimal(1).scaleb(max(int(value.as_tuple().exponent) for value in values))
        return len({(value / coarsest).to_integral_value(ROUND_HALF_UP) for value in values}) > 1


@dataclass
class Measure:
    first: ScoredCell
    methods: list[Method]
    papers: Sequence[str]

    @property
    def title(self) -> str:
        (metric, dataset), better = self.first.column.measure, self.first.column.better
        return f"{metric}{f' on {dataset}' if dataset else ''} {better.arrow if better else ''}".strip()

    @property
    def reporters(self) -> dict[int, str]:
        return {at: name for at, name in enumerate(self.papers) if any(at in each.reports for each in self.methods)}

    @property
    def rows(self) -> list[tuple[Method, list[ScoredCell | None]]]:
        reporters = self.reporters
        return [(method, [method.reports.get(at) for at in reporters]) for method in self.methods]

    @property
    def disputes(self) -> list[str]:
        return [
            f"The papers differ on {method.name}: "
            + ", ".join(f"{cell.score} in {self.papers[at]}" for at, cell in method.reports.items())
            + "."
            for method in self.methods
            if method.disputed
        ]

    @property
    def plot(self) -> str:
        points = []
        for method in self.methods:
            reports = sorted(method.reports.items(), key=lambda report: report[1].row.role is not Role.PROPOSED)
            for at, cell in reports if method.disputed else reports[:1]:
                label = f"{method.name} ({self.papers[at]})" if method.disputed else method.name
                points.append(Point(label, cell.score, cell.row.role))
        return plot(points, self.title)


def join(papers: Sequence[str], tables: Mapping[int, Sequence[ResultsTable]]) -> list[Measure]:
    """`papers` are short names. What most papers report comes first, and in each measure the best score."""
    joined: defaultdict[tuple[str, ...], dict[str, Method]] = defaultdict(dict)
    for at, own in sorted(tables.items()):
        for cell in scored_cells(own):
            if cell.row.role in (Role.PROPOSED, Role.BASELINE):
                name = " ".join(_ASIDES.sub("", cell.method).split()) or cell.method
                if _PLACEHOLDERS.fullmatch(_key(name)):
                    name = f"{name} ({papers[at]})"
                methods = joined[tuple(map(_key, cell.column.measure))]
                known = methods.get(_key(name))
                if known and at in known.reports and known.reports[at].score != cell.score:
                    name = f"{cell.method} ({cell.table.name})"  # One paper gives it twice, in different settings.
                methods.setdefault(_key(name), Method(name)).reports.setdefault(at, cell)
    measures = [_measure(list(methods.values()), papers) for methods in joined.values()]
    return sorted(measures, key=lambda measure: -len(measure.reporters))


def _measure(methods: list[Method], papers: Sequence[str]) -> Measure:
    first = next(iter(methods[0].reports.values()))
    if better := first.column.better:
        methods.sort(key=lambda method: -max(cell.score.value * better.sign for cell in method.reports.values()))
    return Measure(first, methods, papers)


def _key(name: str) -> str:
    return re.sub(r"[^\w+]|_", "", fold(name))
