"""A paper's page: the reading's digest first, and what the other rooms have on it in a second request."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from notes.desk.showcase import Showcase
from notes.passes.reading.queries import get_reading, my_reading_of, visible_readings
from readings.papers.latex_sources import prepare_maths
from readings.papers.models import Paper
from readings.papers.queries import get_paper
from readings.teams.access import ReaderRequest


@require_safe
def paper_page(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id)
    if paper.pk != paper_id:
        return redirect(paper)
    return _page(request, paper, _my_worksheet(request, paper))


@require_safe
def reading_page(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = Showcase(request.viewer, get_reading(request.viewer, reading_id))
    return _page(request, worksheet.paper, worksheet)


@require_safe
def paper_sections(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    return _sections(request, get_paper(request.viewer, paper_id), None)


@require_safe
def reading_sections(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    worksheet = Showcase(request.viewer, get_reading(request.viewer, reading_id))
    return _sections(request, worksheet.paper, worksheet)


def _my_worksheet(request: ReaderRequest, paper: Paper) -> Showcase | None:
    reading = my_reading_of(request.viewer, paper)
    return Showcase(request.viewer, reading) if reading else None


def _page(request: ReaderRequest, paper: Paper, worksheet: Showcase | None) -> HttpResponse:
    prepare_maths(paper=paper, viewer=request.viewer)
    context = {
        "paper": paper,
        "worksheet": worksheet,
        "reading": worksheet.reading if worksheet else None,
        "writes": request.viewer.writes_in(paper.library_id),
        "reviews_url": paper.reviews_url or f"https://openreview.net/search?{urlencode({'term': paper.title})}",
    }
    return render(request, "notes/desk/paper.html", context)


def _sections(request: ReaderRequest, paper: Paper, worksheet: Showcase | None) -> HttpResponse:
    others = visible_readings(request.viewer).filter(paper=paper).select_related("reader").order_by("-passes_done")
    context: dict[str, Any] = {"paper": paper, "worksheet": worksheet}
    context["others"] = others.exclude(pk=worksheet.reading.pk) if worksheet else others
    return render(request, "notes/desk/_sections.html", context)


@require_safe
def paper_preview(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id)
    return render(
        request, "notes/desk/_paper_preview.html", {"paper": paper, "reading": my_reading_of(request.viewer, paper)}
    )
