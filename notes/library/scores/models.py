from django.db import models
from django.utils import timezone

from notes.evidence.results.models import ResultsTable
from notes.library.scores.joining import Kind
from notes.library.scores.keys import LONGEST_KEY
from readings.papers.models import Paper
from readings.teams.models import Library, User

LONGEST_NAME = 300


class StoredSeries(models.Model):
    """A `Series`, with what it is looked up by. Who may see it, and whether it is in the trash, is asked each time."""

    derived = True

    library = models.ForeignKey(Library, models.CASCADE, related_name="+", db_index=False)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    # None for a table as the audit read it from the page.
    table = models.ForeignKey(ResultsTable, models.CASCADE, null=True, blank=True, related_name="+", db_index=False)
    # Shared by a printed table and the grids that were made of it.
    exhibit_key = models.CharField(max_length=80, blank=True)
    key = models.CharField(max_length=LONGEST_KEY)
    kin = models.CharField(max_length=LONGEST_KEY)
    # Its best score, as a percentage if it is a fraction, and negated if lower is better.
    best = models.FloatField()
    # The keys of the paper's own methods, each between spaces.
    own_keys = models.TextField(blank=True)
    # Changes with those details of the paper that went into it.
    stamp = models.CharField(max_length=16)
    content = models.JSONField()

    class Meta:
        indexes = [
            # The list of all results is read from this index alone.
            models.Index(fields=["key", "library", "paper", "table", "exhibit_key"], name="series_by_key"),
            models.Index(fields=["kin", "library", "key"], name="series_by_kin"),
            models.Index(fields=["table"], condition=models.Q(table__isnull=False), name="series_of_grids"),
        ]


class Pairing(models.Model):
    """A reader said whether two names mean the same. It is theirs alone, since it may tell of a private table."""

    reader = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    library = models.ForeignKey(Library, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.value) for kind in Kind])
    # Keys, the lesser first, and the names that the question showed for them.
    one = models.CharField(max_length=LONGEST_KEY)
    other = models.CharField(max_length=LONGEST_KEY)
    one_name = models.CharField(max_length=LONGEST_NAME)
    other_name = models.CharField(max_length=LONGEST_NAME)
    same = models.BooleanField()
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-answered_at"]
        constraints = [
            models.UniqueConstraint(fields=["reader", "library", "kind", "one", "other"], name="one_answer_to_a_pair")
        ]
