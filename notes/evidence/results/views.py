import json
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from notes.evidence.results import actions
from notes.evidence.results.editor import editor_state
from notes.evidence.results.export import FORMATS
from notes.evidence.results.grid import blank
from notes.evidence.results.models import ResultsTable
from notes.evidence.results.panel import weighed_context
from notes.evidence.results.plots import plot_of
from notes.evidence.results.proposal import propose_grid
from notes.evidence.results.queries import get_table, tables_of
from notes.passes.reading.queries import get_reading
from readings.papers.queries import get_exhibit
from readings.site.inputs import parse_count, parse_uuid
from readings.site.refusals import Refused, back
from readings.teams.access import ReaderRequest

SNAPSHOTS_SHOWN = 30


@require_POST
def create(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    """For an exhibit, its table if there is one, else one proposed from the PDF. Without, an empty one."""
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    if not request.POST.get("exhibit"):
        return _open(request, actions.create_table(reading=reading, grid=blank()))
    exhibit = get_exhibit(request.viewer, parse_uuid(request.POST["exhibit"]))
    if made := next((each for each in tables_of(reading) if each.exhibit_id == exhibit.pk), None):
        return _open(request, made)
    grid, problem = blank(), ""
    if exhibit.box:
        try:
            grid = propose_grid(exhibit)
        except Refused as refusal:
            problem = str(refusal)
    return _open(request, actions.create_table(reading=reading, grid=grid, exhibit=exhibit), problem)


@require_safe
def table_page(request: ReaderRequest, table_id: UUID) -> HttpResponse:
    """The short address of a table, which readers have in bookmarks and notes."""
    return redirect(get_table(request.viewer, table_id))


@require_POST
def edit(request: ReaderRequest, table_id: UUID) -> HttpResponse:
    table = get_table(request.viewer, table_id, to_edit=True)
    try:
        patch = json.loads(request.POST.get("patch", ""))
    except (ValueError, RecursionError):
        patch = None
    if not isinstance(patch, dict):
        raise Refused("That change is not one that the editor makes.")
    actions.edit_table(table=table, patch=patch, seen_version=parse_count(request.POST.get("version")))
    return JsonResponse(editor_state(table))


@require_POST
def reshape(request: ReaderRequest, table_id: UUID) -> HttpResponse:
    """Changes to the whole grid, each of which keeps the state before it."""
    table = get_table(request.viewer, table_id, to_edit=True)
    match request.POST.get("action"):
        case "paste":
            actions.paste_over(table=table, text=request.POST.get("text", ""))
        case "split":
            actions.split_column(table=table, column_id=request.POST.get("column", ""))
        case "transpose":
            actions.transpose_table(table=table)
        case "propose" if table.exhibit:
            actions.read_again(table=table, exhibit=table.exhibit)
        case "restore":
            snapshot = get_object_or_404(table.snapshots, pk=parse_uuid(request.POST.get("snapshot")))
            actions.restore_snapshot(table=table, snapshot=snapshot)
        case _:
            raise Refused("That change is not one that the editor makes.")
    return JsonResponse(editor_state(table))


@require_safe
def weighed(request: ReaderRequest, table_id: UUID) -> HttpResponse:
    context = weighed_context(request, get_table(request.viewer, table_id))
    return render(request, "notes/evidence/results/_weighed.html", context)


@require_safe
def history(request: ReaderRequest, table_id: UUID) -> HttpResponse:
    """Earlier states may hold what the author took back, so they are the author's alone."""
    table = get_table(request.viewer, table_id, to_edit=True)
    start = parse_count(request.GET.get("from"))
    snapshots = list(table.snapshots.all()[start : start + SNAPSHOTS_SHOWN + 1])
    later = start + SNAPSHOTS_SHOWN if len(snapshots) > SNAPSHOTS_SHOWN else None
    context = {"table": table, "snapshots": snapshots[:SNAPSHOTS_SHOWN], "next": later}
    return render(request, "notes/evidence/results/_history.html", context)


@require_safe
def plot(request: ReaderRequest, table_id: UUID) -> HttpResponse:
    table = get_table(request.viewer, table_id)
    if not (drawn := plot_of(table.outcome, request.GET.get("metric"))):
        raise Refused("This table has no scores to plot yet.")
    return attachment(drawn.svg, "image/svg+xml", f"{_file_name(table)} {drawn.title}", "svg")


@require_safe
def download(request: ReaderRequest, table_id: UUID) -> HttpResponse:
    table = get_table(request.viewer, table_id)
    if not (chosen := FORMATS.get(request.GET.get("format", "csv"))):
        raise Http404
    return attachment(chosen.write(table.grid.as_text()), chosen.media_type, _file_name(table), chosen.suffix)


@require_POST
def trash(request: ReaderRequest, table_id: UUID) -> HttpResponse:
    table = get_table(request.viewer, table_id, to_edit=True)
    actions.set_trashed(table=table, trashed=True)
    messages.success(request, f"“{table.name}” is in the trash.")
    return redirect(table.reading)


@require_POST
def restore(request: ReaderRequest, table_id: UUID) -> HttpResponse:
    actions.set_trashed(table=get_table(request.viewer, table_id, to_edit=True), trashed=False)
    return back(request)


def attachment(text: str, media_type: str, name: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name)[:80] or 'results'}.{suffix}")
    return HttpResponse(text, f"{media_type}; charset=utf-8", headers={"Content-Disposition": disposition})


def _file_name(table: ResultsTable) -> str:
    return f"{table.reading.paper.withdrawal}: {table.name}" if table.reading.paper.withdrawn else table.name


def _open(request: ReaderRequest, table: ResultsTable, problem: str = "") -> HttpResponse:
    """A desk that is open takes the table in without loading again."""
    if not request.htmx:
        if problem:
            messages.warning(request, problem)
        return redirect(table)
    response = trigger_client_event(HttpResponse(status=204), "desk:open", {"url": table.get_absolute_url()})
    trigger_client_event(response, "checklists:changed")
    return trigger_client_event(response, "toast", {"value": problem}) if problem else response
