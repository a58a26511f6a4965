"""What allauth asks of this product: no open sign-up, mail through jobs, and who may come in by single sign-on."""

from typing import Any, NoReturn
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse

from readings.teams import invitations
from readings.teams.mail import send_later
from readings.teams.models import Invitation, User

INVITATION_IN_SESSION = "invitation"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def add_message(self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kw: Any) -> None:
        if not message_template.endswith(("logged_in.txt", "logged_out.txt")):  # The next page says as much.
            super().add_message(request, level, message_template, *args, **kw)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        if not user.has_usable_password():  # It signs in through the provider, and only as long as that allows.
            return
        link = settings.PUBLIC_URL + urlsplit(context["password_reset_url"]).path
        body = render_to_string("readings/teams/password_reset.txt", {"user": user, "link": link})
        send_later(to=email, subject="Choose a new threepass password", body=body)


class SingleSignOnAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        # Addresses typed here are not verified, so a match proves nothing and joins no accounts.
        if any(User.objects.filter(email__iexact=known.email).exists() for known in sociallogin.email_addresses):
            _turn_away(request, "An account has your address already. Sign in to it, and connect it under Account.")
        domains = {address.rpartition("@")[2] for address in _verified_addresses(sociallogin)}
        if domains.isdisjoint(settings.OIDC_DOMAINS) and not _invitations_for(request, sociallogin):
            _turn_away(request, "You have no account here yet. Ask a library's owner for an invitation.")
        return True

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> User:
        user: User = super().populate_user(request, sociallogin, data)
        user.full_name = str(data.get("name") or "")[:150]
        return user

    @transaction.atomic
    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: None = None) -> User:
        user: User = super().save_user(request, sociallogin, form)
        for invitation in _invitations_for(request, sociallogin):
            invitations.accept(invitation=invitation, user=user)
            sociallogin.state.pop("next", None)  # That was the invitation's page, which is now used up.
        return user

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: object) -> str:
        return reverse("teams:account")

    def on_authentication_error(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        _turn_away(request, f"{settings.OIDC_NAME} did not sign you in. Try again.")


def _verified_addresses(sociallogin: SocialLogin) -> list[str]:
    return [address.email.lower() for address in sociallogin.email_addresses if address.verified]


def _invitations_for(request: HttpRequest, sociallogin: SocialLogin) -> set[Invitation]:
    followed = invitations.find(request.session.get(INVITATION_IN_SESSION, ""))
    addressed = invitations.open_invitations().filter(email__in=_verified_addresses(sociallogin))
    return {*addressed, *filter(None, [followed])}


def _turn_away(request: HttpRequest, why: str) -> NoReturn:
    messages.error(request, why)
    raise ImmediateHttpResponse(redirect("account_login"))
