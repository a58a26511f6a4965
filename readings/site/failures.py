"""What the reader is told when a request could not be served. These views use no database, which may be what failed."""

import errno
import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from readings.site.refusals import is_scripted

API_CODES = {400: "unreadable", 413: "too_large", 503: "unavailable", 507: "disk_full"}


class StorageAwayError(OSError):
    pass


def explain(error: BaseException | None) -> tuple[int, str]:
    """The status and the sentence for an exception that nothing else handled."""
    if _is_a_full_disk(error):
        return 507, "The server's disk is full, so this was not saved. Tell whoever runs it."
    if isinstance(error, OperationalError | InterfaceError):
        return 503, "The server cannot use its database just now. Try again in a moment."
    if isinstance(error, StorageAwayError):
        return 503, "The server cannot reach its file storage just now. Try again in a moment."
    return 500, "The server could not finish this request; its log says why."


def _is_a_full_disk(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    cause = getattr(error, "__cause__", None)  # Django wraps the driver's exception.
    sqlite_code = getattr(cause, "sqlite_errorname", "")
    return sqlite_code in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE") or getattr(cause, "sqlstate", "") == "53100"


def server_error(request: HttpRequest) -> HttpResponse:
    return _say(request, *explain(sys.exception()))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case DisallowedHost():
            said = "This server does not answer to that name. Whoever runs it can name it in THREEPASS_URL."
            return HttpResponse(said, content_type="text/plain", status=400)
        case RequestDataTooBig():
            return _say(request, 413, "That is more than the 8 MB that one request may hold, files aside.")
        case TooManyFieldsSent() | TooManyFilesSent():
            return _say(request, 413, "That is too many items for one request. Send them in parts.")
    return _say(request, 400, "The server could not read this request.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed"):
        said = "This form was sent from another address than the server's own. Behind a proxy, set THREEPASS_URL."
    else:
        said = "This page is too old, or cookies are blocked. Reload it and try again."
    return _say(request, 403, said)


def api_failure(status: int, code: str, message: str, details: object = None) -> JsonResponse:
    return JsonResponse({"error": {"code": code, "message": message, "details": details}}, status=status)


def _say(request: HttpRequest, status: int, sentence: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return api_failure(status, API_CODES.get(status, "server_error"), sentence)
    if is_scripted(request):
        return HttpResponse(sentence, content_type="text/plain; charset=utf-8", status=status)
    return HttpResponse(render_to_string("failure.html", {"sentence": sentence}), status=status)
