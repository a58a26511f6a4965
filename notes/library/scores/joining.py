"""Joins the series of several papers: what is surely the same, and what the reader has said is."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from itertools import combinations, product

from notes.evidence.tables.meaning import Role
from notes.evidence.tables.numbers import step
from notes.library.scores.series import Entry, Series
from notes.passes.method.spread import Direction, Score

# Above this, scores that other papers give as fractions are percentages.
SURELY_PERCENT = 5


class Kind(StrEnum):
    MEASURE = "measure"
    METHOD = "method"


class Sameness:
    """A reader's answers about the keys of one kind, each as (one, other, whether they are the same)."""

    def __init__(self, answers: Iterable[tuple[str, str, bool]] = ()) -> None:
        self._groups: dict[str, frozenset[str]] = {}
        self._apart: set[frozenset[str]] = set()
        for one, other, same in answers:
            if same:
                group = self.group(one) | self.group(other)
                self._groups |= dict.fromkeys(group, group)
            else:
                self._apart.add(frozenset({one, other}))

    def group(self, key: str) -> frozenset[str]:
        return self._groups.get(key) or frozenset({key})

    def leader(self, key: str) -> str:
        return min(self._groups[key]) if key in self._groups else key

    @property
    def joined(self) -> set[frozenset[str]]:
        return set(self._groups.values())

    def is_open(self, one: str, other: str) -> bool:
        """No answer says, or implies, whether they are the same."""
        pairs = product(self.group(one), self.group(other))
        return other not in self.group(one) and not any(frozenset(pair) in self._apart for pair in pairs)


@dataclass(frozen=True)
class Answers:
    measures: Sameness = field(default_factory=Sameness)
    methods: Sameness = field(default_factory=Sameness)


@dataclass(frozen=True)
class Report:
    """One number. Its `score` is a percentage if others on its board are."""

    series: Series
    entry: Entry
    score: Score

    @property
    def value(self) -> Decimal:
        return self.score.value

    @property
    def url(self) -> str:
        return self.series.url_of(self.entry)

    @property
    def step(self) -> Decimal:
        """What its last digit stands for."""
        return step(self.value)

    def agrees_with(self, other: "Report") -> bool:
        """One may be the other, rounded or cut short."""
        return abs(self.value - other.value) < max(self.step, other.step)


@dataclass
class Method:
    reports: list[Report] = field(default_factory=list)

    @cached_property
    def lead(self) -> Report:
        """The number from its own paper, else the earliest that a paper gives."""
        return min(self.reports, key=lambda each: (not each.entry.is_own, each.series.source.year or 9999))

    @property
    def name(self) -> str:
        entry = self.lead.entry
        return entry.label if entry.key else f"{entry.label} ({self.lead.series.source.name})"

    @property
    def year(self) -> int | None:
        """Its own, where that is known."""
        if self.lead.entry.is_own:
            return self.lead.series.source.year
        return min((each.entry.cited_year for each in self.reports if each.entry.cited_year), default=None)

    @cached_property
    def by_paper(self) -> dict[str, list[Report]]:
        found = defaultdict(list)
        for report in self.reports:
            found[report.series.source.id].append(report)
        return dict(found)

    @cached_property
    def numbers(self) -> list[list[Report]]:
        """Its reports, gathered by the number that they give, the leading one first."""
        numbers = [[self.lead]]
        for report in (each for each in self.reports if each is not self.lead):
            if same := next((number for number in numbers if number[0].agrees_with(report)), None):
                same.append(report)
            else:
                numbers.append([report])
        return numbers

    @cached_property
    def disputed(self) -> bool:
        """Two papers differ by more than rounding."""
        given = {frozenset(each.value for each in reports): reports for reports in self.by_paper.values()}
        pairs = combinations(given.values(), 2)
        return any(not any(one.agrees_with(other) for one, other in product(*pair)) for pair in pairs)


@dataclass
class Board:
    """All that is reported for one metric and data set."""

    series: list[Series]
    answers: Answers

    @cached_property
    def first(self) -> Series:
        """The one that says most about what is measured."""
        return max(self.series, key=lambda each: (each.measure.names_data, len(each.key), len(each.title)))

    @cached_property
    def direction(self) -> Direction | None:
        stated = {each.direction for each in self.series if each.direction}
        return stated.pop() if len(stated) == 1 else None

    @property
    def title(self) -> str:
        return f"{self.first.title} {self.direction.arrow if self.direction else ''}".strip()

    @cached_property
    def papers(self) -> dict[str, str]:
        return {each.source.id: each.source.name for each in self.series}

    def reports_of(self, series: Series) -> list[Report]:
        is_scaled = self._has_percentages and series.is_in_fractions
        return [Report(series, each, _in_percent(each.score) if is_scaled else each.score) for each in series.entries]

    @cached_property
    def methods(self) -> list[Method]:
        """The best first. What a reader has set aside or called an ablation is no method."""
        found: defaultdict[tuple[object, ...], Method] = defaultdict(Method)
        seen = set()
        for series in self.series:
            for report in self.reports_of(series):
                entry = report.entry
                key = (self.answers.methods.leader(entry.key),) if entry.key else (series.source.id, entry.label)
                # Two readers may have made data of the same table.
                said = (key, series.source.id, series.origin.name, report.value)
                if entry.role not in (Role.ABLATION, Role.ASIDE) and said not in seen:
                    seen.add(said)
                    found[key].reports.append(report)
        sign = self.direction.sign if self.direction else 0
        return sorted(found.values(), key=lambda method: -sign * method.lead.value)

    @cached_property
    def _has_percentages(self) -> bool:
        return any(entry.score.value > SURELY_PERCENT for each in self.series for entry in each.entries)


def join(series: Sequence[Series], answers: Answers) -> list[Board]:
    """What most papers report comes first."""
    alike = defaultdict(list)
    for each in series:
        alike[answers.measures.leader(each.key)].append(each)
    return sorted((Board(found, answers) for found in alike.values()), key=lambda board: -len(board.papers))


def _in_percent(score: Score) -> Score:
    return replace(score, value=score.value.scaleb(2), spread=score.spread and score.spread.scaleb(2))
