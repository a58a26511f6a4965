from urllib.parse import urlencode

from django.urls import reverse

from benchmarks.fillers import Page
from readings.citations.models import Work
from readings.teams.access import Viewer


def pages(viewer: Viewer) -> list[Page]:
    papers = Work.objects.filter(library=viewer.library, shelved=True).values_list("paper_id", flat=True)
    some = list(papers.order_by("pk")[:20])

    def around(paper_ids: list[object]) -> list[str]:
        return [reverse("graph:paper", args=[pk]) for pk in paper_ids]

    return [
        Page("Neighbourhood", around([*some]), target_ms=50),
        Page("Neighbourhood of the most cited paper", around([papers.latest("cited")]), target_ms=50),
        Page("Map", [reverse("graph:map")]),
        Page("Survey of five papers", [f"{reverse('graph:survey')}?{urlencode({'paper': some[:5]}, doseq=True)}"]),
    ]
