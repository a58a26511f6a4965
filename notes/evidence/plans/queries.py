from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from notes.evidence.plans.models import Component, Experiment, Hyperparameter, Reproduction
from readings.teams.access import Viewer

Row = TypeVar("Row", Hyperparameter, Component, Reproduction, Experiment)


def get_to_edit(viewer: Viewer, model: type[Row], row_id: UUID) -> Row:
    row = get_object_or_404(model.objects.select_related("reading__scope", "reading__paper"), pk=row_id)
    viewer.check(row.reading.scope, to_edit=True)
    return row


def experiments_of(reading_id: UUID) -> QuerySet[Experiment]:
    return Experiment.objects.filter(reading_id=reading_id, claim__to_check=True).select_related("claim")


def hyperparameters_of(reading_ids: Iterable[UUID]) -> dict[UUID, list[Hyperparameter]]:
    """For readings that the viewer is known to see."""
    return _by_reading(Hyperparameter.objects.filter(reading_id__in=reading_ids, removed=False))


def essential_components_of(reading_ids: Iterable[UUID]) -> dict[UUID, list[Component]]:
    """For readings that the viewer is known to see."""
    return _by_reading(Component.objects.filter(reading_id__in=reading_ids, removed=False, essential=True))


def _by_reading(rows: Iterable[Row]) -> dict[UUID, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[row.reading_id].append(row)
    return found
