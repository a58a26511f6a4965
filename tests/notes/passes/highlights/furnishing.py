import io

from django.core.files.storage import default_storage

from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.places import Place
from readings.papers.crops import crop_name
from tests.access.world import MARKER
from tests.support.making import write


def furnish(world):
    where = {"page": 1, "file": world.paper.file_id, "boxes": [{"page": 1, "box": (0.1, 0.1, 0.5, 0.2)}]}
    claim = add_highlight(reading=world.reading, kind="believed", place=Place(quote=f"We suspect {MARKER}.", **where))
    default_storage.save(crop_name(claim.file, claim.crop), io.BytesIO(b"picture"))  # spares each walk a child process
    add_highlight(reading=world.reading, kind="doubt", place=Place(quote=f"It is plainly {MARKER}.", page=1))
    write(world.reading.scope, claim.slot, MARKER)
    return {"highlight_id": claim.pk}
