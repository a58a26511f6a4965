from notes.exchange.imports.models import Upload
from tests.access.world import MARKER

OPEN_TO_READERS = {"imports:copy"}


def furnish(world):
    return {"upload_id": Upload.objects.create(library=world.paper.library, user=world.owner, name=MARKER).pk}
