from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from notes.exchange.api.tokens import issue_token
from readings.site.failures import api_failure
from readings.site.inputs import parse_uuid
from readings.teams.access import ReaderRequest
from readings.teams.standing import needs_no_library


@require_POST
@never_cache
def new_token(request: ReaderRequest) -> HttpResponse:
    chosen = request.POST.get("library")
    library = (request.viewer.within(parse_uuid(chosen)) if chosen else request.viewer).library
    secret = issue_token(user=request.user, name=request.POST.get("name", ""), library_id=library.pk)
    return render(request, "notes/exchange/api/new_token.html", {"secret": secret, "library": library})


@needs_no_library
@require_POST
def revoke_token(request: ReaderRequest, token_id: UUID) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=token_id).delete()
    return redirect(f"{reverse('teams:account')}#tokens")


@login_not_required
@csrf_exempt
def no_such_endpoint(request: HttpRequest, rest: str) -> HttpResponse:
    return api_failure(404, "not_found", "There is no such endpoint. /api/openapi.json lists them.")
