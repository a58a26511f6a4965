import hashlib
import secrets

from django.http import HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer

from notes.api.models import Token
from readings.sources.record import one_line
from readings.teams.access import Viewer
from readings.teams.models import User


class ApiRequest(HttpRequest):
    auth: Viewer


def issue_token(*, user: User, name: str) -> str:
    secret = f"tp_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, name=one_line(name)[:100] or "Unnamed", digest=_digest(secret))
    return secret


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        found = Token.objects.filter(digest=_digest(token), user__is_active=True).select_related("user").first()
        if found is None:
            return None
        if found.used_on != (today := timezone.localdate()):
            Token.objects.filter(pk=found.pk).update(used_on=today)
        return Viewer.of(found.user)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
