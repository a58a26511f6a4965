from django.db import models
from django.utils import timezone

from readings.teams.models import Identified, Scope, User


class Text(Identified):
    """One piece of prose. Its slot names the place in its reading or note, as in "answer.sentence"."""

    scope = models.ForeignKey(Scope, models.CASCADE, related_name="texts", db_index=False)
    slot = models.CharField(max_length=100)
    body = models.TextField(blank=True)
    # Derived from the body, with placeholders where links and embeds are filled in for each viewer.
    html = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "slot"], name="one_text_per_slot")]


class Revision(Identified):
    text = models.ForeignKey(Text, models.CASCADE, related_name="revisions")
    body = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    # A save that started from an outdated version: kept here, never applied.
    conflicting = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    saved_at = models.DateTimeField(default=timezone.now)
