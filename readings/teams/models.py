import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone


class Identified(models.Model):
    """Whatever is linked to, commented on or exported has an identity that outlasts its name and its server."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    class Meta:
        abstract = True


class Library(Identified):
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    full_name = models.CharField(max_length=150, blank=True)
    current_library = models.ForeignKey(Library, models.SET_NULL, null=True, blank=True, related_name="+")
    wants_email = models.BooleanField(default=True)

    @property
    def name(self) -> str:
        return self.full_name or self.username

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class Role(models.TextChoices):
    OWNER = "owner"
    MEMBER = "member"
    GUEST = "guest"


class Membership(models.Model):
    library = models.ForeignKey(Library, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role.choices, default=Role.MEMBER)
    shares_by_default = models.BooleanField(default=False)
    # Papers (UUIDs as text) whose other readings a reading group hides from this member for now.
    veiled_papers = models.JSONField(default=list, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "library"], name="one_membership_per_library")]


class Invitation(Identified):
    library = models.ForeignKey(Library, models.CASCADE, related_name="invitations")
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role.choices, default=Role.MEMBER)
    email = models.EmailField(blank=True)
    reusable = models.BooleanField(default=False)
    expires_at = models.DateTimeField()


class Scope(Identified):
    """Who may see one reading or note. Its texts, attachments and index rows all point here."""

    class Kind(models.TextChoices):
        READING = "reading"
        NOTE = "note"

    kind = models.CharField(max_length=10, choices=Kind.choices)
    library = models.ForeignKey(Library, models.CASCADE, related_name="scopes")
    author = models.ForeignKey(User, models.PROTECT, related_name="scopes")
    # The note's title, or that of the paper which is read, so that a list of hits or backlinks needs no further query.
    title = models.TextField(blank=True)
    paper_id = models.UUIDField(null=True, blank=True, db_index=True)
    shared = models.BooleanField(default=False)
    team_editable = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    trashed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(team_editable=False) | models.Q(shared=True), name="team_note_is_shared"
            )
        ]
        indexes = [models.Index(fields=["library", "created_at"], condition=models.Q(kind="note"), name="notes_by_age")]

    def get_absolute_url(self) -> str:
        return reverse("texts:open", args=[self.pk])
