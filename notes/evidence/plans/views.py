from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from notes.evidence.plans import actions
from notes.evidence.plans.guidance import Guide
from notes.evidence.plans.models import Component, Experiment, Hyperparameter, Reproduction
from notes.evidence.plans.plan import Plan
from notes.evidence.plans.queries import get_to_edit
from notes.passes.highlights.places import read_place
from notes.passes.reading.models import Reading
from notes.passes.reading.queries import get_reading
from notes.passes.reading.worksheet import Worksheet
from readings.site.refusals import back
from readings.teams.access import ReaderRequest

SWITCHES = ("removed", "essential")


@require_safe
def hyperparameters(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _part(request, get_reading(request.viewer, reading_id), "hyperparameters")


@require_POST
def add_hyperparameter(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    actions.add_hyperparameter(reading=reading, **_posted(request, "name", "value", "source"))
    return _part(request, reading, "hyperparameters")


@require_POST
def take_hyperparameter(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    row = actions.take_hyperparameter(reading=reading, place=read_place(request.POST.get("selection", "")))
    response = trigger_client_event(HttpResponse(status=204), "hyperparameters:changed")
    said = " = ".join(filter(None, [row.label, row.value]))
    return trigger_client_event(response, "toast", {"value": f"“{said}” is among the hyperparameters of pass 3."})


@require_POST
def change_hyperparameter(request: ReaderRequest, hyperparameter_id: UUID) -> HttpResponse:
    row = get_to_edit(request.viewer, Hyperparameter, hyperparameter_id)
    actions.change(row=row, **_posted(request, "name", "value", "source", "removed"))
    return _part(request, row.reading, "hyperparameters")


@require_POST
def add_component(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    actions.add_component(reading=reading, **_posted(request, "name", "essential"))
    return _part(request, reading, "components")


@require_POST
def change_component(request: ReaderRequest, component_id: UUID) -> HttpResponse:
    row = get_to_edit(request.viewer, Component, component_id)
    actions.change(row=row, **_posted(request, "name", "essential", "progress", "removed"))
    return _part(request, row.reading, "components")


@require_POST
def add_reproduction(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    actions.add_reproduction(
        reading=reading, cell=request.POST.get("cell", ""), numbers=request.POST.get("numbers", "")
    )
    return _part(request, reading, "reproduced")


@require_POST
def change_reproduction(request: ReaderRequest, reproduction_id: UUID) -> HttpResponse:
    row = get_to_edit(request.viewer, Reproduction, reproduction_id)
    actions.change(row=row, **_posted(request, "numbers", "removed"))
    return _part(request, row.reading, "reproduced")


@require_safe
def experiments(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _part_if_changed(request, reading_id, "experiments", lambda plan: plan.experiment_ids)


@require_safe
def earlier(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """Each part of pass 3 that shows what the other passes say."""
    return _part_if_changed(request, reading_id, "refreshed", lambda plan: plan.earlier.digest)


@require_safe
def claimed_numbers(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _part_if_changed(request, reading_id, "claimed", lambda plan: plan.claimed_digest)


@require_POST
def change_experiment(request: ReaderRequest, experiment_id: UUID) -> HttpResponse:
    row = get_to_edit(request.viewer, Experiment, experiment_id)
    actions.change(row=row, **_posted(request, "outcome", "repository_url", "pasted_output"))
    return HttpResponse(status=204) if request.htmx else back(request)


def _posted(request: ReaderRequest, *names: str) -> dict[str, Any]:
    sent = {name: request.POST[name] for name in names if name in request.POST}
    return sent | {name: sent[name] == "on" for name in SWITCHES if name in sent}


def _part(request: ReaderRequest, reading: Reading, name: str) -> HttpResponse:
    return _rendered(request, Plan(Worksheet(request.viewer, reading)), name)


def _part_if_changed(
    request: ReaderRequest, reading_id: UUID, name: str, digest: Callable[[Plan], str]
) -> HttpResponse:
    """Nothing, while the page shows the same: a swap would disturb whoever is working there."""
    plan = Plan(Worksheet(request.viewer, get_reading(request.viewer, reading_id)))
    return HttpResponse(status=204) if request.GET.get("shown") == digest(plan) else _rendered(request, plan, name)


def _rendered(request: ReaderRequest, plan: Plan, name: str) -> HttpResponse:
    context = {"plan": plan, "guide": Guide(plan.worksheet), "worksheet": plan.worksheet}
    return render(request, f"notes/evidence/plans/_{name}.html", context)
