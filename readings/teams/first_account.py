"""A new server is claimed through a link that only its terminal shows, and that dies with the first account."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from readings.teams.models import User


def _token() -> str:
    return salted_hmac("threepass.first-account", "", algorithm="sha256").hexdigest()[:32]


def claim_path() -> str | None:
    return None if User.objects.exists() else reverse("teams:first_account", args=[_token()])


def is_claim(token: str) -> bool:
    return constant_time_compare(token, _token())
