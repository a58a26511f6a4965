from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from readings.site.refusals import is_scripted
from readings.teams.access import ReaderRequest, Viewer


class ViewerMiddleware(LoginRequiredMiddleware):
    """Asks for a login on every view that does not opt out, and gives the request its Viewer."""

    def process_request(self, request: ReaderRequest) -> None:
        request.viewer = cast(Viewer, SimpleLazyObject(lambda: Viewer.of(request.user)))

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_scripted(request):
            return HttpResponse("Your login has expired. Sign in again.", content_type="text/plain", status=401)
        return super().handle_no_permission(request, view_func)
