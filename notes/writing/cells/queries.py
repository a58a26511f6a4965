from collections.abc import Iterable
from uuid import UUID

from notes.writing.cells.cells import Run
from notes.writing.cells.models import Transcript
from readings.teams.models import Scope


def runs_of(scope: Scope) -> dict[str, list[Run]]:
    """By slot, for a scope that the viewer is known to see."""
    return runs_by_scope([scope.pk]).get(scope.pk, {})


def runs_by_scope(scope_ids: Iterable[UUID]) -> dict[UUID, dict[str, list[Run]]]:
    found: dict[UUID, dict[str, list[Run]]] = {}
    for transcript in Transcript.objects.filter(scope_id__in=scope_ids):
        found.setdefault(transcript.scope_id, {})[transcript.slot] = [Run(**run) for run in transcript.runs]
    return found
