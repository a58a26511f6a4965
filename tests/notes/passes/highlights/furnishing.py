from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.places import Place
from tests.access.world import MARKER
from tests.support.making import write


def furnish(world):
    claim = add_highlight(reading=world.reading, kind="believed", place=Place(quote=f"We suspect {MARKER}.", page=1))
    add_highlight(reading=world.reading, kind="doubt", place=Place(quote=f"It is plainly {MARKER}.", page=1))
    write(world.reading.scope, claim.slot, MARKER)
    return {"highlight_id": claim.pk}
