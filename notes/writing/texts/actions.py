from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from notes.writing import markup
from notes.writing.markup.rendering import storable
from notes.writing.texts.derived import derive
from notes.writing.texts.differences import replaced_length
from notes.writing.texts.models import Revision, Text
from notes.writing.texts.signals import text_saved
from readings.site.refusals import Refused
from readings.teams.models import Scope, User

FOLD_WITHIN = timedelta(minutes=5)
# Removing this many characters, or half of a short text, is more than mending a typo.
LARGE_CUT = 40
SMALL_CUT = 10


@dataclass(frozen=True)
class Saved:
    text: Text


@dataclass(frozen=True)
class Conflict:
    text: Text
    kept: Revision


def save_text(
    *,
    scope: Scope,
    slot: str,
    body: str,
    by: User,
    seen_version: int | None = None,
    attempt: str = "",
    unanswered: Collection[str] = (),
    rendered: markup.Rendered | None = None,
) -> Saved | Conflict:
    """Save, then render. Without `seen_version` the body replaces whatever is there. Refuses a text past the limits.

    An editor names each save (`attempt`) and its earlier ones that got no answer. Only such saves fold in the history.
    A caller inside a transaction can have the body `rendered` beforehand, so that no other writer waits for that.
    """
    body = _acceptable(body)
    with transaction.atomic():
        text = _locked(scope, slot)
        if body != text.body or not text.version:
            if seen_version not in (None, text.version) and not (text.attempt and text.attempt in unanswered):
                return Conflict(text, _keep_aside(text, body, by))
            _record(text, body, by, may_fold=bool(attempt))
            text.body, text.version, text.updated_at = body, text.version + 1, timezone.now()
            text.attempt, text.rendered = attempt, False
            text.save(update_fields=["body", "version", "updated_at", "attempt", "rendered"])
    if not text.rendered:
        rendered = rendered or markup.render_within_deadline(body)
        with transaction.atomic():
            if derive(text, rendered):
                text_saved.send(Text, text=text, by=by)
    return Saved(text)


def _acceptable(body: str) -> str:
    body = storable(body.replace("\r\n", "\n").replace("\r", "\n"))
    try:
        markup.check_limits(body)
    except markup.TextTooLong as error:
        raise Refused(str(error)) from error
    return body


def _locked(scope: Scope, slot: str) -> Text:
    text, _ = Text.objects.select_for_update().get_or_create(scope=scope, slot=slot)
    text.scope = scope
    return text


def _keep_aside(text: Text, body: str, by: User) -> Revision:
    same = text.revisions.filter(conflicting=True, author=by, body=body, saved_at__gte=text.updated_at).first()
    return same or Revision.objects.create(text=text, body=body, author=by, conflicting=True)


def _record(text: Text, body: str, by: User, *, may_fold: bool) -> None:
    """Typing folds into the latest revision for a few minutes, unless that would forget words that were cut."""
    now = timezone.now()
    cut = replaced_length(text.body, body)
    if may_fold and text.attempt and cut < min(LARGE_CUT, max(SMALL_CUT, len(text.body) // 2)):
        latest = Revision.objects.filter(pk__in=text.revisions.order_by("-saved_at").values("pk")[:1])
        if latest.filter(author=by, conflicting=False, started_at__gt=now - FOLD_WITHIN).update(
            body=body, saved_at=now
        ):
            return
    if body or text.version:
        Revision.objects.create(text=text, body=body, author=by, started_at=now, saved_at=now)
