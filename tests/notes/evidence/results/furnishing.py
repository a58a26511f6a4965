from tests.access.world import MARKER
from tests.support.tables import confirmed_table


def furnish(world):
    table = confirmed_table(reading=world.reading, text=f"Method,BLEU\n{MARKER},20.1\nOurs,21.5", title=MARKER)
    return {"table_id": table.pk}
