from django.urls import reverse

from benchmarks.fillers import Page
from notes.passes.reading.queries import my_readings
from readings.teams.access import Viewer


def pages(viewer: Viewer) -> list[Page]:
    read = list(my_readings(viewer).filter(passes_done__gte=2).order_by("-touched_at")[:20])
    return [
        Page("Dashboard", ["/"], 40),
        Page("Dashboard, one stage", ["/?shelf=done", "/?shelf=to_read"], 40),
        Page("Dashboard, by tag", ["/?shelf=all&tag=sparse", "/?tag=kernel"]),
        Page("Dashboard, by title or year", ["/?sort=title", "/?shelf=all&sort=year"]),
        Page("Paper", [reverse("desk:paper", args=[reading.paper_id]) for reading in read], 30),
        Page("Paper, its later sections", [reverse("desk:reading_sections", args=[one.pk]) for one in read], htmx=True),
        Page("Desk, pass 1", [reading.desk_url(1) for reading in read]),
    ]
