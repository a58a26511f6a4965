from django.db import models
from django.utils import timezone

from readings.teams.models import Identified, Scope


class Transcript(Identified):
    """What the cells of one text printed when they last ran."""

    scope = models.ForeignKey(Scope, models.CASCADE, related_name="transcripts", db_index=False)
    slot = models.CharField(max_length=100)
    # A Run for each cell that the text had when one of them last ran.
    runs = models.JSONField(default=list)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "slot"], name="one_transcript_per_text")]
