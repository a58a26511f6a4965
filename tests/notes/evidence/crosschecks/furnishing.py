from notes.evidence.crosschecks.models import Ruling
from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.places import Place
from tests.access.world import MARKER


def furnish(world):
    doubt = add_highlight(reading=world.reading, kind="doubt", place=Place(quote=f"It reaches {MARKER}."))
    Ruling.objects.create(reading=world.reading, key=f"text-differs:1:{MARKER}", dismissed=True, doubt=doubt)
