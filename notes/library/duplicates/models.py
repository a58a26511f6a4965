from django.db import models
from django.utils import timezone

from readings.papers.models import Paper
from readings.teams.models import Identified, User


class Distinction(models.Model):
    """A member said that two papers which look alike are not one. It is stored in both directions."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="distinctions", db_index=False)
    other = models.ForeignKey(Paper, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "other"], name="each_distinction_once")]


class Merge(Identified):
    """Two papers became one, or a reader said which record a followed reference is. With all that the undo needs."""

    kept = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    # None where the chosen record was not in the library.
    merged = models.ForeignKey(Paper, models.CASCADE, null=True, blank=True, related_name="+")
    choice = models.TextField(blank=True, help_text="the title of the chosen record")
    by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+", help_text="None for a job")
    at = models.DateTimeField(default=timezone.now)
    # Each is a papers.journal.Change. Emptied by the undo.
    changes = models.JSONField(default=list, blank=True)
    undone = models.BooleanField(default=False)
