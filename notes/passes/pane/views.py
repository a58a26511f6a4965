from uuid import UUID

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from notes.passes.checklists.actions import pick_exhibit
from notes.passes.highlights.places import Place, read_place
from notes.passes.pane import actions, clips
from notes.passes.pane.layout import layout_of
from notes.passes.pane.maths import maths_for
from notes.passes.pane.outline import ROLE_CHOICES, outline_rows
from notes.passes.pane.pane import Pane
from notes.passes.reading.actions import set_key_exhibit
from notes.passes.reading.queries import get_reading
from readings.papers.queries import get_exhibit, get_file, get_paper
from readings.site.inputs import parse_count, parse_uuid
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest


def _pane(request: ReaderRequest, reading_id: UUID) -> Pane:
    reading = get_reading(request.viewer, reading_id)
    if not reading.paper.file:
        raise Http404
    return Pane(request.viewer, reading, reading.paper.file)


def _selection(request: ReaderRequest) -> Place:
    return read_place(request.POST.get("selection", ""))


def _announce(event: str, **detail: str) -> HttpResponse:
    return trigger_client_event(HttpResponse(status=204), event, detail)


@require_safe
def layout(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return JsonResponse(layout_of(_pane(request, reading_id)))


@require_safe
def maths(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    return JsonResponse(maths_for(_pane(request, reading_id)))


@require_safe
def gallery(request: ReaderRequest, reading_id: UUID) -> HttpResponse:
    pane = _pane(request, reading_id)
    return render(request, "notes/passes/pane/_gallery.html", {"pane": pane, "reading": pane.reading})


@require_POST
def clip(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    place = _selection(request)
    width, turn = (parse_count(request.POST.get(name)) for name in ("width", "turn"))
    if not (place.file and place.boxes and width and turn in clips.TURNS):
        raise Refused("The clip did not arrive whole. Drag the box again.")
    attachment = clips.clip(
        scope=scope,
        attachment_id=parse_uuid(request.POST.get("id")),
        file=get_file(request.viewer, place.file),
        place=place.boxes[0],
        width=width,
        turn=turn,
    )
    return _announce("attachment:stored", address=attachment.get_absolute_url())


@require_POST
def pick(request: ReaderRequest, reading_id: UUID, exhibit_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    exhibit = get_exhibit(request.viewer, exhibit_id)
    checklist = pick_exhibit(reading=reading, exhibit=exhibit, picked=request.POST.get("picked") == "on")
    return _announce("checklists:changed", open=str(checklist.pk) if checklist.picked else "")


@require_POST
def star(request: ReaderRequest, reading_id: UUID, exhibit_id: UUID) -> HttpResponse:
    reading = get_reading(request.viewer, reading_id, to_edit=True)
    exhibit = get_exhibit(request.viewer, exhibit_id)
    set_key_exhibit(reading=reading, exhibit=exhibit if request.POST.get("starred") == "on" else None)
    return _announce("exhibits:changed", key=str(reading.key_exhibit_id or ""))


@require_POST
def add_exhibit(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    kind, label = request.POST.get("exhibit_kind", ""), request.POST.get("exhibit_label", "")
    exhibit = actions.add_exhibit(paper=paper, kind=kind, label=label, place=_selection(request))
    return trigger_client_event(_announce("exhibits:changed", added=str(exhibit.pk)), "checklists:changed")


@require_POST
def crop(request: ReaderRequest, exhibit_id: UUID) -> HttpResponse:
    actions.crop_exhibit(exhibit=get_exhibit(request.viewer, exhibit_id, to_edit=True), place=_selection(request))
    return _announce("exhibits:changed")


@require_POST
def correct_exhibit(request: ReaderRequest, exhibit_id: UUID) -> HttpResponse:
    exhibit = get_exhibit(request.viewer, exhibit_id, to_edit=True)
    actions.correct_caption(exhibit=exhibit, caption=request.POST.get("caption", exhibit.caption))
    return _announce("exhibits:changed")


@require_POST
def hide_exhibit(request: ReaderRequest, exhibit_id: UUID) -> HttpResponse:
    exhibit = get_exhibit(request.viewer, exhibit_id, to_edit=True)
    actions.hide_exhibit(exhibit=exhibit, hidden=request.POST.get("hidden") == "on")
    return _announce("exhibits:changed")


@require_POST
def add_heading(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    actions.add_heading(paper=get_paper(request.viewer, paper_id, to_edit=True), place=_selection(request))
    return HttpResponseClientRefresh()


@require_http_methods(["GET", "HEAD", "POST"])
def outline(request: ReaderRequest, paper_id: UUID) -> HttpResponse:
    paper = get_paper(request.viewer, paper_id, to_edit=True)
    if not paper.file:
        raise Http404
    if request.method != "POST":
        return render(
            request,
            "notes/passes/pane/outline.html",
            {"paper": paper, "rows": outline_rows(paper.file), "roles": ROLE_CHOICES},
        )
    titles, roles = (
        {name.removeprefix(prefix): request.POST.get(name, "") for name in request.POST if name.startswith(prefix)}
        for prefix in ("title-", "role-")
    )
    actions.correct_sections(file=paper.file, titles=titles, roles=roles)
    return redirect("desk:read", paper.pk)
