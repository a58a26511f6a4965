"""The desk: the paper on the left, and on the right the panel of the open tab."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from notes.desk.tabs import tabs_of
from notes.evidence.results.queries import get_table
from notes.passes.reading.actions import start_reading
from notes.passes.reading.queries import get_reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.folio import Folio
from readings.papers.latex_sources import prepare_maths
from readings.papers.models import Paper
from readings.papers.queries import get_paper
from readings.papers.signals import paper_opened
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope

# The desk's script sends this header when it wants a panel without the desk around it.
PANEL_ONLY = "X-Panel"


@require_safe
def read(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id)
    if not request.viewer.writes_in(paper.library_id):
        return redirect("papers:pdf", paper.file_id) if paper.file_id else redirect(paper)
    return redirect(start_reading(viewer=request.viewer, paper=paper).desk_url())


@require_safe
def desk(request: ReaderRequest, reading_id: UUID, number: int) -> HttpResponse:
    worksheet = _worksheet(request, reading_id)
    return _desk(request, worksheet, f"pass{number}")


@require_safe
def summary(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return _desk(request, _worksheet(request, reading_id), "summary")


@require_safe
def notes(request: ReaderRequest, reading_id: UUID, note_id: UUID | None = None) -> HttpResponse:
    """The paper's scratchpad, or a note of its library."""
    worksheet = _worksheet(request, reading_id)
    if not note_id:
        return _desk(request, worksheet, "notes")
    note = request.viewer.get_scope(note_id)
    if note.kind != Scope.Kind.NOTE or note.library_id != worksheet.reading.library_id:
        return redirect(note)
    return _desk(request, worksheet, "notes", {"note": note, "folio": Folio(request.viewer, note)})


@require_safe
def table(request: ReaderRequest, reading_id: UUID, table_id: UUID) -> HttpResponse:
    results = get_table(request.viewer, table_id)
    if results.reading_id != reading_id:
        raise Http404
    return _desk(request, Worksheet(request.viewer, results.reading), "table", {"table": results})


@require_safe
def pane(request: ReaderRequest, reading_id: UUID, number: int) -> HttpResponse:
    """The left half and the title, which a desk asks for while its PDF is on the way."""
    worksheet = _worksheet(request, reading_id)
    if worksheet.paper.busy and request.GET.get("seen") == worksheet.paper.progress:
        return HttpResponse(status=204)
    prepare_maths(paper=worksheet.paper, viewer=request.viewer)
    return render(request, "notes/desk/_arrival.html", {"worksheet": worksheet, "number": number})


def _worksheet(request: ReaderRequest, reading_id: UUID) -> Worksheet:
    return Worksheet(request.viewer, get_reading(request.viewer, reading_id))


# Everything at the desk is sent by scripts, so no form is there to ask for the cookie.
@ensure_csrf_cookie
def _desk(request: ReaderRequest, worksheet: Worksheet, name: str, more: dict[str, Any] | None = None) -> HttpResponse:
    reading, tabs = worksheet.reading, tabs_of(worksheet)
    tab = tabs[name]
    context = {"worksheet": worksheet, "reading": reading, "tab": tab, "number": tab.number or reading.current_pass}
    context |= more or {}
    if PANEL_ONLY in request.headers:
        response = render(request, "notes/desk/_panel.html", context)
    else:
        paper_opened.send(Paper, paper=worksheet.paper, viewer=request.viewer)
        response = render(request, "notes/desk/desk.html", context | {"tabs": tabs.values()})
    patch_vary_headers(response, [PANEL_ONLY])
    return response
