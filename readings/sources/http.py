"""One way to call a service: in turn, with a time-out, and with failures sorted into "later" and "never"."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import requests

from readings.sources.errors import FinalError, NotFoundError, TryLaterError

MAX_RETRY_AFTER = 3600
MEGABYTE = 1024 * 1024


@dataclass(frozen=True, kw_only=True)
class Service:
    name: str
    url: str
    wait_turn: Callable[[], None] = lambda: None
    contact: str = ""
    timeout: float = 20
    max_seconds: float = 300

    def read(self, path: str, params: dict[str, Any] | None = None, *, max_megabytes: int = 20) -> bytes:
        return b"".join(self.stream(path, params, max_megabytes=max_megabytes))

    def stream(self, path: str, params: dict[str, Any] | None = None, *, max_megabytes: int) -> Iterator[bytes]:
        self.wait_turn()
        too_large = FinalError(f"{self.name}'s file is larger than the limit of {max_megabytes} MB.")
        headers = {"User-Agent": f"threepass (mailto:{self.contact})" if self.contact else "threepass"}
        address = self.url.rstrip("/") + path
        deadline = time.monotonic() + self.max_seconds
        with (
            self._network_errors(),
            requests.get(address, params, headers=headers, timeout=self.timeout, stream=True) as response,
        ):
            self._check_status(response)
            if _whole_number(response.headers.get("Content-Length", "")) > max_megabytes * MEGABYTE:
                raise too_large
            size = 0
            for chunk in response.iter_content(64 * 1024):
                size += len(chunk)
                if size > max_megabytes * MEGABYTE:
                    raise too_large
                if time.monotonic() > deadline:
                    raise requests.Timeout
                yield chunk

    def junk(self) -> TryLaterError:
        return TryLaterError(f"{self.name} sent something unreadable, as it does during maintenance.")

    def _check_status(self, response: requests.Response) -> None:
        status = response.status_code
        retry_after = min(_whole_number(response.headers.get("Retry-After", "")), MAX_RETRY_AFTER)
        if status == 429:
            raise TryLaterError(f"{self.name} is busy and asks us to slow down.", retry_after=retry_after)
        if status >= 500 or status == 408:
            raise TryLaterError(f"{self.name} is down for the moment (HTTP {status}).", retry_after=retry_after)
        if status in (404, 410):
            raise NotFoundError(f"{self.name} does not have it.")
        if status != 200:
            raise FinalError(f"{self.name} refused the request (HTTP {status}).")

    @contextmanager
    def _network_errors(self) -> Iterator[None]:
        try:
            yield
        except requests.Timeout as error:
            raise TryLaterError(f"{self.name} did not answer in time.") from error
        except requests.RequestException as error:
            raise TryLaterError(f"{self.name} could not be reached. Is the network up?") from error


def _whole_number(header: str) -> int:
    return int(header) if header.isdecimal() and len(header) < 20 else 0
