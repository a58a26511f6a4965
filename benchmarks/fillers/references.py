from django.urls import reverse

from benchmarks.fillers import Page, Stock
from notes.library.references import scores
from notes.library.references.models import Pick, Relation
from notes.passes.reading.queries import my_readings
from readings.citations.models import Reference
from readings.teams.access import Viewer


def fill(stock: Stock) -> None:
    random = stock.random
    first = dict(Reference.objects.filter(position=1).values_list("paper_id", "work_id"))
    read = [reading for reading in stock.readings if reading.passes_done]
    Pick.objects.bulk_create(
        Pick(reading=reading, work_id=first[reading.paper_id], prompt=random.choice(Pick.Prompt.values))
        for reading in read[::3]
    )
    Relation.objects.bulk_create(
        Relation(reading=reading, kind=random.choice(Relation.Kind.values), target=random.choice(stock.papers))
        for reading in read[::5]
    )
    scores.rebuild(stock.viewer.library.pk)


def pages(viewer: Viewer) -> list[Page]:
    papers = my_readings(viewer).order_by("-touched_at").values_list("paper_id", flat=True)[:20]
    return [
        Page("Reference list", [reverse("references:references", args=[pk]) for pk in papers], htmx=True),
        Page("Read next, 50 works", [reverse("references:read_next")]),
    ]
