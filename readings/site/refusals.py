"""How an action says no, and how that reaches the reader."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme


class Refused(Exception):
    """An action's refusal, worded for the reader: it names the cause."""


def is_scripted(request: HttpRequest) -> bool:
    """Whether htmx or fetch() sent this request, so that a redirect to a whole page would be of no use."""
    return "HX-Request" in request.headers or "X-Requested-With" in request.headers


def back(request: HttpRequest, fallback: str = "/") -> HttpResponseRedirect:
    """Redirect to the page that the request came from."""
    referrer = request.headers.get("Referer", "")
    return HttpResponseRedirect(referrer if url_has_allowed_host_and_scheme(referrer, request.get_host()) else fallback)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refused):
            return None
        if is_scripted(request):
            return HttpResponse(str(exception), content_type="text/plain; charset=utf-8", status=422)
        messages.error(request, str(exception))
        return back(request) if request.method == "POST" else HttpResponseRedirect("/")
