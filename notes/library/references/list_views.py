"""A paper's reference list, and mending it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import retarget

from notes.library.references import queries
from notes.library.references.forms import ReferenceForm
from notes.library.references.rows import with_ticks
from readings.citations import actions
from readings.citations.models import Reference
from readings.citations.queries import get_reference
from readings.papers.models import Paper
from readings.papers.queries import get_paper
from readings.site.inputs import parse_count
from readings.teams.access import ReaderRequest

CITING_PER_PAGE = 8


@require_safe
def references(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id)
    if paper.busy and "waiting" in request.GET:
        return HttpResponse(status=204)
    return _list(request, paper)


@require_safe
def citing(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id)
    return render(
        request,
        "notes/library/references/_citing.html",
        citing_context(request, paper, parse_count(request.GET.get("from"))),
    )


def citing_context(request: ReaderRequest, paper: Paper, start: int) -> dict[str, object]:
    rows = queries.citing_rows(request.viewer, paper.pk, slice(start, start + CITING_PER_PAGE + 1))
    more_from = start + CITING_PER_PAGE if len(rows) > CITING_PER_PAGE else None
    return {"paper": paper, "citing": rows[:CITING_PER_PAGE], "more_from": more_from}


@require_http_methods(["GET", "POST"])
def add(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    return _write(request, Reference(paper=get_paper(request.viewer, paper_id, to_edit=True)))


@require_http_methods(["GET", "POST"])
def correct(request: ReaderRequest, reference_id: int) -> HttpResponse:
    return _write(request, get_reference(request.viewer, reference_id, to_edit=True))


@require_POST
def undo_match(request: ReaderRequest, reference_id: int) -> HttpResponse:
    reference = get_reference(request.viewer, reference_id, to_edit=True)
    actions.undo_match(reference=reference)
    return _list(request, reference.paper)


@require_POST
def remove(request: ReaderRequest, reference_id: int) -> HttpResponse:
    reference = get_reference(request.viewer, reference_id, to_edit=True)
    actions.remove_reference(reference=reference)
    return _list(request, reference.paper)


def _write(request: ReaderRequest, reference: Reference) -> HttpResponse:
    form = ReferenceForm(reference, request.POST if request.method == "POST" else None)
    if form.is_valid():
        actions.write_reference(reference=reference, details=form.cleaned_data)
        return _list(request, reference.paper)
    response = render(request, "notes/library/references/_reference_form.html", {"form": form, "reference": reference})
    return retarget(response, f"#reference-form-{reference.pk or 'new'}") if form.is_bound else response


def _list(request: ReaderRequest, paper: Paper) -> HttpResponse:
    rows = queries.reference_rows(request.viewer, paper.pk)
    with_ticks(request.viewer, rows)
    context = {"paper": paper, "rows": rows, "writes": request.viewer.writes_in(paper.library_id)}
    return render(request, "notes/library/references/_references.html", context)
