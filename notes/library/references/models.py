from django.db import models
from django.db.models import Q
from django.utils import timezone

from notes.passes.reading.models import Reading
from readings.citations.models import Work
from readings.papers.models import Paper
from readings.teams.models import Identified, Library, User


class Tick(Identified):
    """What a reader said of a work. It holds in every paper that cites it, and only they see it."""

    reader = models.ForeignKey(User, models.CASCADE, related_name="+")
    work = models.ForeignKey(Work, models.CASCADE, related_name="ticks", db_index=False)
    # None leaves it to the library: a paper counts as read after its first pass.
    known = models.BooleanField(null=True, blank=True)
    dismissed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "reader"], name="one_tick_per_work")]


class Pick(Identified):
    """A reference chosen as part of the answer to a prompt."""

    class Prompt(models.TextChoices):
        CONTEXT = "context"
        BACKGROUND = "background"
        READ_NEXT = "read_next"

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="picks", db_index=False)
    work = models.ForeignKey(Work, models.CASCADE, related_name="picks")
    prompt = models.CharField(max_length=12, choices=Prompt.choices)
    picked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reading", "prompt", "work"], name="each_work_picked_once")]


# The picks that say "I should read this".
WISHES = (Pick.Prompt.BACKGROUND, Pick.Prompt.READ_NEXT)


class Trail(Identified):
    """The paper from which a reader came to this one. Their remark is the Text in `slot`."""

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="trails")
    source = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    sentence = models.TextField(blank=True)
    page = models.PositiveIntegerField(null=True, blank=True)
    followed_at = models.DateTimeField(default=timezone.now)

    @property
    def slot(self) -> str:
        return f"trail.{self.pk}"


class Relation(Identified):
    """What a reader holds of their paper and another. It is seen by those who see the reading."""

    class Kind(models.TextChoices):
        BUILDS_ON = "builds_on", "builds on"
        CONTRADICTS = "contradicts", "contradicts"
        COMPARES_WITH = "compares_with", "compares with"
        REPRODUCES = "reproduces", "reproduces"

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="relations", db_index=False)
    kind = models.CharField(max_length=15, choices=Kind.choices)
    target = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    stated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reading", "kind", "target"], name="each_relation_once")]


class Lookup(models.Model):
    """A followed reference whose title found no close match, until a reader picks a candidate or keeps it bare."""

    paper = models.OneToOneField(Paper, models.CASCADE, primary_key=True, related_name="+")
    # Each is a sources.record.Record, as a dict.
    candidates = models.JSONField(default=list, blank=True)
    # Why a service could not be asked.
    problem = models.TextField(blank=True)


class Score(models.Model):
    """Derived: how strongly one reader's papers point to a work, and what their reading lends to its references."""

    derived = True

    reader = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    work = models.ForeignKey(Work, models.CASCADE, related_name="+", db_index=False)
    library = models.ForeignKey(Library, models.CASCADE, related_name="+", db_index=False)
    points = models.IntegerField(default=0)
    citing = models.IntegerField(default=0, help_text="how many of the reader's papers cite it")
    citing_read = models.IntegerField(default=0, help_text="how many of those had a pass")
    lends = models.SmallIntegerField(null=True, blank=True, help_text="None unless the reader has a reading of it")
    ticked_off = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "reader"], name="one_score_per_work")]
        indexes = [
            models.Index(
                fields=["reader", "library", "-points", "work"],
                condition=Q(lends=None, ticked_off=False),
                name="what_to_read_next",
            )
        ]
