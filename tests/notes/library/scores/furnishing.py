from notes.library.scores.actions import answer
from notes.library.scores.joining import Kind


def furnish(world):
    answer(viewer=world.viewer, kind=Kind.METHOD, names={"gate": "Gate", "gatev1": "Gate v1"}, same=True)
    return {}
