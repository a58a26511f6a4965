from notes.evidence.results.actions import paste_table
from tests.access.world import MARKER


def furnish(world):
    table = paste_table(reading=world.reading, text=f"Method,BLEU\n{MARKER},20.1\nOurs,21.5", title=MARKER)
    return {"table_id": table.pk}
