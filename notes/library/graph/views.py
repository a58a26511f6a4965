from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from notes.library.graph import drawing, queries
from notes.passes.reading.queries import my_readings
from notes.writing.free_notes.queries import get_note
from readings.citations.models import Work
from readings.papers.models import Paper
from readings.papers.queries import get_paper
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope

NEIGHBOURS_ON_A_PAGE = 12


@require_safe
def start(request: ReaderRequest) -> HttpResponse:
    """A library that fits on the map opens as one; a larger one around the paper that was last worked on."""
    shelved = Work.objects.filter(library_id=request.viewer.library.pk, shelved=True)
    latest = my_readings(request.viewer).order_by("-touched_at").values_list("paper_id", flat=True).first()
    if latest and shelved[queries.MOST_NEIGHBOURS :].exists():
        return redirect("graph:paper", latest)
    return redirect("graph:map")


@require_safe
def library_map(request: ReaderRequest) -> HttpResponse:
    tag = request.GET.get("tag", "").replace("\0", "")
    tags = request.viewer.library.tags.order_by("name").values_list("name", flat=True)
    return _render(request, queries.library_map(request.viewer, tag), {"tag": tag, "tags": tags})


@require_safe
def around_paper(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    return _around(request, get_paper(request.viewer, paper_id))


@require_safe
def around_note(request: ReaderRequest, note_id: UUID) -> HttpResponse:
    return _around(request, get_note(request.viewer, note_id))


def _around(request: ReaderRequest, centre: Paper | Scope) -> HttpResponse:
    limit = NEIGHBOURS_ON_A_PAGE if "inline" in request.GET else queries.MOST_NEIGHBOURS
    title = centre.name if isinstance(centre, Paper) else centre.title
    return _render(request, queries.neighbourhood(request.viewer, centre, limit), {"centre": centre, "title": title})


def _render(request: ReaderRequest, graph: queries.Graph, context: dict[str, Any]) -> HttpResponse:
    if "list" in request.GET:
        return render(request, "notes/library/graph/_list.html", {"listed": drawing.as_list(graph)})
    centre = str(context["centre"].pk) if "centre" in context else ""
    context |= {"graph": graph, "canvas": drawing.for_canvas(graph, centre), "kinds": {e.kind for e in graph.edges}}
    return render(
        request,
        "notes/library/graph/_inline.html" if "inline" in request.GET else "notes/library/graph/graph.html",
        context,
    )
