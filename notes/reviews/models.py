from django.db import models
from django.urls import reverse
from django.utils import timezone

from notes.highlights.models import Highlight
from readings.teams.models import Identified, Scope, User


class Thread(Identified):
    """A discussion of a reading or note: of the whole, a part, a passage, a table's cell or a place in the PDF."""

    scope = models.ForeignKey(Scope, models.CASCADE, related_name="threads")
    # A part's key, or "cell.TABLE.ROW.COLUMN". Empty for the whole, and for a place in the PDF.
    anchor = models.CharField(max_length=150, blank=True)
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


class Review(Identified):
    """Where one reviewer stands on one reading or note."""

    class State(models.TextChoices):
        REQUESTED = "requested", "Asked to review"
        CHANGES = "changes", "Asks for changes"
        APPROVED = "approved", "Approved"

    scope = models.ForeignKey(Scope, models.CASCADE, related_name="reviews", db_index=False)
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    requested_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+", db_index=False)
    state = models.CharField(max_length=10, choices=State.choices, default=State.REQUESTED)
    # What the reviewer last judged, as [key, label, content] of each part. It outlasts a new request.
    snapshot = models.JSONField(default=list, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scope", "reviewer"], name="one_review_per_reviewer"),
            models.CheckConstraint(
                condition=models.Q(state="requested") | ~models.Q(decided_at=None), name="a_verdict_has_its_date"
            ),
        ]
        indexes = [
            models.Index(fields=["reviewer", "state"], name="reviews_for_a_reviewer"),
            models.Index(fields=["requested_by", "state"], name="reviews_for_an_asker"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("reviews:review", args=[self.scope_id])
