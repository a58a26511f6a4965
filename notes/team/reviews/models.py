from django.db import models
from django.urls import reverse
from django.utils import timezone

from notes.passes.highlights.models import Highlight
from readings.teams.models import Identified, Scope, User


class Thread(Identified):
    """A discussion of a reading or note: of the whole, a part, a passage, a table's cell or a place in the PDF."""

    scope = models.ForeignKey(Scope, models.CASCADE, related_name="threads")
    # A part's key, or "cell.TABLE.ROW.COLUMN". Empty for the whole, and for a place in the PDF.
    anchor = models.CharField(max_length=150, blank=True)
    # What that part or cell was called, which still says something once it is gone.
    label = models.TextField(blank=True)
    # The passage as it stood when the thread began, and the words around it.
    quote = models.TextField(blank=True)
    prefix = models.TextField(blank=True)
    suffix = models.TextField(blank=True)
    place = models.ForeignKey(Highlight, models.SET_NULL, null=True, blank=True, related_name="threads")
    resolved_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return f"{reverse('reviews:review', args=[self.scope_id])}#thread-{self.pk}"


class Comment(Identified):
    """Not a Text: the texts of a scope are its author's to edit, and a comment is its writer's."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    body = models.TextField()
    html = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    edited = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return f"{reverse('reviews:review', args=[self.thread.scope_id])}#comment-{self.pk}"


class Verdict(models.TextChoices):
    APPROVED = "approved", "approved"
    CHANGES = "changes", "asked for changes"


class Turn(models.TextChoices):
    """Whose move it is. A review that waits for nobody has none."""

    REVIEWER = "reviewer"
    ASKER = "asker"


class Review(Identified):
    """Where one reviewer stands on one reading or note. The last verdict outlasts a new request."""

    scope = models.ForeignKey(Scope, models.CASCADE, related_name="reviews", db_index=False)
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    # The author, where a reviewer came unasked.
    asker = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    turn = models.CharField(max_length=10, choices=Turn.choices, blank=True)
    verdict = models.CharField(max_length=10, choices=Verdict.choices, blank=True)
    # What the verdict was given on, as [key, label, content] of each part.
    snapshot = models.JSONField(default=list, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scope", "reviewer"], name="one_review_per_reviewer"),
            models.CheckConstraint(
                condition=models.Q(verdict="") | ~models.Q(decided_at=None), name="a_verdict_has_its_date"
            ),
        ]
        indexes = [
            models.Index(fields=["reviewer", "turn"], name="reviews_for_a_reviewer"),
            models.Index(fields=["asker", "turn"], name="reviews_for_an_asker"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("reviews:review", args=[self.scope_id])
