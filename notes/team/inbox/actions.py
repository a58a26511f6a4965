from collections.abc import Mapping
from uuid import UUID

from django.conf import settings
from django.db import transaction

from notes.team.inbox.mail import mail_notice
from notes.team.inbox.models import Event, Notice
from notes.writing.markup import lines
from readings.teams.models import Membership, Scope, User

LONGEST_EXCERPT = 160


@transaction.atomic
def announce(
    *,
    actor: User,
    verb: str,
    url: str,
    library_id: UUID,
    scope: Scope | None = None,
    title: str = "",
    excerpt: str = "",
    tell: Mapping[int, str] | None = None,
) -> Event:
    """Record an event. `tell` gives, by user, the verb of their notice. Nobody is told of private work."""
    event = Event.objects.create(
        library_id=library_id, actor=actor, verb=verb, scope=scope, title=title, url=url, excerpt=_shortened(excerpt)
    )
    if not tell or (scope and not scope.shared):
        return event
    members = Membership.objects.filter(library_id=library_id, user_id__in=tell).exclude(user=actor)
    notices = [Notice(event=event, user=each.user, verb=tell[each.user_id]) for each in members.select_related("user")]
    for notice in Notice.objects.bulk_create(notices):
        if settings.SENDS_EMAIL and notice.user.wants_email and notice.user.email:
            mail_notice.enqueue(notice.pk)
    return event


def reword(*, scope: Scope, url: str, excerpt: str) -> None:
    """What an event quotes was edited or taken back."""
    Event.objects.filter(scope=scope, url=url).update(excerpt=_shortened(excerpt))


def mark_read(*, user: User, scope: Scope | None = None, url: str = "") -> None:
    """All of a user's notices, or those that lead to one page, about one reading or note."""
    unread = Notice.objects.filter(user=user, unread=True)
    if scope:
        unread = unread.filter(event__scope=scope)
    if url:
        unread = unread.filter(event__url__startswith=url)
    if unread.exists():  # Pages call this, and a mere look should not take the write lock.
        unread.update(unread=False)


def _shortened(line: str) -> str:
    return lines.cut(line, LONGEST_EXCERPT)
