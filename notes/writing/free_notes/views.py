from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from notes.writing.free_notes import actions, queries
from notes.writing.texts import targets
from notes.writing.texts.models import NOTE_BODY
from readings.site.inputs import parse_uuid
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope
from readings.teams.sharing import set_trashed

NOTES_PER_PAGE = 40


@require_safe
def notes(request: ReaderRequest) -> HttpResponse:
    chosen = {name: request.GET.get(name, "").replace("\0", "")[:200] for name in ("shelf", "words", "order")}
    page = Paginator(queries.listed_notes(request.viewer, **chosen), NOTES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "shelves": queries.SHELVES, "orders": queries.ORDERS}
    return render(request, "notes/writing/free_notes/notes.html", context | chosen)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: ReaderRequest) -> HttpResponse:
    """A link to nothing leads here with its name, and with the reading or note that it stands in."""
    origin = request.viewer.get_scope(parse_uuid(request.GET["from"])) if "from" in request.GET else None
    library_id = origin.library_id if origin else request.viewer.library.pk
    request.viewer.require_writer(library_id)
    title, team, problem = request.GET.get("title", ""), bool(origin and origin.team_editable), ""
    if request.method == "POST" and request.htmx:
        # The desk posts a link to nothing as it stands, and may do so again before it has heard of the note.
        linked = targets.find(origin, [title]).get(title) if origin and title else None
        if not isinstance(linked, Scope) or not request.viewer.may_see(linked):
            title = request.POST.get("title", title)
            linked = actions.begin_note(viewer=request.viewer, library_id=library_id, title=title, team=team)
        return trigger_client_event(HttpResponse(status=204), "desk:open", {"url": linked.get_absolute_url()})
    if request.method == "POST":
        title, team = request.POST.get("title", ""), "team" in request.POST
        try:
            note = actions.begin_note(viewer=request.viewer, library_id=library_id, title=title, team=team)
        except Refused as refusal:
            problem = str(refusal)
        else:
            return redirect("desk:note", note.pk)
    context = {"origin": origin, "title": title, "team": team, "problem": problem}
    return render(request, "notes/writing/free_notes/new.html", context, status=422 if problem else 200)


@require_POST
def rename(request: ReaderRequest, note_id: UUID) -> HttpResponse:
    actions.rename_note(
        note=queries.get_note(request.viewer, note_id, to_edit=True), title=request.POST.get("title", "")
    )
    return redirect("desk:note", note_id)


@require_POST
def give_to_team(request: ReaderRequest, note_id: UUID) -> HttpResponse:
    actions.give_to_team(note=queries.get_note(request.viewer, note_id, to_edit=True), viewer=request.viewer)
    return redirect("desk:note", note_id)


@require_POST
def trash(request: ReaderRequest, note_id: UUID) -> HttpResponse:
    set_trashed(scope=queries.get_note(request.viewer, note_id, to_edit=True), trashed=True)
    messages.success(request, "The note is in the trash, where you can restore it.")
    return redirect("free_notes:notes")


@require_POST
def restore(request: ReaderRequest, trashed_note_id: UUID) -> HttpResponse:
    set_trashed(scope=queries.get_trashed_note(request.viewer, trashed_note_id), trashed=False)
    return redirect("desk:note", trashed_note_id)


@require_safe
def preview(request: ReaderRequest, note_id: UUID) -> HttpResponse:
    scope = queries.get_note(request.viewer, note_id)
    excerpt = scope.texts.filter(slot=NOTE_BODY).values_list("excerpt", flat=True).first()
    return render(request, "notes/writing/free_notes/_preview.html", {"note": scope, "excerpt": excerpt})
