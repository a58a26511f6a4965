"""The desk: the paper on the left, the current pass's worksheet on the right."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from notes.passes.method.passes import GOALS, recommended
from notes.passes.reading.actions import start_reading
from notes.passes.reading.queries import get_reading, next_to_read
from notes.passes.reading.worksheet import Worksheet
from readings.papers.models import Paper
from readings.papers.queries import get_paper
from readings.papers.signals import paper_opened
from readings.teams.access import ReaderRequest


@require_safe
def read(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id)
    if not request.viewer.writes_in(paper.library_id):
        return redirect("papers:pdf", paper.file_id) if paper.file_id else redirect(paper)
    return redirect(start_reading(viewer=request.viewer, paper=paper).desk_url())


@require_safe
def desk(request: ReaderRequest, reading_id: UUID, number: int) -> HttpResponse:
    worksheet = Worksheet(request.viewer, get_reading(request.viewer, reading_id))
    paper_opened.send(Paper, paper=worksheet.paper, viewer=request.viewer)
    exhibits = worksheet.paper.exhibits.filter(hidden=False).only("paper_id", "kind", "label")
    return render(
        request, "notes/desk/desk.html", _context(worksheet, number) | {"goals": GOALS.values(), "exhibits": exhibits}
    )


@require_safe
def pane(request: ReaderRequest, reading_id: UUID, number: int) -> HttpResponse:
    """The left half and the title, which a desk asks for while its PDF is on the way."""
    worksheet = Worksheet(request.viewer, get_reading(request.viewer, reading_id))
    if worksheet.paper.busy and request.GET.get("seen") == worksheet.paper.progress:
        return HttpResponse(status=204)
    return render(request, "notes/desk/_arrival.html", {"worksheet": worksheet, "number": number})


@require_safe
def decision(request: ReaderRequest, reading_id: UUID, number: int) -> HttpResponse:
    worksheet = Worksheet(request.viewer, get_reading(request.viewer, reading_id))
    return render(request, "notes/desk/_decision.html", _context(worksheet, number))


def _context(worksheet: Worksheet, number: int) -> dict[str, Any]:
    reading = worksheet.reading
    triaging = number == 1 and worksheet.editable
    return {
        "worksheet": worksheet,
        "reading": reading,
        "number": number,
        "pass": worksheet.passes[number],
        "recommended": recommended(reading.goal, number),
        "goal": GOALS[reading.goal],
        "following": next_to_read(worksheet.viewer.within(reading.library_id), after=reading) if triaging else None,
    }
