"""Every failure has one form: {"error": {"code", "message", "details"}}."""

from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from notes.exchange.api.schemas import Failure
from readings.site.failures import api_failure, bad_request
from readings.site.refusals import Refused

FAILURES = dict.fromkeys((400, 401, 403, 404, 422), Failure)


def answer_failures(api: NinjaAPI) -> None:
    def answer(request: HttpRequest, error: Any) -> HttpResponse:
        match error:
            case AuthenticationError():
                response = api_failure(401, "unauthenticated", "Send a valid token, as Authorization: Bearer TOKEN.")
                response["WWW-Authenticate"] = "Bearer"
                return response
            case PermissionDenied():
                return api_failure(403, "forbidden", str(error))
            case Http404():
                return api_failure(404, "not_found", "There is no such thing, or it is not shared with you.")
            case ValidationError():
                fields = [{"field": ".".join(map(str, each["loc"])), "message": each["msg"]} for each in error.errors]
                return api_failure(422, "invalid", f"{fields[0]['field']}: {fields[0]['message']}.", fields)
            case Refused():
                return api_failure(422, "refused", str(error))
        if isinstance(error.__cause__, RequestDataTooBig):
            return bad_request(request, error.__cause__)
        return api_failure(error.status_code, "unreadable", "The request's body is not JSON.")

    for kind in (AuthenticationError, PermissionDenied, Http404, ValidationError, Refused, HttpError):
        api.add_exception_handler(kind, answer)
