from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from notes.writing.texts.actions import save_text
from notes.writing.texts.differences import difference
from notes.writing.texts.models import Attachment, Revision
from notes.writing.texts.naming import names_in, readable
from notes.writing.texts.slots import Slot, describe
from readings.papers.stored_files import serve_stored
from readings.site.inputs import parse_uuid
from readings.site.refusals import back
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope
from readings.teams.sharing import set_shared

REVISIONS_PER_PAGE = 15
# An SVG that is opened on its own is a document of this site. With this it can run nothing and fetch nothing.
DRAWING_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"


@require_safe
def open_scope(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id)
    return redirect("desk:reading" if scope.kind == Scope.Kind.READING else "desk:note", scope.pk)


@require_POST
def share(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id)
    set_shared(scope=scope, shared=request.POST.get("shared") == "1", viewer=request.viewer)
    return render(request, "notes/writing/texts/_sharing.html", {"scope": scope}) if request.htmx else back(request)


@require_safe
def history(request: ReaderRequest, scope_id: UUID, slot: str) -> HttpResponse:
    """For those who write the text: sharing it does not share what was deleted from it."""
    scope, place = _written(request, scope_id, slot)
    revisions = Revision.objects.filter(text__scope=scope, text__slot=slot).order_by("-saved_at")
    page = Paginator(revisions.select_related("author"), REVISIONS_PER_PAGE).get_page(request.GET.get("page"))
    shown, applied = list(page), revisions.filter(conflicting=False)
    earlier = applied.filter(saved_at__lt=shown[-1].saved_at).first() if shown else None
    names = names_in(request.viewer, scope, slot, [each.body for each in (*shown, earlier) if each])
    before, rows = readable(earlier.body, names) if earlier else "", []
    for revision in reversed(shown):
        words = readable(revision.body, names)
        rows.append((revision, words, difference(before, words)))
        before = before if revision.conflicting else words
    context = {"scope": scope, "slot": slot, "place": place, "page": page, "rows": rows[::-1]}
    return render(
        request, "notes/writing/texts/history.html", context | {"current": applied.values_list("pk", flat=True).first()}
    )


@require_POST
def restore(request: ReaderRequest, scope_id: UUID, slot: str) -> HttpResponse:
    scope, place = _written(request, scope_id, slot)
    revision = get_object_or_404(
        Revision, pk=parse_uuid(request.POST.get("revision")), text__scope=scope, text__slot=slot
    )
    save_text(scope=scope, slot=slot, body=revision.body, by=request.user)
    messages.success(request, "Restored. The text that it replaced is in the history.")
    return redirect(place.url)


@require_safe
def attachment(request: ReaderRequest, attachment_id: UUID) -> HttpResponseBase:
    attached = get_object_or_404(Attachment.objects.select_related("scope"), pk=attachment_id)
    request.viewer.check(attached.scope)
    response = serve_stored(request, attached.storage_name, attached.content_type)
    if attached.extension == "svg":
        response["Content-Security-Policy"] = DRAWING_POLICY
    return response


def _written(request: ReaderRequest, scope_id: UUID, slot: str) -> tuple[Scope, Slot]:
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    if (place := describe(scope, slot)) is None:
        raise Http404
    return scope, place
