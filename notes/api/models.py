from django.db import models
from django.utils import timezone

from readings.teams.models import Identified, User


class Token(Identified):
    """It acts as its user. Only its SHA-256 is kept: a random token of 256 bits needs no slow hash."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["created_at"]
