from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from notes.team.inbox.models import Event, Notice
from readings.papers.queries import shelved_papers
from readings.teams.access import Viewer

ACTIVITY_SHOWN = 60


@dataclass(frozen=True)
class Activity:
    who: str
    verb: str
    subject: str
    url: str
    when: datetime
    excerpt: str = ""

    @property
    def day(self) -> date:
        return timezone.localdate(self.when)


def my_notices(viewer: Viewer) -> QuerySet[Notice]:
    """Those about what the viewer may see now."""
    about_a_library = Q(event__scope=None, event__library_id__in=viewer.library_ids)
    return Notice.objects.filter(about_a_library | viewer.sees("event__scope"), user_id=viewer.user.pk)


def unread_count(viewer: Viewer) -> int:
    # Every page asks, and mostly there is nothing, so the cheap question comes first.
    if not Notice.objects.filter(user_id=viewer.user.pk, unread=True).exists():
        return 0
    return my_notices(viewer).filter(unread=True).count()


def recent_activity(viewer: Viewer) -> list[Activity]:
    events = Event.objects.filter(Q(scope=None) | viewer.sees("scope"), library=viewer.library)
    added = shelved_papers(viewer).filter(imported=False).select_related("added_by")
    activity = [
        Activity(event.actor.name, event.verb, event.subject, event.url, event.created_at, event.excerpt)
        for event in events.select_related("actor", "scope").order_by("-created_at")[:ACTIVITY_SHOWN]
    ]
    activity += [
        Activity(paper.added_by.name, "added", paper.name, paper.get_absolute_url(), paper.added_at)
        for paper in added.order_by("-added_at")[:ACTIVITY_SHOWN]
        if paper.added_by
    ]
    return sorted(activity, key=lambda each: each.when, reverse=True)[:ACTIVITY_SHOWN]
