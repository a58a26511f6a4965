from typing import Any
from uuid import UUID
from weakref import WeakKeyDictionary

from django.dispatch import receiver
from django.template.loader import render_to_string
from django.urls import reverse

from notes.evidence.plans.actions import open_experiment
from notes.evidence.plans.models import Experiment
from notes.evidence.plans.queries import experiments_of
from notes.passes.highlights.models import Highlight
from notes.passes.highlights.signals import highlight_saved, tested_claim_shown
from notes.passes.method.plan import STEPS
from notes.writing.texts.folio import Folio
from notes.writing.texts.slots import Slot, slots
from readings.teams.models import Scope

LABELS = {step.key: f"Plan: {step.label}" for step in STEPS} | {
    "code": "Plan: Code",
    "engineering": "Plan: What it took",
}

# A ledger's claims share one folio, and so one query.
_experiments: WeakKeyDictionary[Folio, dict[UUID, Experiment]] = WeakKeyDictionary()


@slots("plan")
def step_slot(scope: Scope, key: str) -> Slot | None:
    if scope.kind != Scope.Kind.READING or key not in LABELS:
        return None
    return Slot(LABELS[key], f"{reverse('desk:pass', args=[scope.pk, 3])}#plan-{key}")


@slots("experiment")
def experiment_slot(scope: Scope, experiment_id: str) -> Slot | None:
    try:
        experiment = Experiment(pk=UUID(experiment_id), reading_id=scope.pk)
    except ValueError:
        return None
    is_one = scope.kind == Scope.Kind.READING and str(experiment.pk) == experiment_id
    return Slot("Experiment", experiment.get_absolute_url()) if is_one else None


@receiver(highlight_saved)
def put_claim_under_test(highlight: Highlight, **kwargs: Any) -> None:
    if highlight.to_check:
        open_experiment(claim=highlight)


@receiver(tested_claim_shown)
def outcome_of_a_claim(claim: Highlight, folio: Folio, **kwargs: Any) -> str | None:
    if folio not in _experiments:
        _experiments[folio] = {each.claim_id: each for each in experiments_of(claim.reading_id)}
    experiment = _experiments[folio].get(claim.pk)
    return render_to_string("notes/evidence/plans/_outcome.html", {"experiment": experiment}) if experiment else None
