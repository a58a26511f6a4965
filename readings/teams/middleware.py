from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject

from readings.site.refusals import is_scripted
from readings.teams import addresses
from readings.teams.access import ReaderRequest, Viewer
from readings.teams.standing import LibraryProblem, opens_a_page, standing_of

ONWARD_HEADERS = ("Location", "HX-Redirect", "HX-Location", "HX-Push-Url", "HX-Replace-Url")


class ViewerMiddleware(LoginRequiredMiddleware):
    """Asks for a login on every view that does not opt out, and stands the request's Viewer in the right library.

    Views and templates know only bare addresses: the library is taken off a request here, and put on its response.
    """

    def process_request(self, request: ReaderRequest) -> None:
        request.viewer = cast(Viewer, SimpleLazyObject(lambda: Viewer.of(request.user)))
        request.library_key, request.path_info = addresses.split_prefix(request.path_info)

    def process_view(self, request: Any, view_func: Any, view_args: Any, view_kwargs: dict[str, Any]) -> Any:
        if not (getattr(view_func, "login_required", True) and request.user.is_authenticated):
            return super().process_view(request, view_func, view_args, view_kwargs)
        # What waited in one account's browser must not be done in the name of whoever signed in there next.
        if request.headers.get("X-Account") not in (None, str(request.user.pk)):
            return self.handle_no_permission(request, view_func)
        standing = standing_of(request, view_kwargs)
        request.viewer = standing.viewer
        asked_for, request.path = request.get_full_path(), request.path_info
        problem = None if hasattr(view_func, "needs_no_library") else standing.problem
        if problem and (refusal := _refusal(request, problem, of_an_object=bool(view_kwargs))):
            return refusal
        # So that a reload, Back, a bookmark and every relative link keep the library.
        if opens_a_page(request) and (proper := _address(request.viewer, request.get_full_path())) != asked_for:
            return HttpResponseRedirect(proper)
        return None

    def process_response(self, request: ReaderRequest, response: HttpResponseBase) -> HttpResponseBase:
        onward = [header for header in ONWARD_HEADERS if header in response]
        is_page = response.get("Content-Type", "").startswith("text/html") and "Content-Disposition" not in response
        # After a failure the database may be away.
        if response.status_code >= 500 or not (onward or is_page) or not request.user.is_authenticated:
            return response
        viewer = request.viewer
        for header in onward:
            response[header] = _address(viewer, response[header])
        if is_page and isinstance(response, HttpResponse):
            # Also with only one library, since another tab may make or join a second.
            response.content = addresses.with_forms_in(viewer.library.pk, response.content)
            if viewer.has_several_libraries:
                response.content = addresses.with_addresses_in(viewer.library.pk, response.content)
        return response

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_scripted(request):
            return HttpResponse("Your login has expired. Sign in again.", content_type="text/plain", status=401)
        return super().handle_no_permission(request, view_func)


def _address(viewer: Viewer, bare: str) -> str:
    return addresses.address_in(viewer.library.pk, bare) if viewer.has_several_libraries else bare


def _refusal(request: ReaderRequest, problem: LibraryProblem, *, of_an_object: bool) -> HttpResponse | None:
    """A route's object needs no other library, and its view knows best what to say where it is out of reach."""
    writes = request.method not in ("GET", "HEAD")
    if problem is LibraryProblem.NOT_A_MEMBER and (writes or not of_an_object):
        status, heading = 404, "Not your library"
        sentence = "That page belongs to a library that you are not in."
    elif writes and not of_an_object:
        status, heading = 403, "Which library?"
        sentence = "The request does not say which library it is for. Open the page anew and try again."
    else:
        return None
    if writes:
        sentence = f"Nothing was changed. {sentence}"
    if is_scripted(request):
        return HttpResponse(sentence, content_type="text/plain; charset=utf-8", status=status)
    return render(request, "readings/teams/refused.html", {"heading": heading, "sentence": sentence}, status=status)
