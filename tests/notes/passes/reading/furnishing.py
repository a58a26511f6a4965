from notes.passes.reading.actions import set_cite
from notes.passes.reading.piles import begin_pile
from tests.access.world import MARKER


def furnish(world):
    set_cite(reading=world.reading, cite="maybe")
    pile = begin_pile(viewer=world.viewer, name=MARKER, paper_ids=[world.paper.pk])
    return {"pile_id": pile.pk, "position": 1}
