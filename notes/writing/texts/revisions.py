"""Which saves become revisions. Typing folds into the latest one, as long as that forgets nothing that matters."""

from bisect import bisect_right
from datetime import datetime, timedelta

from django.utils import timezone

from notes.writing.texts.edits import edits
from notes.writing.texts.models import Revision, Text
from readings.teams.models import User

FOLD_WITHIN = timedelta(minutes=5)
# The only words that the history forgets: a slip of so many characters, typed over within so long.
SLIP_LENGTH = 12
SLIP_WITHIN = timedelta(minutes=1)
# Two people whose saves are this close are writing together.
TOGETHER_WITHIN = timedelta(seconds=20)


def record(text: Text, body: str, by: User, *, typed: bool) -> None:
    """Call it before `text` takes its new body."""
    now = timezone.now()
    latest, previous = [*(text.revisions.order_by("-saved_at")[:2] if typed else ()), None, None][:2]
    if latest is None or not _goes_on(latest, by, now):
        if body or text.version:
            Revision.objects.create(text=text, body=body, author=by, typed=typed, started_at=now, saved_at=now)
        return
    others = latest.author_id != by.pk
    if _forgets(previous, latest, body) and not _mends_a_slip(latest, body, now):
        Revision.objects.create(
            text=text, body=body, author=by, typed=True, with_others=others, started_at=now, saved_at=now
        )
        return
    others |= latest.with_others
    if previous and (others or previous.author_id == by.pk) and _mends_a_slip(previous, body, now):
        latest.delete()  # It began with a cut, which has turned out to be a correction.
        latest, others = previous, others or previous.with_others
    Revision.objects.filter(pk=latest.pk).update(body=body, with_others=others, saved_at=now)


def keep_aside(text: Text, body: str, by: User) -> None:
    """For a body that was not applied, or not all of it."""
    if not text.revisions.filter(conflicting=True, author=by, body=body, saved_at__gte=text.updated_at).exists():
        Revision.objects.create(text=text, body=body, author=by, conflicting=True)


def _goes_on(latest: Revision, by: User, now: datetime) -> bool:
    if not latest.typed or latest.started_at <= now - FOLD_WITHIN:
        return False
    if latest.author_id == by.pk:
        return True
    # Everyone who wrote in a text is the author of some revision.
    own = Revision.objects.filter(text_id=latest.text_id, author=by, with_others=False)
    return latest.saved_at > now - TOGETHER_WITHIN and own.filter(saved_at__lt=latest.started_at).exists()


def _forgets(previous: Revision | None, latest: Revision, body: str) -> bool:
    """Whether `body` cuts from a line that only the latest revision holds in full."""
    old = latest.body
    cuts = [edit for edit in edits(old, body) if old[edit.start : edit.end].strip()]
    if not cuts or previous is None or previous.conflicting:
        return bool(cuts)
    recent = [edit for edit in edits(old, previous.body) if old[edit.start : edit.end].strip()]
    ends = [edit.end for edit in recent]
    for cut in cuts:
        start = old.rfind("\n", 0, cut.start + 1) + 1
        end = old.find("\n", cut.end - 1) % (len(old) + 1)
        after = bisect_right(ends, start)
        if after < len(recent) and recent[after].start < end:
            return True
    return False


def _mends_a_slip(revision: Revision, body: str, now: datetime) -> bool:
    if not revision.typed or revision.started_at <= now - SLIP_WITHIN:
        return False
    cuts = [edit for edit in edits(revision.body, body) if edit.start < edit.end]
    typed_over = all(len(edit.words) >= edit.end - edit.start for edit in cuts)
    return typed_over and 0 < sum(edit.end - edit.start for edit in cuts) <= SLIP_LENGTH
