import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.utils import timezone

from notes.writing import markup
from notes.writing.markup.rendering import storable
from notes.writing.texts import revisions
from notes.writing.texts.derived import derive
from notes.writing.texts.models import Text
from notes.writing.texts.signals import text_saved
from notes.writing.texts.three_way import Choice, Overlap, merge
from readings.site.refusals import Refused
from readings.teams.models import Scope, User

MOST_PAGES_REMEMBERED = 40
ATTEMPT = re.compile(r"([-0-9a-z]{1,30})\.([0-9]{1,9})")


@dataclass(frozen=True)
class Typing:
    """What an editor says about its save. Only such saves are merged, and fold in the history."""

    # A page numbers its saves, and repeats one until it is answered.
    page: str = ""
    number: int = 0
    # The text that the typing started from.
    base: str | None = None
    # What the writer chose to keep, by the overlap's key.
    choices: Mapping[str, Choice] = field(default_factory=dict)

    def choice_for(self, overlap: Overlap) -> Choice | None:
        if overlap.key in self.choices:
            return self.choices[overlap.key]
        # Keeping both discards nothing, so it holds although the other has typed on.
        here = (choice for key, choice in self.choices.items() if key.startswith(f"{overlap.start}-"))
        return "both" if "both" in here else None


@dataclass(frozen=True)
class Saved:
    text: Text


@dataclass(frozen=True)
class Conflict:
    text: Text
    overlaps: list[Overlap] = field(default_factory=list)


def save_text(
    *,
    scope: Scope,
    slot: str,
    body: str,
    by: User,
    seen_version: int | None = None,
    typing: Typing | None = None,
    rendered: markup.Rendered | None = None,
) -> Saved | Conflict:
    """Save, then render. Without `seen_version` the body replaces whatever is there. Refuses a text past the limits.

    A caller inside a transaction can have the body `rendered` beforehand, so that no other writer waits for that.
    """
    body = _acceptable(body)
    with transaction.atomic():
        text = _locked(scope, slot)
        seen = text.version if seen_version is None else seen_version
        if typing:
            if conflict := _take_typing(text, body, by, typing, seen):
                return conflict
        elif seen != text.version and (body != text.body or not text.version):
            revisions.keep_aside(text, body, by)
            return Conflict(text)
        else:
            _write(text, body, by, typed=False)
    if not text.rendered:
        rendered = rendered or markup.render_within_deadline(text.body)
        with transaction.atomic():
            if derive(text, rendered):
                text_saved.send(Text, text=text, by=by)
    return Saved(text)


def as_stored(body: str) -> str:
    return storable(body.replace("\r\n", "\n").replace("\r", "\n"))


def _take_typing(text: Text, body: str, by: User, typing: Typing, seen: int) -> Conflict | None:
    taken = {found[1]: int(found[2]) for found in map(ATTEMPT.fullmatch, text.attempt.split()) if found}
    if typing.number <= taken.pop(typing.page, -1):
        return None
    overlaps: list[Overlap] = []
    if seen != text.version:
        # After a restore from a backup the browser is ahead. What the text lacks was then never deleted.
        base = typing.base if seen < text.version else None
        pieces = merge(base or "", body, text.body, live=text.scope.team_editable and base is not None)
        if overlaps := [piece for piece in pieces if isinstance(piece, Overlap)]:
            revisions.keep_aside(text, body, by)
        if undecided := [overlap for overlap in overlaps if not typing.choice_for(overlap)]:
            return Conflict(text, undecided)
        kept = (each if isinstance(each, str) else each.keeping(typing.choice_for(each) or "both") for each in pieces)
        body = _acceptable("".join(kept))
    if typing.page:
        attempts = [f"{page}.{number}" for page, number in (*taken.items(), (typing.page, typing.number))]
        text.attempt = " ".join(attempts[-MOST_PAGES_REMEMBERED:])
    if not _write(text, body, by, typed=not overlaps) and overlaps:
        text.save(update_fields=["attempt"])
    return None


def _write(text: Text, body: str, by: User, *, typed: bool) -> bool:
    if body == text.body and text.version:
        return False
    revisions.record(text, body, by, typed=typed)
    text.body, text.version, text.updated_at, text.rendered = body, text.version + 1, timezone.now(), False
    text.save(update_fields=["body", "version", "updated_at", "attempt", "rendered"])
    return True


def _acceptable(body: str) -> str:
    body = as_stored(body)
    try:
        markup.check_limits(body)
    except markup.TextTooLong as error:
        raise Refused(str(error)) from error
    return body


def _locked(scope: Scope, slot: str) -> Text:
    text, _ = Text.objects.select_for_update().get_or_create(scope=scope, slot=slot)
    text.scope = scope
    return text
