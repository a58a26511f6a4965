"""allauth's OpenID Connect views, with a sentence in place of an error page when the provider is away."""

import logging
from collections.abc import Callable

from allauth.socialaccount.providers.openid_connect import views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from requests import RequestException

from readings.teams.views import leads_to_the_provider

logger = logging.getLogger(__name__)


def _surviving_an_outage(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @login_not_required
    def guarded(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except RequestException as error:
            logger.warning("The single sign-on provider does not answer: %s", error)
            messages.error(request, f"{settings.OIDC_NAME} does not answer. Try again in a moment.")
            return redirect("account_login")

    return guarded


login = leads_to_the_provider(_surviving_an_outage(views.login))
callback = _surviving_an_outage(views.callback)
