from uuid import UUID

from django.shortcuts import get_object_or_404

from notes.passes.checklists.models import Checklist
from notes.passes.reading.models import Reading
from readings.teams.access import Viewer


def picked_checklists(reading: Reading) -> list[Checklist]:
    return list(reading.checklists.filter(picked=True).select_related("exhibit"))


def get_checklist(viewer: Viewer, checklist_id: UUID, *, to_edit: bool = False) -> Checklist:
    checklists = Checklist.objects.select_related("exhibit", "reading__scope", "reading__paper")
    checklist = get_object_or_404(checklists, pk=checklist_id)
    viewer.check(checklist.reading.scope, to_edit=to_edit)
    return checklist
