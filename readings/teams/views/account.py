from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from readings.teams.access import ReaderRequest
from readings.teams.forms import AccountForm
from readings.teams.models import User
from readings.teams.standing import needs_no_library
from readings.teams.views import leads_to_the_provider


@needs_no_library
@leads_to_the_provider
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: ReaderRequest) -> HttpResponse:
    # A copy, because a form writes even refused values into its instance, and the page's header shows the user.
    user = User.objects.get(pk=request.user.pk)
    posted = request.POST if request.method == "POST" else None
    form = AccountForm(posted, instance=user, sends_email=settings.SENDS_EMAIL)
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("teams:account")
    connected = bool(settings.OIDC_NAME) and SocialAccount.objects.filter(user=user).exists()
    return render(
        request, "readings/teams/account.html", {"form": form, "sso_name": settings.OIDC_NAME, "connected": connected}
    )
