"""What a table's numbers come to: one sentence, a row for each metric, and what could not be weighed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile

from django.utils.text import capfirst

from notes.evidence.results.grid import Grid
from notes.evidence.results.metrics import metrics_of
from notes.evidence.results.standing import Gap, against_spreads, standing
from notes.evidence.results.weighing import Match, Obstacle, Weighing, weighings
from notes.evidence.tables.listing import listed
from notes.evidence.tables.meaning import Role
from notes.evidence.tables.model import LEVELS
from notes.passes.method.spread import Verdict

OBSTACLES = {
    Obstacle.NO_PROPOSED: "No row of theirs has a number for {}.",
    Obstacle.NO_BASELINE: "No baseline has a number for {}.",
    Obstacle.UNLIKE_UNITS: "The scores for {} are in units that do not compare. Write them in one.",
}


@dataclass(frozen=True)
class Question:
    """What the reader has to say before something is weighed. Those who cannot answer are told the `statement`."""

    question: str
    reason: str
    statement: str


@dataclass(frozen=True)
class Line:
    weighing: Weighing
    match: Match
    # The start of its metric's name, which the other metrics have too.
    shared: str

    @property
    def title(self) -> str:
        return self.weighing.metric.title.removeprefix(self.shared + LEVELS)

    @property
    def heading(self) -> str:
        return self.weighing.metric.heading.removeprefix(self.shared + LEVELS)

    @property
    def proposed_name(self) -> str:
        return self._within_group(self.match.proposed.label)

    @property
    def baseline_name(self) -> str:
        return self._within_group(self.match.baseline.label)

    @property
    def gap(self) -> Gap:
        return Gap(self.weighing.metric, self.match.gain, self.match.proposed.unit)

    @property
    def tone(self) -> str:
        return {Verdict.BEYOND: "good", Verdict.NO_SPREAD: "muted"}.get(self.match.gain.verdict, "warn")

    @property
    def cost_text(self) -> str:
        price = self.match.price
        return f"{price.cost.ratio_text}×" if price and price.cost else ""

    def _within_group(self, label: str) -> str:
        """The line stands under its group's name, which the label need not repeat."""
        method, *marks = label.split(", ")
        return ", ".join([method, *(mark for mark in marks if mark != self.weighing.group)])


@dataclass(frozen=True)
class Contest:
    group: str
    lines: list[Line]

    @cached_property
    def only_proposed(self) -> str:
        """The name of the paper's row, if it is the same on every metric."""
        return _only({line.proposed_name for line in self.lines})

    @cached_property
    def only_baseline(self) -> str:
        return _only({line.baseline_name for line in self.lines})


