from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from notes import markup
from notes.texts.models import Revision, Text
from notes.texts.signals import text_saved
from readings.teams.models import Scope, User


@dataclass(frozen=True)
class Saved:
    text: Text


@dataclass(frozen=True)
class Conflict:
    text: Text
    kept: Revision


def save_text(*, scope: Scope, slot: str, body: str, by: User, seen_version: int | None = None) -> Saved | Conflict:
    """Save, then render. Without `seen_version` the body replaces whatever is there."""
    with transaction.atomic():
        text, _ = Text.objects.select_for_update().get_or_create(scope=scope, slot=slot)
        text.scope = scope
        if seen_version not in (None, text.version):
            return Conflict(text, Revision.objects.create(text=text, body=body, author=by, conflicting=True))
        text.body, text.version, text.updated_at = body, text.version + 1, timezone.now()
        text.save()
        Revision.objects.create(text=text, body=body, author=by)
    rendered = markup.render_within_deadline(body)
    with transaction.atomic():
        text.html = rendered.html
        if Text.objects.filter(pk=text.pk, version=text.version).update(html=text.html):
            text_saved.send(Text, text=text, plain=rendered.plain, by=by)
    return Saved(text)
