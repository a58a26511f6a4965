from django.db import models
from django.utils import timezone

from readings.teams.models import Identified, Library, User


class Token(Identified):
    """It acts as its user. Only its SHA-256 is kept: a random token of 256 bits needs no slow hash."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    # For calls that name none. While the user is not in it, or once it is deleted, those calls are refused.
    library = models.ForeignKey(Library, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["created_at"]
