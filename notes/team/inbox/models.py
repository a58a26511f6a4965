from django.db import models
from django.utils import timezone

from readings.teams.models import Library, Scope, User


class Event(models.Model):
    """Something that a member did. Only those who may see its scope now are ever shown it."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="+", db_index=False)
    actor = models.ForeignKey(User, models.CASCADE, related_name="+")
    # Reads between the actor's name and the subject, as in "approved".
    verb = models.CharField(max_length=60)
    scope = models.ForeignKey(Scope, models.CASCADE, null=True, blank=True, related_name="+")
    # For an event that has no scope to take a title from.
    title = models.TextField(blank=True)
    url = models.CharField(max_length=200)
    excerpt = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["library", "created_at"], name="events_by_date")]

    @property
    def subject(self) -> str:
        return self.scope.title if self.scope else self.title


class Notice(models.Model):
    """An event in one person's inbox."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="notices")
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    # The event's verb as it applies to this person, as in "mentioned you on".
    verb = models.CharField(max_length=60)
    unread = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "event"], name="one_notice_per_event")]
        indexes = [models.Index(fields=["user"], condition=models.Q(unread=True), name="unread_notices")]
