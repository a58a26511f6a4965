from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from notes.passes.method import stages
from notes.passes.method.passes import CITE_MARKS, DECISIONS, GOALS, LATER, PASSES, Decision, PassRules
from notes.passes.method.prompts import CATEGORIES, VERDICTS
from readings.papers.models import Exhibit, Paper
from readings.teams.models import Library, Scope, User

# The slot of a reader's loose notes on a paper.
SCRATCHPAD = "scratch.body"


class Stage(models.TextChoices):
    TO_READ = stages.TO_READ, "To read"
    PASS_1 = stages.UNDER_WAY[1], "Pass 1"
    PASS_2 = stages.UNDER_WAY[2], "Pass 2"
    PASS_3 = stages.UNDER_WAY[3], "Pass 3"
    WAITING = stages.WAITING, "Waiting"
    DONE = stages.DONE, "Done"


class Reading(models.Model):
    """One reader's work on one paper. It shares its UUID with its Scope."""

    scope = models.OneToOneField(Scope, models.CASCADE, primary_key=True, related_name="reading")
    paper = models.ForeignKey(Paper, models.PROTECT, related_name="readings", db_index=False)
    reader = models.ForeignKey(User, models.PROTECT, related_name="readings", db_index=False)
    goal = models.CharField(max_length=10, choices=[(key, goal.label) for key, goal in GOALS.items()], default="know")
    stage = models.CharField(max_length=10, choices=Stage.choices, default=Stage.TO_READ)
    passes_done = models.PositiveSmallIntegerField(default=0)
    current_pass = models.PositiveSmallIntegerField(default=1)
    # The latest decision, which says why a finished reading stopped where it did.
    decision = models.CharField(max_length=20, blank=True)
    cite = models.CharField(max_length=5, choices=CITE_MARKS, blank=True)
    verdict = models.CharField(max_length=10, choices=VERDICTS, blank=True)
    key_exhibit = models.ForeignKey(Exhibit, models.SET_NULL, null=True, blank=True, related_name="+")
    # Where the reader last stood in the PDF.
    position = models.JSONField(default=dict, blank=True)
    is_example = models.BooleanField(default=False)
    # False in the trash, and for the second of two readings that a merge brought together.
    active = models.BooleanField(default=True)
    queued_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now)

    # Copies, so that the dashboard counts, filters and lists from this table's indexes alone.
    library = models.ForeignKey(Library, models.CASCADE, related_name="+", db_index=False)
    listed = models.BooleanField(default=True, help_text="active, and its paper is not in the trash")
    category = models.CharField(max_length=20, choices=CATEGORIES, blank=True)
    sentence = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["paper", "reader"], condition=Q(active=True), name="one_active_reading"),
            models.CheckConstraint(condition=Q(passes_done__lte=3), name="reading_has_at_most_three_passes"),
        ]
        indexes = [
            models.Index(fields=["paper", "reader"], name="readings_of_a_paper"),
            models.Index(
                fields=["reader", "library", "stage", "touched_at"], condition=Q(listed=True), name="by_stage"
            ),
            models.Index(fields=["reader", "library", "touched_at"], condition=Q(listed=True), name="by_recency"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("desk:reading", args=[self.pk])

    def desk_url(self, number: int | None = None) -> str:
        return reverse("desk:pass", args=[self.pk, number or self.current_pass])

    @property
    def goal_met(self) -> bool:
        return self.passes_done >= GOALS[self.goal].depth

    @property
    def outcome(self) -> Decision | None:
        return DECISIONS.get(self.decision)

    @property
    def standing(self) -> str:
        """The stage, and the decision that led to it, in a few words."""
        if self.stage == Stage.DONE:
            done = f"Done after pass {self.passes_done}" if self.passes_done else "Done"
            return (self.outcome and self.outcome.outcome) or done
        if self.stage == Stage.WAITING:
            return "Waiting for background reading"
        if self.stage != Stage.TO_READ:
            return f"In pass {self.current_pass}"
        if self.decision == LATER.key:
            return LATER.outcome
        if self.current_pass <= self.passes_done:
            return "To read again"
        return f"To read: pass {self.current_pass}" if self.passes_done else "To read"


class Pass(models.Model):
    reading = models.ForeignKey(Reading, models.CASCADE, related_name="passes", db_index=False)
    number = models.PositiveSmallIntegerField()
    seconds = models.PositiveIntegerField(default=0)
    decision = models.CharField(max_length=20, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reading", "number"], name="each_pass_once"),
            models.CheckConstraint(condition=Q(number__range=(1, 3)), name="pass_is_one_of_three"),
        ]
        indexes = [models.Index(fields=["number", "finished_at"], name="passes_of_a_week")]

    @property
    def rules(self) -> PassRules:
        return PASSES[self.number]

    @property
    def minutes(self) -> int:
        return round(self.seconds / 60)

    @property
    def outcome(self) -> Decision | None:
        return DECISIONS.get(self.decision)


class Answer(models.Model):
    """The choice beside a prompt. Its words are the Text in the prompt's slot."""

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="answers", db_index=False)
    prompt = models.CharField(max_length=30)
    choice = models.CharField(max_length=20)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reading", "prompt"], name="one_answer_per_prompt")]


class Week(models.Model):
    """A reader's tally for one week in one library, behind the dashboard's chart."""

    reader = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    library = models.ForeignKey(Library, models.CASCADE, related_name="+")
    monday = models.DateField()
    number = models.PositiveSmallIntegerField(help_text="of the pass")
    seconds = models.PositiveIntegerField(default=0)
    finished = models.PositiveIntegerField(default=0)
    stopped = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reader", "library", "monday", "number"], name="one_tally_per_week")
        ]


class Pile(models.Model):
    """The papers of one triage, as they were listed when it began."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    reader = models.ForeignKey(User, models.CASCADE, related_name="+")
    library = models.ForeignKey(Library, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    papers = models.JSONField(help_text="their IDs, in order")
    begun_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("desk:pile", args=[self.pk])

    def desk_url(self, reading: Reading, number: int = 1) -> str:
        return f"{reading.desk_url(number)}?pile={self.pk}"


class Move(models.Model):
    """One step of the state machine, kept for a while so that it can be undone."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    reading = models.ForeignKey(Reading, models.CASCADE, related_name="moves")
    label = models.CharField(max_length=60)
    number = models.PositiveSmallIntegerField(help_text="of the pass that Undo leads back to")
    before = models.JSONField()
    after = models.JSONField()
    pile = models.ForeignKey(Pile, models.CASCADE, null=True, blank=True, related_name="moves")
    cause = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="effects")
    undone = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
