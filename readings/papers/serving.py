"""Stored files as responses, with Range. The caller has checked who asks."""

from pathlib import Path

from django.core.files.storage import FileSystemStorage, default_storage
from django.http import Http404, HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile

# The bytes behind an address never change, but only someone who is logged in may hold them.
CACHE_CONTROL = "private, max-age=31536000, immutable"


def serve_stored(request: HttpRequest, name: str, content_type: str) -> HttpResponseBase:
    response: HttpResponseBase
    if isinstance(default_storage, FileSystemStorage):
        headers = [("Content-Type", content_type), ("Accept-Ranges", "bytes")]
        try:
            response = WhiteNoiseMiddleware.serve(StaticFile(str(Path(default_storage.path(name))), headers), request)
        except MissingFileError:
            raise Http404("This file is missing from the server's storage.") from None
    else:
        response = default_storage.respond(request, name, content_type)  # type: ignore[attr-defined]
    if response.status_code < 400:
        response["Cache-Control"] = CACHE_CONTROL
    return response
