from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.urls import URLPattern, include, path
from ninja import NinjaAPI

from notes.exchange.api import views
from notes.exchange.api.endpoints import router
from notes.exchange.api.errors import answer_failures
from notes.exchange.api.tokens import BearerToken
from readings.site.failures import api_failure

api = NinjaAPI(title="threepass", version="1", auth=BearerToken(), urls_namespace="api")
api.add_router("", router)
answer_failures(api)


def by_token(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """An endpoint asks for a token in place of a login. Ninja would refuse an unknown method in plain text."""

    @wraps(view)
    def in_one_form(*args: Any, **kwargs: Any) -> HttpResponse:
        response = view(*args, **kwargs)
        if response.status_code != 405:
            return response
        refusal = api_failure(405, "wrong_method", f"This endpoint takes {response['Allow']}.")
        refusal["Allow"] = response["Allow"]
        return refusal

    return login_not_required(in_one_form)


endpoints, app, namespace = api.urls
for endpoint in endpoints:
    if isinstance(endpoint, URLPattern):
        endpoint.callback = by_token(endpoint.callback)

urlpatterns = [
    path("api/", include((endpoints, app), namespace)),
    path("api/<path:rest>", views.no_such_endpoint, name="no_such_endpoint"),
    path("tokens/new/", views.new_token, name="new_token"),
    path("tokens/<uuid:token_id>/revoke/", views.revoke_token, name="revoke_token"),
]
