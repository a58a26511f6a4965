"""A plan as a flat list of parts in Markdown: what is reviewed, and what is written out."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from urllib.parse import quote

from notes.evidence.plans.models import CODE, ENGINEERING, Experiment, Hyperparameter
from notes.evidence.plans.plan import Plan
from notes.evidence.tables.write import to_markdown
from notes.passes.highlights.places import as_plain_markdown
from notes.writing.cells.written import fenced
from notes.writing.texts import excerpts


@dataclass(frozen=True)
class PlanPart:
    """Where it has a text, `key` is that text's slot. The Markdown of `before` and `after` stands around the text."""

    key: str
    label: str
    url: str
    level: int = 2
    before: str = ""
    after: str = ""
    # Of the claim that `before` quotes.
    page: int | None = None

    @property
    def facts(self) -> str:
        return "\n\n".join(filter(None, [self.before, self.after]))


def plan_parts(plan: Plan, also: Container[str] = ()) -> list[PlanPart]:
    """All that is filled in, in order, and `also` these. A step that has only a list is that list's heading."""
    parts = list(_parts(plan))
    filled = [bool(part.key in also or part.facts or plan.worksheet.body(part.key).strip()) for part in parts]
    heads_a_list = [*(filled[at] and part.level == 3 for at, part in enumerate(parts) if at), False]
    return [part for at, part in enumerate(parts) if filled[at] or (part.level == 2 and heads_a_list[at])]


def _parts(plan: Plan) -> Iterator[PlanPart]:
    url = plan.url
    yield PlanPart(CODE, "Code", f"{url}#plan-code")
    for step in plan.steps:
        yield PlanPart(step.slot, step.title, f"{url}#plan-{step.key}")
        if step.key == "architecture":
            yield PlanPart("plan.hyperparameters", "Hyperparameters", f"{url}#hyperparameters", 3, _settings(plan))
        if step.key == "guidance":
            yield PlanPart("plan.components", "Components", f"{url}#components", 3, _components(plan))
    yield PlanPart(ENGINEERING, "What it took", f"{url}#plan-engineering")
    for number, experiment in enumerate(plan.experiments, 1):
        [words] = excerpts.in_words(plan.worksheet.viewer, [experiment.claim.line])
        claim = f"> {as_plain_markdown(words)}"
        label = f"Claim to check {number}"
        address, page = experiment.get_absolute_url(), experiment.claim.page
        yield PlanPart(experiment.slot, label, address, 2, claim, _finding(experiment), page)
    attempts = (f"- {as_plain_markdown(f'{attempt.label}. {attempt.sentence}')}" for attempt in plan.attempts)
    yield PlanPart("plan.reproduced", "Reproduced against claimed", f"{url}#reproduced", 2, "\n".join(attempts))


def with_page(words: str, page: int | None) -> str:
    return f"{words} (p. {page})" if page else words


def source_of(row: Hyperparameter) -> str:
    return row.get_source_display() + (f", p. {row.place.page}" if row.place and row.place.page else "")


def _settings(plan: Plan) -> str:
    if not plan.hyperparameters:
        return ""
    rows = [[row.label, row.value, source_of(row)] for row in plan.hyperparameters]
    table = to_markdown([["Name", "Value", "Source"], *rows]).strip()
    risks = as_plain_markdown(", ".join(row.label for row in plan.risks))
    return f"{table}\n\nRisks, guessed or not stated: {risks}." if risks else table


def _components(plan: Plan) -> str:
    if not plan.components:
        return ""
    rows = [
        [row.name, "Essential" if row.essential else "Optional", row.get_progress_display()] for row in plan.components
    ]
    return to_markdown([["Component", "Need", "Progress"], *rows]).strip()


def _finding(experiment: Experiment) -> str:
    blocks = []
    if experiment.repository_url:
        blocks.append(f"Run elsewhere: <{quote(experiment.repository_url, safe=':/?#@!&=+,;%')}>")
    if experiment.pasted_output.strip():
        blocks.append(fenced(experiment.pasted_output.strip("\n")))
    if experiment.outcome:
        blocks.append(f"**Outcome: {experiment.outcome}.**")
    return "\n\n".join(blocks)
