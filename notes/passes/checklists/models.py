from django.db import models
from django.utils import timezone

from notes.passes.method.checklists import QUESTIONS, RATINGS, Question
from notes.passes.reading.models import Reading
from readings.papers.models import Exhibit
from readings.teams.models import Identified


class Checklist(Identified):
    """The questions put to one figure or table that bears on the claims."""

    class Kind(models.TextChoices):
        TABLE = "table", "Results table"
        PLOT = "plot", "Plot"

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="checklists", db_index=False)
    exhibit = models.ForeignKey(Exhibit, models.RESTRICT, related_name="checklists")
    kind = models.CharField(max_length=5, choices=Kind.choices)
    # By the question's key.
    ratings = models.JSONField(default=dict, blank=True)
    # Taking an exhibit off the list keeps its ratings and words.
    picked = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]
        constraints = [models.UniqueConstraint(fields=["reading", "exhibit"], name="one_checklist_per_exhibit")]

    @property
    def questions(self) -> tuple[Question, ...]:
        return QUESTIONS[self.kind]

    @property
    def checked(self) -> bool:
        return all(question.key in self.ratings for question in self.questions)

    def slot(self, question: str) -> str:
        return f"check.{self.pk}.{question}"

    @property
    def rows(self) -> list[tuple[Question, str, str, str]]:
        """Each question with its slot, its rating and the rating's label."""
        rated = ((question, self.ratings.get(question.key, "")) for question in self.questions)
        return [(question, self.slot(question.key), rating, RATINGS.get(rating, "")) for question, rating in rated]
