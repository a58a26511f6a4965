import hashlib
import secrets
from typing import cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer

from notes.exchange.api.models import Token
from readings.sources.record import one_line
from readings.teams.access import Viewer, memberships_of
from readings.teams.models import User


class ApiRequest(HttpRequest):
    auth: Viewer
    token: Token


def issue_token(*, user: User, name: str, library_id: UUID | None = None) -> str:
    """Without `library_id` it is for the user's first library."""
    viewer = Viewer.of(user, library_id)
    library_id = library_id or viewer.library_ids[0]
    secret = f"tp_{secrets.token_urlsafe(32)}"
    Token.objects.create(
        user=user, library_id=library_id, name=one_line(name)[:100] or "Unnamed", digest=_digest(secret)
    )
    return secret


def viewer_in(request: ApiRequest, library_id: UUID | None) -> Viewer:
    """In the library that the call names, or else in the token's own."""
    if library_id:
        return request.auth.within(library_id)
    if request.token.library_id not in request.auth.memberships:
        raise PermissionDenied("You are not in this token's library. Name another as ?library=ID, or make a new token.")
    return request.auth


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        found = Token.objects.filter(digest=_digest(token), user__is_active=True).select_related("user").first()
        if found is None:
            return None
        if found.used_on != (today := timezone.localdate()):
            Token.objects.filter(pk=found.pk).update(used_on=today)
        cast(ApiRequest, request).token = found
        memberships = memberships_of(found.user)
        own = memberships.get(found.library_id) if found.library_id else None
        return Viewer(found.user, memberships, own or next(iter(memberships.values())))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
