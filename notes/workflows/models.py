from django.db import models

from readings.papers.models import Paper


class Distinction(models.Model):
    """A member said that two papers which look alike are not one. It is stored in both directions."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="distinctions", db_index=False)
    other = models.ForeignKey(Paper, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "other"], name="each_distinction_once")]
