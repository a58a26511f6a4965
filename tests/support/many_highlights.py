"""Highlights by the thousand, in the mix of kinds that a reader would have."""

from random import Random

from notes.passes.highlights.models import CLAIM_KINDS, Highlight
from notes.writing.texts.models import Text

SHARES = {"highlight": 45, "measured": 12, "believed": 10, "speculated": 6, "doubt": 12, "limitation": 5, "later": 10}
WORDS = "the gate lowers the error of every small network that was trained on the same data for as many steps"


def mark_many(reading, count):
    """Every fourth has a comment, and every fiftieth was removed."""
    random, file = Random(count), reading.paper.file
    exhibits = [None, *reading.paper.exhibits.all()]
    made = []
    for number, kind in enumerate(random.choices(list(SHARES), list(SHARES.values()), k=count)):
        page, top = 1 + number * file.pages // count, round(random.uniform(0.1, 0.85), 4)
        lines = [[0.4, top, 0.88, top + 0.012], [0.12, top + 0.014, 0.5, top + 0.026]]
        removed = number % 50 == 49
        made.append(
            Highlight(
                reading=reading,
                kind="quote" if removed else kind,
                removed_kind=kind if removed else "",
                quote=f"Passage {number} says that {WORDS}.",
                prefix=WORDS[:48],
                suffix=WORDS[-48:],
                page=page,
                file=file,
                boxes=[{"page": page, "box": box} for box in lines],
                support=random.choice(exhibits) if kind in CLAIM_KINDS else None,
            )
        )
    Highlight.objects.bulk_create(made)
    Text.objects.bulk_create(
        Text(scope=reading.scope, slot=one.slot, body=WORDS, html=f"<p>{WORDS}</p>", version=1, rendered=True)
        for one in made[::4]
    )
    return made
