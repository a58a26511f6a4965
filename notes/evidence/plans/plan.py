"""A reading's plan, gathered from its texts and rows."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from notes.evidence.plans.earlier import Earlier
from notes.evidence.plans.models import (
    CODE,
    ENGINEERING,
    Component,
    Experiment,
    Hyperparameter,
    Outcome,
    Progress,
    Reproduction,
    Source,
)
from notes.evidence.plans.queries import experiments_of
from notes.evidence.plans.runs import read_runs
from notes.evidence.results.cells import ScoredCell, scored_cells
from notes.evidence.results.queries import tables_of
from notes.passes.method import spread
from notes.passes.method.plan import STEPS
from notes.passes.reading.worksheet import Worksheet

MOST_CELLS_OFFERED = 1_000


@dataclass(frozen=True)
class Attempt:
    """A reproduction, judged against its cell as the table has it now."""

    row: Reproduction
    label: str
    judged: spread.Reproduction | None

    @classmethod
    def of(cls, row: Reproduction) -> "Attempt":
        if row.table and not row.table.trashed_at and (crossing := row.table.grid.crossing(row.row, row.column)):
            grid, (method, metric) = row.table.grid, crossing
            if claimed := grid.score(method, metric):
                label = f"{grid.labels[method.id]}: {metric.heading}"
                better = metric.better if grid.confirmed else None
                return cls(row, label, spread.reproduce(read_runs(row.numbers), claimed, better))
        return cls(row, row.label, None)

    @property
    def sentence(self) -> str:
        if self.judged is None:
            return f"Reproduced {read_runs(self.row.numbers)}. The claimed number is no longer in its table."
        runs = self.judged.reproduced.runs
        return self.judged.sentence() + (f" That is the mean of {runs} runs." if runs else "")

    @property
    def agrees(self) -> bool:
        return self.judged is not None and self.judged.agreement in (spread.Agreement.SAME, spread.Agreement.WITHIN)

    @property
    def misses(self) -> bool:
        return self.judged is not None and not self.agrees


class Plan:
    """Each part is loaded when it is first asked for."""

    steps = STEPS
    sources, stages, outcomes = Source.choices, Progress.choices, Outcome.choices

    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet
        self.reading = worksheet.reading
        self.earlier = Earlier(worksheet)

    @property
    def url(self) -> str:
        return self.reading.desk_url(3)

    @property
    def is_empty(self) -> bool:
        written = any(self.worksheet.body(slot).strip() for slot in (CODE, ENGINEERING, *(step.slot for step in STEPS)))
        return not (written or self.hyperparameters or self.components or self.experiments or self.attempts)

    @property
    def hyperparameters(self) -> list[Hyperparameter]:
        return [row for row in self._hyperparameters if not row.removed]

    @property
    def risks(self) -> list[Hyperparameter]:
        return [row for row in self.hyperparameters if row.is_risk]

    @property
    def components(self) -> list[Component]:
        return [row for row in self._components if not row.removed]

    @property
    def essential(self) -> int:
        return sum(row.essential for row in self.components)

    @property
    def essential_done(self) -> int:
        return sum(row.essential and row.progress == Progress.DONE for row in self.components)

    @cached_property
    def experiments(self) -> list[Experiment]:
        return list(experiments_of(self.reading.pk))

    @property
    def experiment_ids(self) -> str:
        return "".join(experiment.pk.hex[:8] for experiment in self.experiments)

    @cached_property
    def claimed_numbers(self) -> list[ScoredCell]:
        """The authors' own rows first, since those are what one sets out to reproduce."""
        cells = sorted(
            scored_cells(tables_of(self.reading)), key=lambda cell: cell.table.grid.role_of(cell.row) != "proposed"
        )
        return cells[:MOST_CELLS_OFFERED]

    @property
    def claimed_digest(self) -> str:
        offered = [(cell.key, cell.label, str(cell.score), cell.table.name) for cell in self.claimed_numbers]
        return sha256(repr(offered).encode()).hexdigest()[:16]

    @cached_property
    def attempts(self) -> list[Attempt]:
        return [Attempt.of(row) for row in self._reproductions if not row.removed]

    @property
    def removed_hyperparameters(self) -> list[Hyperparameter]:
        return [row for row in self._hyperparameters if row.removed]

    @property
    def removed_components(self) -> list[Component]:
        return [row for row in self._components if row.removed]

    @property
    def removed_reproductions(self) -> list[Reproduction]:
        return [row for row in self._reproductions if row.removed]

    @cached_property
    def _hyperparameters(self) -> list[Hyperparameter]:
        return list(self.reading.hyperparameters.select_related("place"))

    @cached_property
    def _components(self) -> list[Component]:
        return list(self.reading.components.all())

    @cached_property
    def _reproductions(self) -> list[Reproduction]:
        return list(self.reading.reproductions.prefetch_related("table"))
