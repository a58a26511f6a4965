from notes.library.references.actions import relate, set_picked
from notes.library.references.follow import follow
from readings.citations.queries import references_of
from tests.access.world import MARKER
from tests.support.citing import cite
from tests.support.making import make_paper, write


def furnish(world):
    source = make_paper(world.owner, "The Paper That Led Here")
    [incoming] = cite(source, world.paper)
    follow(viewer=world.viewer, work=incoming.work, source=source)
    write(world.reading.scope, world.reading.trails.get().slot, MARKER)
    reference = references_of(world.paper.pk).first()
    set_picked(reading=world.reading, prompt="background", work=reference.work, picked=True)
    relate(reading=world.reading, kind="builds_on", target=source)
    return {"reference_id": reference.pk, "relation_id": world.reading.relations.get().pk}
