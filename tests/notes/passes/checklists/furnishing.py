from notes.passes.checklists.actions import name_exhibit
from tests.access.world import MARKER
from tests.support.making import write


def furnish(world):
    checklist = name_exhibit(reading=world.reading, kind="table", label="9")
    write(world.reading.scope, checklist.slot("cost"), MARKER)
    return {"checklist_id": checklist.pk, "exhibit_id": world.values.get("exhibit_id", checklist.exhibit_id)}
