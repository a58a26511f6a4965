from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from notes.library.references import actions, follow, queries
from notes.library.references.models import Pick, Relation, Tick
from notes.library.references.rows import columns, rows_of
from notes.passes.reading.queries import get_reading, my_reading_of
from notes.passes.reading.worksheet import Worksheet
from readings.citations.models import Work
from readings.citations.queries import get_work, references_of
from readings.papers.models import Paper
from readings.papers.queries import get_paper
from readings.site.inputs import parse_count, parse_uuid
from readings.site.refusals import Refused, back
from readings.teams.access import ReaderRequest

ON_THE_DASHBOARD = 5
ON_ITS_PAGE = 50


@require_POST
def follow_work(request: ReaderRequest) -> HttpResponse:
    work = _work(request)
    source = get_paper(request.viewer, parse_uuid(request.POST["source"])) if request.POST.get("source") else None
    paper = follow.follow(viewer=request.viewer, work=work, source=source)
    if not request.htmx:
        messages.success(request, f"“{paper.name}” is on your list.")
        return back(request)
    row = queries.work_row(request.viewer, paper.work.pk)
    return trigger_client_event(HttpResponse(row.progress), "work:followed")


@require_POST
def tick(request: ReaderRequest) -> HttpResponse:
    actions.set_known(reader=request.user, work=_work(request), known="known" in request.POST)
    return HttpResponse(status=204)


@require_POST
def dismiss(request: ReaderRequest) -> HttpResponse:
    actions.set_dismissed(reader=request.user, work=_work(request), dismissed="undo" not in request.POST)
    if request.htmx:
        return render(request, "notes/library/references/_read_next.html", read_next_context(request, ON_THE_DASHBOARD))
    return back(request)


@require_safe
def read_next(request: ReaderRequest) -> HttpResponse:
    ticks = Tick.objects.filter(reader=request.user, dismissed=True, work__library=request.viewer.library)
    dismissed = rows_of(ticks.order_by("work__title_key").values(*columns("work__")), "work__")
    return render(
        request,
        "notes/library/references/read_next.html",
        read_next_context(request, ON_ITS_PAGE) | {"dismissed": dismissed},
    )


def read_next_context(request: ReaderRequest, count: int) -> dict[str, Any]:
    return {"suggestions": queries.read_next(request.viewer, slice(count))}


@require_http_methods(["GET", "POST"])
def picks(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """GET gives the references to choose from; POST picks one or lets it go, and gives what is picked."""
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    prompt = request.GET.get("prompt", Pick.Prompt.CONTEXT)
    if request.method == "POST":
        actions.set_picked(reading=reading, prompt=prompt, work=_work(request), picked="picked" in request.POST)
    picked = queries.picks_of(request.viewer, reading)[prompt]
    context = {"worksheet": Worksheet(request.viewer, reading), "prompt": prompt, "picked": picked}
    if request.method == "POST":
        return render(request, "notes/library/references/_picked.html", context | {"removable": True})
    rows = {row.id: row for row in queries.reference_rows(request.viewer, reading.paper_id)}
    return render(
        request,
        "notes/library/references/_choices.html",
        context | {"rows": rows.values(), "chosen": {row.id for row in picked}},
    )


@require_safe
def citation(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """What can be done with the reference that the reader points at in the PDF."""
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    listed = references_of(reading.paper_id).filter(position=parse_count(request.GET.get("number")))
    if not (work_id := listed.values_list("work_id", flat=True).first()):
        return HttpResponse(status=204)
    picked = reading.picks.filter(prompt=Pick.Prompt.BACKGROUND, work_id=work_id).exists()
    context = {"reading": reading, "row": queries.work_row(request.viewer, work_id), "picked": picked}
    return render(request, "notes/library/references/_citation.html", context)


@require_http_methods(["GET", "POST"])
def relate(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """GET suggests the other paper; POST states the relation."""
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    if request.method == "POST":
        if not request.POST.get("target"):
            raise Refused("Choose the other paper first.")
        target = get_paper(request.viewer, parse_uuid(request.POST["target"]))
        actions.relate(reading=reading, kind=request.POST.get("kind", ""), target=target)
        return _relations(request, reading.paper)
    if typed := request.GET.get("q", "").strip():
        rows = queries.papers_named(request.viewer.within(reading.library_id), typed)
    else:
        rows = queries.reference_rows(request.viewer, reading.paper_id, shelved_only=True)[: queries.MOST_SUGGESTED]
    rows = [row for row in rows if row.paper_id != reading.paper_id]
    return render(request, "notes/library/references/_targets.html", {"rows": rows, "typed": typed})


@require_POST
def unrelate(request: ReaderRequest, relation_id: UUID) -> HttpResponse:
    relation = get_object_or_404(Relation.objects.select_related("reading__scope", "reading__paper"), pk=relation_id)
    request.viewer.check(relation.reading.scope, to_edit=True)
    relation.delete()
    return _relations(request, relation.reading.paper)


@require_POST
def settle_lookup(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    if "candidate" in request.POST:
        paper = follow.take_candidate(paper=paper, identifier=request.POST["candidate"], by=request.user)
    elif "again" in request.POST:
        follow.look_up_later(paper=paper)
    else:
        follow.keep_bare(paper=paper)
    return redirect(paper)


def relations_context(request: ReaderRequest, paper: Paper, reading_id: UUID | None) -> dict[str, Any]:
    relations = queries.relations_of(request.viewer, paper)
    return {"paper": paper, "relations": relations, "reading_id": reading_id, "kinds": Relation.Kind.choices}


def _relations(request: ReaderRequest, paper: Paper) -> HttpResponse:
    reading = my_reading_of(request.viewer, paper)
    return render(
        request,
        "notes/library/references/_relations.html",
        relations_context(request, paper, reading.pk if reading else None),
    )


def _work(request: ReaderRequest) -> Work:
    """Lists name the work in a field, so that their rows share one address."""
    return get_work(request.viewer, parse_count(request.POST.get("work")), to_edit=True)
