"""The pages that someone without an account may reach."""

from typing import Any

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from readings.site.locks import holding
from readings.teams import first_account, invitations
from readings.teams.adapters import INVITATION_IN_SESSION
from readings.teams.forms import NewAccountForm
from readings.teams.models import User
from readings.teams.views import leads_to_the_provider


@method_decorator(leads_to_the_provider, name="dispatch")
class LoginView(allauth_views.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        ours = {"unclaimed": not User.objects.exists(), "sso_name": settings.OIDC_NAME}
        return {**super().get_context_data(**kwargs), **ours}


class PasswordChangeView(allauth_views.PasswordChangeView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # An account made by single sign-on gets no password, which would outlive its place at the provider.
        if isinstance(request.user, User) and not request.user.has_usable_password():
            return redirect("teams:account")
        return super().dispatch(request, *args, **kwargs)


class PasswordResetView(allauth_views.PasswordResetView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "sends_email": settings.SENDS_EMAIL}


@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: HttpRequest, claim_token: str) -> HttpResponse:
    if not first_account.is_claim(claim_token):
        raise Http404
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    with holding("first-account"):
        if User.objects.exists():
            return redirect("/")
        if form.is_valid():
            with transaction.atomic():
                user = form.save()
            login(request, user)
            return redirect("/")
    return render(request, "readings/teams/first_account.html", {"form": form})


@login_not_required
@never_cache
@leads_to_the_provider
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, invitation_token: str) -> HttpResponse:
    invitation = invitations.find(invitation_token)
    if invitation is None:
        return render(request, "readings/teams/invitation_gone.html", status=404)
    if isinstance(request.user, User) and invitation.library.memberships.filter(user=request.user).exists():
        messages.info(request, f"You are in {invitation.library.name} already; this link is for someone else.")
        return redirect("teams:library", invitation.library_id)
    posted = request.method == "POST"
    form = NewAccountForm(request.POST if posted else None, initial={"email": invitation.email})
    if posted and isinstance(request.user, User):
        invitations.accept(invitation=invitation, user=request.user)
    elif form.is_valid():
        user = form.save(commit=False)  # Hashing the password is slow, so it stays outside the transaction.
        with transaction.atomic():
            user.save()
            invitations.accept(invitation=invitation, user=user)
        login(request, user)
    else:
        if settings.OIDC_NAME:
            request.session[INVITATION_IN_SESSION] = invitation_token
        return render(
            request,
            "readings/teams/join.html",
            {"invitation": invitation, "form": form, "sso_name": settings.OIDC_NAME},
        )
    messages.success(request, f"Welcome to {invitation.library.name}.")
    return redirect("/")
