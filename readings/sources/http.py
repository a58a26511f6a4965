"""One way to call a service: in turn, with a time-out, and with failures sorted into "later" and "never"."""

import re
import time
from collections.abc import Callable, Collection, Generator, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests

from readings.sources.errors import BusyError, FinalError, NotFoundError, TryLaterError

LONGEST_REQUESTED_WAIT = 24 * 3600  # A spent daily allowance lasts until midnight.
MEGABYTE = 1024 * 1024
# Narrow on purpose: parsers disagree about the host of an address with a backslash or a user's name in it.
PLAIN_HOST = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d+)?(?:/|$)")


@dataclass(frozen=True, kw_only=True)
class Service:
    name: str
    url: str
    wait_turn: Callable[[], None] = lambda: None
    # Is told how many seconds must pass between the end of a request and the next.
    rest: Callable[[float], None] = lambda seconds: None
    seconds_apart: float = 0
    busy_statuses: Collection[int] = (429,)
    # The domains, besides its own host, that it may send us on to. None allows any.
    redirects_to: Collection[str] | None = None
    accept: str = "*/*"
    contact: str = ""
    timeout: float = 20
    max_seconds: float = 300

    def read(self, path: str, params: dict[str, Any] | None = None, *, max_megabytes: int = 20) -> bytes:
        return b"".join(self.stream(path, params, max_megabytes=max_megabytes))

    def stream(self, path: str, params: dict[str, Any] | None = None, *, max_megabytes: int) -> Generator[bytes]:
        self.wait_turn()
        self.rest(self.seconds_apart)
        too_large = FinalError(f"{self.name}'s file is larger than the limit of {max_megabytes} MB.")
        deadline = time.monotonic() + self.max_seconds
        with self._network_errors(), self._get(path, params) as response:
            self.rest(max(self.seconds_apart, _advertised_pace(response.headers)))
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

    def _get(self, path: str, params: dict[str, Any] | None) -> requests.Response:
        return requests.get(
            self.url.rstrip("/") + path,
            params,
            headers={
                "User-Agent": f"threepass (mailto:{self.contact})" if self.contact else "threepass",
                "Accept": self.accept,
            },
            hooks={"response": self._check_redirect},
            timeout=self.timeout,
            stream=True,
        )

    def _check_redirect(self, response: requests.Response, **options: Any) -> None:
        if self.redirects_to is None or not response.is_redirect:
            return
        target = response.headers["Location"].lower()
        found = PLAIN_HOST.match(urljoin(response.url, "/") if re.match(r"/\w", target) else target)
        host = found[1].strip("[]") if found else ""
        if host != urlsplit(self.url).hostname and not any(f".{host}".endswith(f".{one}") for one in self.redirects_to):
            response.close()
            raise NotFoundError(f"{self.name} points to a site that is not asked.", redirected=True)

    def _check_status(self, response: requests.Response) -> None:
        status, retry_after = response.status_code, _retry_after(response.headers)
        if status in self.busy_statuses:
            raise BusyError(f"{self.name} is busy and asks us to slow down.", retry_after=retry_after)
        if status >= 500 or status == 408:
            kind = BusyError if retry_after or status == 503 else TryLaterError
            raise kind(f"{self.name} is down for the moment (HTTP {status}).", retry_after=retry_after)
        # The last two answer a request for a format that the thing is not to be had in.
        if status in (404, 410, 204, 406):
            raise NotFoundError(f"{self.name} does not have it.", redirected=bool(response.history))
        if status != 200:
            raise FinalError(f"{self.name} refused the request (HTTP {status}).")

    @contextmanager
    def _network_errors(self) -> Iterator[None]:
        try:
            yield
        except requests.Timeout as error:
            raise TryLaterError(f"{self.name} did not answer in time.") from error
        except requests.TooManyRedirects as error:
            raise FinalError(f"{self.name} redirects the request without end.") from error
        except requests.RequestException as error:
            raise TryLaterError(f"{self.name} could not be reached. Is the network up?") from error


def _retry_after(headers: Mapping[str, str]) -> float:
    """It is given in seconds or as a date. A date is read by the service's clock, which ours may differ from."""
    asked = headers.get("Retry-After", "")
    date = _timestamp(asked)
    seconds = date - (_timestamp(headers.get("Date", "")) or time.time()) if date else _whole_number(asked)
    return min(max(seconds, 0), LONGEST_REQUESTED_WAIT)


def _advertised_pace(headers: Mapping[str, str]) -> float:
    """Crossref says with each answer how many requests of that kind it takes in how many seconds."""
    limit = _whole_number(headers.get("X-Rate-Limit-Limit", ""))
    seconds = _whole_number(headers.get("X-Rate-Limit-Interval", "").strip().removesuffix("s"))
    return min(seconds / limit, LONGEST_REQUESTED_WAIT) if limit else 0


def _timestamp(header: str) -> float:
    try:
        return mktime_tz(parts) if (parts := parsedate_tz(header)) else 0
    except (ValueError, OverflowError):
        return 0


def _whole_number(header: str) -> int:
    return int(header) if header.strip().isdecimal() and len(header) < 20 else 0
