from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from readings.site.refusals import back
from readings.teams.access import ReaderRequest
from readings.teams.sharing import set_shared


@require_POST
def share(request: ReaderRequest, scope_id: UUID) -> HttpResponse:
    scope = request.viewer.get_scope(scope_id)
    set_shared(scope=scope, shared=request.POST.get("shared") == "1", viewer=request.viewer)
    return render(request, "texts/_sharing.html", {"scope": scope}) if request.htmx else back(request)