class Outcome:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.metrics = metrics_of(grid)
        self.weighings = weighings(grid, self.metrics)
        self.shared_heading = _shared_heading({each.metric.title for each in self.weighings if each.match})
        self.lines = [Line(each, each.match, self.shared_heading) for each in self.weighings if each.match]

    @cached_property
    def contests(self) -> list[Contest]:
        return [Contest(group, list(lines)) for group, lines in groupby(self.lines, lambda line: line.weighing.group)]

    @cached_property
    def sentence(self) -> str:
        """Empty while nothing is weighed."""
        if not self.lines:
            return ""
        gaps, groups = [line.gap for line in self.lines], [contest.group for contest in self.contests]
        said = standing(gaps, f"comparisons in {len(groups)} groups" if len(groups) > 1 else "metrics")
        if len(gaps) == 1:
            said += f" on {self.lines[0].weighing.title}"
        elif len(groups) == 1 and groups[0]:
            said = f"In “{groups[0]}”, {said}"
        spreads = against_spreads([gap.gain for gap in gaps]) if self.reports_spread else "no spread is reported"
        return f"{capfirst('; '.join(filter(None, [said, spreads, self._left_out()])))}."

    @cached_property
    def question(self) -> Question | None:
        if self.metrics and not self.grid.confirmed:
            statement = "Nothing is weighed, since the reader has not yet said which rows are the paper’s own."
            return Question("Which rows are theirs?", "Nothing is weighed until you say.", statement)
        titles = [each.metric.title for each in self.weighings if each.obstacle is Obstacle.NO_DIRECTION]
        if not titles:
            return None
        names, they = listed(titles), "It is" if len(set(titles)) == 1 else "They are"
        statement = f"The reader has not yet said whether higher or lower is better for {names}. {they} not weighed."
        return Question(f"Is higher or lower better for {names}?", f"{they} not weighed until you say.", statement)

    @property
    def in_words(self) -> str:
        """For a file, where nobody can answer the question."""
        return f"{self.sentence} {self.question.statement if self.question else ''}".strip()

    @cached_property
    def notes(self) -> list[str]:
        """Why something is not weighed, unless that is the `question`."""
        return [*self._obstacles(), *self._unread()]

    @cached_property
    def reports_spread(self) -> bool:
        numbers = (metric.number(row) for metric in self.metrics for row in self.grid.rows)
        return any(number and (number.spread is not None or number.interval) for number in numbers)

    @property
    def has_rivals(self) -> bool:
        """Whether the reader has named a row of the paper's and a baseline, even if they cannot be weighed yet."""
        roles = {self.grid.role_of(row) for row in self.grid.rows}
        return bool(self.lines) or {Role.PROPOSED, Role.BASELINE} <= roles

    @property
    def has_sigmas(self) -> bool:
        return any(line.match.gain.sigma is not None for line in self.lines)

    @property
    def has_costs(self) -> bool:
        return any(line.cost_text for line in self.lines)

    @property
    def cost_sentence(self) -> str:
        """Ratios that differ are given as a range, so that a cheap result hides no dear one."""
        prices = [line.match.price for line in self.lines if line.match.price]
        sentences = {price.cost: price.sentence for price in prices if price.cost}
        if len(sentences) < 2:
            return "".join(sentences.values())
        low, *_, high = (cost.ratio_text for cost in sorted(sentences, key=lambda cost: cost.ratio))
        span = low if low == high else f"{low} to {high}"
        return f"Their results come at {span} times the cost of the best baseline."

    def _left_out(self) -> str:
        """So that "8 of 8" is not taken for the whole table."""
        unweighed = len(self.weighings) - len(self.lines)
        unread = len({(row.id, line.weighing.metric.column.id) for line in self.lines for row in line.weighing.unread})
        thing = "comparison" if len(self.grid.contests) > 1 else "metric"
        clauses = [
            unweighed and f"{unweighed} more {thing}{' is' if unweighed == 1 else 's are'} not weighed",
            unread and f"{unread} unread {'cell is' if unread == 1 else 'cells are'} left out",
        ]
        return " and ".join(clause for clause in clauses if clause)

    def _obstacles(self) -> Iterator[str]:
        in_group = defaultdict(set)
        for each in self.weighings:
            in_group[each.group].add(each.obstacle)
        for obstacle, words in OBSTACLES.items():
            names = [
                f"“{each.group}”" if each.group and in_group[each.group] == {obstacle} else each.title
                for each in self.weighings
                if each.obstacle is obstacle
            ]
            if names:
                yield words.format(listed(names))

    def _unread(self) -> Iterator[str]:
        labels = self.grid.labels
        cells = [f"{labels[row.id]} on {each.metric.column.title}" for each in self.weighings for row in each.unread]
        if cells:
            yield f"Left out, as no single number was read: {listed(cells)}."


def _shared_heading(titles: set[str]) -> str:
    """The levels of the header that span all of these columns."""
    levels = zip(*(title.split(LEVELS)[:-1] for title in titles), strict=False)
    spanning = takewhile(lambda names: len(set(names)) == 1, levels)
    return LEVELS.join(names[0] for names in spanning) if len(titles) > 1 else ""


def _only(names: set[str]) -> str:
    return names.pop() if len(names) == 1 else ""
