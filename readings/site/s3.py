"""Files in S3-compatible storage. Only servers that use it import this module, and with it boto3."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from storages.backends.s3 import S3Storage

from readings.site.failures import StorageAwayError

CHUNK_BYTES = 256 * 1024


class Storage(S3Storage):  # type: ignore[misc]
    """Fails as a disk does, with OSError, so that its callers need not know which of the two they have."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, max_memory_size=8 * 1024 * 1024)
        self.client_config: Config = self.client_config.merge(Config(connect_timeout=5, retries={"max_attempts": 2}))

    def _open(self, name: str, mode: str = "rb") -> Any:
        with _as_os_error():
            stored = super()._open(name, mode)
            return stored.open()  # The download happens here, and not at some later read.

    def _save(self, name: str, content: Any) -> Any:
        with _as_os_error():
            return super()._save(name, content)

    def exists(self, name: str) -> Any:
        with _as_os_error():
            return super().exists(name)

    def delete(self, name: str) -> None:
        with _as_os_error():
            super().delete(name)

    def listdir(self, name: str) -> Any:
        with _as_os_error():
            return super().listdir(name)

    def respond(self, request: HttpRequest, name: str, content_type: str) -> HttpResponseBase:
        """Passes the request's Range on, so that one page of a large PDF costs only its own bytes."""
        wanted = {"Range": request.headers["Range"]} if "Range" in request.headers else {}
        client = self.connection.meta.client
        with _as_os_error():
            try:
                stored = client.get_object(Bucket=self.bucket_name, Key=self._normalize_name(name), **wanted)
            except ClientError as error:
                if error.response["Error"]["Code"] == "NoSuchKey":
                    raise Http404 from error
                if error.response["ResponseMetadata"]["HTTPStatusCode"] == 416:
                    return HttpResponse(status=416)
                raise
        headers = {"Accept-Ranges": "bytes", "Content-Length": stored["ContentLength"]}
        if part := stored.get("ContentRange"):
            headers["Content-Range"] = part
        chunks = _chunks(stored["Body"])
        return StreamingHttpResponse(chunks, status=206 if part else 200, content_type=content_type, headers=headers)


def _chunks(body: Any) -> Iterator[bytes]:
    with closing(body):
        yield from body.iter_chunks(CHUNK_BYTES)


@contextmanager
def _as_os_error() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise StorageAwayError(f"The file storage cannot be used: {error}") from error
