from collections.abc import Mapping
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.text import Truncator

from notes.inbox.models import Event, Notice
from readings.teams.access import Viewer
from readings.teams.mail import send_later
from readings.teams.models import Membership, Scope, User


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
    """Record an event. `tell` gives, by user, the verb of their notice; who may not see the scope is not told."""
    excerpt = Truncator(" ".join(excerpt.split())).chars(160)[:200]
    event = Event.objects.create(
        library_id=library_id, actor=actor, verb=verb, scope=scope, title=title, url=url, excerpt=excerpt
    )
    tell = tell or {}
    members = Membership.objects.filter(library_id=library_id, user_id__in=tell).exclude(user=actor)
    notices = [
        Notice(event=event, user=member.user, verb=tell[member.user_id])
        for member in members.select_related("user")
        if scope is None or Viewer(member.user, {library_id: member}, member).may_see(scope)
    ]
    for notice in Notice.objects.bulk_create(notices):
        if notice.user.wants_email:
            _mail(notice)
    return event


def mark_read(*, user: User, scope: Scope | None = None) -> None:
    """All of a user's notices, or those about one reading or note."""
    unread = Notice.objects.filter(user=user, unread=True)
    about = unread.filter(event__scope=scope) if scope else unread
    if about.exists():  # Pages call this, and a mere look should not take the write lock.
        about.update(unread=False)


def _mail(notice: Notice) -> None:
    event = notice.event
    headline = f"{event.actor.name} {notice.verb} “{event.subject}”"
    link = settings.PUBLIC_URL + reverse("inbox:open", args=[notice.pk])
    paragraphs = [f"{headline}.", event.excerpt, link, "You can turn these e-mails off on your account page."]
    send_later(to=notice.user.email, subject=headline, body="\n\n".join(filter(None, paragraphs)))
