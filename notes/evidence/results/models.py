from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from notes.evidence.results.grid import Grid
from notes.evidence.results.outcome import Outcome
from notes.passes.reading.models import Reading
from readings.papers.models import Exhibit
from readings.teams.models import Identified

MAX_TITLE = 200


class ResultsTable(Identified):
    """One table of a paper, as data. It is always read and weighed whole, so its grid is one document."""

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="results_tables")
    exhibit = models.ForeignKey(Exhibit, models.SET_NULL, null=True, blank=True, related_name="results_tables")
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    # A Grid, in which every row and column has a UUID.
    content = models.JSONField(default=dict)
    # A copy of its [metric, data set] pairs, so that names can be suggested without loading grids.
    measures = models.JSONField(default=list, blank=True)
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    trashed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["created_at"]

    def get_absolute_url(self) -> str:
        return reverse("desk:table", args=[self.reading_id, self.pk])

    @cached_property
    def grid(self) -> Grid:
        return Grid.model_validate(self.content)

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome(self.grid)

    @property
    def name(self) -> str:
        return self.title or "Untitled results"

    @property
    def question_url(self) -> str:
        """Where the reader says which rows are the paper's own, and which way is better."""
        return f"{self.get_absolute_url()}#which-rows"

    @property
    def embed(self) -> str:
        """What a text says to show this table."""
        return f"![[results:{self.pk}]]"


class Snapshot(Identified):
    """An earlier state of a table."""

    table = models.ForeignKey(ResultsTable, models.CASCADE, related_name="snapshots")
    content = models.JSONField()
    reason = models.CharField(max_length=60)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]
