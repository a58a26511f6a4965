from notes.writing.free_notes.actions import create_note
from readings.teams.sharing import set_shared, set_trashed
from tests.access.world import MARKER


def furnish(world):
    note = create_note(viewer=world.viewer, title=f"On {MARKER}", body=f"{MARKER} is in [[{world.paper.title}]].")
    trashed = create_note(viewer=world.viewer, title=f"Against {MARKER}", body=f"See [[On {MARKER}]].")
    for scope in (note, trashed):
        set_shared(scope=scope, shared=world.shared, viewer=world.viewer)
    set_trashed(scope=trashed, trashed=True)
    return {"note_id": note.pk, "trashed_note_id": trashed.pk}
