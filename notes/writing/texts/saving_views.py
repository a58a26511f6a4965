"""What an editor calls. A refusal says in JSON why the text was not taken."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from notes.writing import markup
from notes.writing.texts import attachments, queries
from notes.writing.texts.actions import ATTEMPT, Conflict, Typing, as_stored, save_text
from notes.writing.texts.differences import sides
from notes.writing.texts.edits import edits
from notes.writing.texts.folio import Folio
from notes.writing.texts.models import Attachment, Text
from notes.writing.texts.naming import names_in, names_of, readable
from notes.writing.texts.slots import describe
from notes.writing.texts.targets import MOST_AT_ONCE
from notes.writing.texts.three_way import Choice
from readings.site.inputs import parse_count, parse_uuid
from readings.site.refusals import Refused
from readings.teams.access import ReaderRequest

MOST_OVERLAPS_SHOWN = 10

_CHOICES: dict[str, Choice] = {"mine": "mine", "theirs": "theirs", "both": "both"}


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
    seen = parse_count(fields.get("version"), -1)
    if "body" not in fields or seen < 0:
        raise Refused("A save needs its text, and the version that it started from.")
    body = as_stored(fields["body"])
    outcome = save_text(scope=scope, slot=slot, body=body, by=request.user, seen_version=seen, typing=_typing(fields))
    text = outcome.text
    if isinstance(outcome, Conflict):
        return JsonResponse({"panel": _overlaps(request, outcome)}, status=409)
    return JsonResponse(
        {
            "version": text.version,
            "html": Folio(request.viewer, scope).show(text),
            "formatted": not text.html.startswith('<pre class="unformatted">'),
            "changes": _changes_for_the_browser(body, text.body),
        }
    )


def _typing(fields: QueryDict) -> Typing:
    attempt = ATTEMPT.fullmatch(fields.get("attempt", ""))
    page, number = (attempt[1], int(attempt[2])) if attempt else ("", 0)
    base = as_stored(fields.get("base", "")) if "base" in fields else None
    if base and len(base) > markup.MAX_CHARACTERS:
        raise Refused("The text that this save started from is longer than any text can be.")
    chosen = (each.partition(":") for each in fields.get("keep", "").split())
    return Typing(page, number, base, {key: _CHOICES[word] for key, _, word in chosen if word in _CHOICES})


def _changes_for_the_browser(sent: str, stored: str) -> list[dict[str, int | str]]:
    """What others wrote, as changes to the body that was sent. JavaScript counts an emoji as two characters."""
    changes: list[dict[str, int | str]] = []
    at = units = 0
    for edit in edits(sent, stored):
        start = units + len(sent[at : edit.start].encode("utf-16-le")) // 2
        at, units = edit.end, start + len(sent[edit.start : edit.end].encode("utf-16-le")) // 2
        changes.append({"from": start, "to": units, "insert": edit.words})
    return changes


def _overlaps(request: ReaderRequest, conflict: Conflict) -> str:
    text, shown = conflict.text, conflict.overlaps[:MOST_OVERLAPS_SHOWN]
    known = names_in(request.viewer, text.scope, text.slot, [each.mine + each.theirs for each in shown])
    rows = [(each.key, *sides(*(readable(side.strip(), known) for side in (each.mine, each.theirs)))) for each in shown]
    latest = text.revisions.filter(conflicting=False).select_related("author").order_by("-saved_at").first()
    other = ""
    if latest and latest.with_others:
        other = "a teammate"
    elif latest and latest.author_id != request.user.pk:
        other = latest.author.name
    context = {"overlaps": rows, "more": len(conflict.overlaps) - len(shown), "other": other}
    return render_to_string("notes/writing/texts/_conflict.html", context)


@require_safe
def version(request: ReaderRequest, scope_id: UUID, slot: str) -> HttpResponse:
    """An editor asks this to learn that its text was changed elsewhere."""
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    versions = Text.objects.filter(scope=scope, slot=slot).values_list("version", flat=True)
    return JsonResponse({"version": versions.first() or 0}, headers={"Cache-Control": "no-store"})


@require_POST
def names(request: ReaderRequest, scope_id: UUID, slot: str) -> HttpResponse:
    """What the chips of an editor are called. It posts their targets, one on a line."""
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    lines = as_stored(request.POST.get("targets", "")).split("\n")[:MOST_AT_ONCE]
    return JsonResponse({"names": names_of(request.viewer, scope, slot, [line for line in lines if line])})


@require_POST
@_explaining_refusals
def attach(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    if not (files := request.FILES.getlist("file")):
        raise Refused("No image was sent.")
    attachment = attachments.attach_image(scope=scope, content=files[0].read(attachments.MOST_BYTES + 1))
    return JsonResponse({"markdown": attachment.markdown("PDF" if attachment.extension == "pdf" else "Image")})


@require_POST
@_explaining_refusals
def attach_copy(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    visible = Attachment.objects.filter(request.viewer.sees("scope"))
    if not (original := visible.filter(pk=parse_uuid(request.POST.get("original"))).first()):
        raise Refused("A picture or file in what you pasted was removed, or is not shared with you.")
    return JsonResponse({"address": attachments.attach_copy(scope=scope, original=original).get_absolute_url()})


@require_safe
def complete(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id, to_edit=True)
    typed = request.GET.get("q", "").replace("\0", "")[:200]
    return JsonResponse({"matches": [asdict(match) for match in queries.completions(scope, typed)]})
