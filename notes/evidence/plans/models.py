"""The rows of a plan. Its prose is Texts: its code, one for each step, and one for each experiment."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from notes.evidence.results.models import ResultsTable
from notes.passes.highlights.models import Highlight
from notes.passes.reading.models import Reading
from readings.teams.models import Identified

CODE = "plan.code"
ENGINEERING = "plan.engineering"
LONGEST_PASTED_OUTPUT = 100_000


class Source(models.TextChoices):
    MAIN_TEXT = "main_text", "Main text"
    APPENDIX = "appendix", "Appendix"
    CODE = "code", "Code"
    REPLY = "reply", "Authors' reply"
    GUESS = "guess", "My guess"
    NOT_STATED = "not_stated", "Not stated"


class Progress(models.TextChoices):
    TO_DO = "to_do", "To do"
    BEGUN = "begun", "Begun"
    DONE = "done", "Done"


class Outcome(models.TextChoices):
    HELD = "held"
    FAILED = "failed"
    UNCLEAR = "unclear"


class ListItem(Identified):
    """A line in one of a plan's lists. One that was removed can be put back."""

    removed = models.BooleanField(default=False)
    position = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        ordering = ["position", "id"]


class Hyperparameter(ListItem):
    reading = models.ForeignKey(Reading, models.CASCADE, related_name="hyperparameters")
    name = models.CharField(max_length=100, blank=True)
    value = models.CharField(max_length=300, blank=True)
    source = models.CharField(max_length=10, choices=Source.choices, default=Source.MAIN_TEXT)
    place = models.ForeignKey(Highlight, models.SET_NULL, null=True, blank=True, related_name="+")

    @property
    def label(self) -> str:
        return self.name or "Unnamed"

    @property
    def is_risk(self) -> bool:
        return self.source in (Source.GUESS, Source.NOT_STATED)


class Component(ListItem):
    reading = models.ForeignKey(Reading, models.CASCADE, related_name="components")
    name = models.CharField(max_length=200)
    essential = models.BooleanField(default=True)
    progress = models.CharField(max_length=10, choices=Progress.choices, default=Progress.TO_DO)

    @property
    def label(self) -> str:
        return self.name


class Reproduction(ListItem):
    """My number, or my runs, beside one cell of a results table."""

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="reproductions")
    table = models.ForeignKey(ResultsTable, models.SET_NULL, null=True, blank=True, related_name="+")
    # The ids that the table's grid gives them.
    row = models.CharField(max_length=36)
    column = models.CharField(max_length=36)
    # What the cell was called, for when it has left the table.
    label = models.TextField()
    numbers = models.CharField(max_length=2000)


class Experiment(Identified):
    """The test of a claim. It is part of the plan while that claim is marked "check it myself"."""

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="experiments")
    claim = models.OneToOneField(Highlight, models.CASCADE, related_name="experiment")
    outcome = models.CharField(max_length=10, choices=Outcome.choices, blank=True)
    # For work that outgrew the browser.
    repository_url = models.URLField(max_length=500, blank=True)
    pasted_output = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "id"]

    def get_absolute_url(self) -> str:
        return f"{reverse('desk:pass', args=[self.reading_id, 3])}#experiment-{self.pk}"

    @property
    def slot(self) -> str:
        return f"experiment.{self.pk}"

    @property
    def tone(self) -> str:
        return {"held": "good", "failed": "bad", "unclear": "warn"}.get(self.outcome, "")
