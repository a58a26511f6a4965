"""The side panel of the graph, which shows a paper's entry, a note, or a work that is only cited."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from notes.library.references.queries import work_row
from notes.library.references.rows import columns, rows_of
from notes.passes.reading.queries import my_reading_of
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.folio import Folio
from notes.writing.texts.models import NOTE_BODY
from readings.citations.models import Work
from readings.citations.queries import get_work
from readings.papers.queries import get_paper
from readings.site.inputs import parse_count
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope

CITING_ON_A_CARD = 8


@require_safe
def card(request: ReaderRequest) -> HttpResponse:
    node = request.GET.get("node", "")
    if node.startswith("work-"):
        return _ghost_card(request, get_work(request.viewer, parse_count(node.removeprefix("work-"))))
    try:
        node_id = UUID(node)
    except ValueError:
        raise Http404 from None
    if note := request.viewer.scopes().filter(pk=node_id, kind=Scope.Kind.NOTE).first():
        context = {"note": note, "folio": Folio(request.viewer, note), "slot": NOTE_BODY}
        return render(request, "notes/desk/_note_card.html", context)
    paper = get_paper(request.viewer, node_id)
    reading = my_reading_of(request.viewer, paper)
    worksheet = Worksheet(request.viewer, reading) if reading else None
    return render(request, "notes/desk/_paper_card.html", {"paper": paper, "reading": reading, "worksheet": worksheet})


def _ghost_card(request: ReaderRequest, work: Work) -> HttpResponse:
    citing = Work.objects.filter(pk__in=work.references.values("paper__work"), shelved=True).order_by("-cited", "pk")
    context = {
        "row": work_row(request.viewer, work.pk),
        "citing": rows_of(citing.values(*columns())[:CITING_ON_A_CARD]),
        "writes": request.viewer.writes_in(work.library_id),
        "follow_url": reverse("references:follow"),
    }
    return render(request, "notes/desk/_ghost_card.html", context)
