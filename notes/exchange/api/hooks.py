from typing import Any

from django.dispatch import receiver
from django.template.loader import render_to_string

from readings.teams.access import ReaderRequest
from readings.teams.signals import account_shown


@receiver(account_shown)
def tokens(request: ReaderRequest, **kwargs: Any) -> str:
    libraries = {pk: membership.library for pk, membership in request.viewer.memberships.items()}
    rows = [(token, token.library_id and libraries.get(token.library_id)) for token in request.user.tokens.all()]
    return render_to_string(
        "notes/exchange/api/_tokens.html", {"tokens": rows, "libraries": libraries.values()}, request
    )
