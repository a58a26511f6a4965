"""Gets a file out of the storage, be that a folder or S3: as a response, or as a path on this disk."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from django.core.files.storage import FileSystemStorage, default_storage
from django.http import Http404, HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile

from readings.papers.models import LatexSource, PaperFile

# The bytes behind an address never change, but only someone who is logged in may hold them.
CACHE_CONTROL = "private, max-age=31536000, immutable"


def serve_stored(request: HttpRequest, name: str, content_type: str) -> HttpResponseBase:
    """It answers Range requests too. The caller has checked who asks."""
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


@contextmanager
def on_disk(file: PaperFile | LatexSource) -> Iterator[Path]:
    """A path to the file's bytes, for the length of the block. Raises OSError if they are gone."""
    if isinstance(default_storage, FileSystemStorage):
        yield Path(default_storage.path(file.storage_name))
        return
    with tempfile.TemporaryDirectory(prefix="threepass-") as folder:
        path = Path(folder, PurePath(file.storage_name).name)
        with default_storage.open(file.storage_name) as stored, path.open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        yield path
