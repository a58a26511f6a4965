"""What an editor calls. A refusal says in JSON why the text was not taken."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from notes.writing.texts import attachments, queries
from notes.writing.texts.actions import Conflict, save_text
from notes.writing.texts.differences import sides
from notes.writing.texts.folio import Folio
from notes.writing.texts.slots import describe
from readings.site.inputs import parse_count
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest


def _explaining_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def explaining(request: ReaderRequest, **parameters: Any) -> HttpResponse:
        try:
            return view(request, **parameters)
        except Http404:
            status, error = 404, "This was moved to the trash, or is no longer shared with you."
        except PermissionDenied:
            status, error = 403, "You may no longer change this."
        except Refused as refusal:
            status, error = 422, str(refusal)
        return JsonResponse({"error": error}, status=status)

    return explaining


@require_POST
@_explaining_refusals
def save(request: ReaderRequest, scope_id: UUID, slot: str) -> HttpResponse:
    fields = request.POST
    if fields.get("account", str(request.user.pk)) != str(request.user.pk):
        return JsonResponse({"error": "Someone else has signed in here since this page was opened."}, status=401)
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    if describe(scope, slot) is None:
        raise Http404
    version, attempt = parse_count(fields.get("version"), -1), fields.get("attempt", "")
    if "body" not in fields or version < 0 or len(attempt) > 40 or not attempt.isprintable():
        raise Refused("A save needs its text, and the version that it started from.")
    outcome = save_text(
        scope=scope,
        slot=slot,
        body=fields["body"],
        by=request.user,
        seen_version=version,
        attempt=attempt,
        unanswered=fields.get("after", "").split(),
    )
    text = outcome.text
    answer = {"version": text.version, "html": Folio(request.viewer, scope).show(text)}
    if isinstance(outcome, Conflict):
        return JsonResponse(answer | {"body": text.body, "panel": _both_texts(request, outcome)}, status=409)
    return JsonResponse(answer | {"formatted": not text.html.startswith('<pre class="unformatted">')})


def _both_texts(request: ReaderRequest, conflict: Conflict) -> str:
    theirs, mine = sides(conflict.text.body, conflict.kept.body)
    latest = conflict.text.revisions.filter(conflicting=False).select_related("author").order_by("-saved_at").first()
    other = latest.author if latest and latest.author_id != request.user.pk else None
    return render_to_string("notes/writing/texts/_conflict.html", {"theirs": theirs, "mine": mine, "other": other})


@require_POST
@_explaining_refusals
def attach(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    if not (files := request.FILES.getlist("file")):
        raise Refused("No image was sent.")
    attachment = attachments.attach_image(scope=scope, content=files[0].read(attachments.MOST_BYTES + 1))
    return JsonResponse({"markdown": attachment.markdown("PDF" if attachment.extension == "pdf" else "Image")})


@require_safe
def complete(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    typed = request.GET.get("q", "").replace("\0", "")[:200]
    return JsonResponse({"matches": [asdict(match) for match in queries.completions(scope, typed)]})
