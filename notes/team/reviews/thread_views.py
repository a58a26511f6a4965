"""Each write answers with its thread as it then stands."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from notes.passes.highlights.places import read_place
from notes.team.reviews import commenting, queries
from notes.team.reviews.models import Thread
from notes.team.reviews.parts import open_folio, parts_of
from notes.team.reviews.threads import lay_out, load_threads
from readings.teams.access import ReaderRequest


@require_POST
def start(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id)
    fields = {name: request.POST.get(name, "") for name in ("body", "anchor", "quote", "prefix", "suffix")}
    place = read_place(request.POST["selection"]) if "selection" in request.POST else None
    return _shown(request, commenting.start_thread(viewer=request.viewer, scope=scope, place=place, **fields))


@require_POST
def reply(request: ReaderRequest, thread_id: UUID) -> HttpResponse:
    thread = queries.get_thread(request.viewer, thread_id)
    commenting.reply(thread=thread, body=request.POST.get("body", ""), by=request.user)
    return _shown(request, thread)


@require_POST
def resolve(request: ReaderRequest, thread_id: UUID) -> HttpResponse:
    thread = queries.get_thread(request.viewer, thread_id)
    commenting.set_resolved(viewer=request.viewer, thread=thread, resolved=request.POST.get("resolved") == "1")
    return _shown(request, thread)


@require_POST
def edit(request: ReaderRequest, comment_id: UUID) -> HttpResponse:
    comment = queries.get_comment(request.viewer, comment_id)
    commenting.edit_comment(comment=comment, body=request.POST.get("body", ""), by=request.user)
    return _shown(request, comment.thread)


@require_POST
def withdraw(request: ReaderRequest, comment_id: UUID) -> HttpResponse:
    comment = queries.get_comment(request.viewer, comment_id)
    commenting.set_withdrawn(comment=comment, withdrawn=request.POST.get("withdrawn") == "1", by=request.user)
    return _shown(request, comment.thread)


@require_safe
def people(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    """Whom a comment can mention."""
    scope = request.viewer.get_scope(scope_id)
    others = scope.library.memberships.exclude(user=request.user).select_related("user").order_by("user__username")
    return JsonResponse({"people": [{"username": each.user.username, "name": each.user.name} for each in others]})


def _shown(request: ReaderRequest, thread: Thread) -> HttpResponse:
    threads = load_threads(request.viewer, thread.scope, Thread.objects.filter(pk=thread.pk))
    if thread.anchor:
        folio = open_folio(request.viewer, thread.scope)
        lay_out(folio, parts_of(folio), threads)
    return render(request, "notes/team/reviews/_threads.html", {"threads": threads})
