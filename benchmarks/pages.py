"""Times every main page over HTTP, one request at a time, on a large library: python -m benchmarks.pages"""

import argparse
import cProfile
import pstats
import re
import statistics
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from benchmarks.library import credentials, open_library
from tests.support.processes import Server

if TYPE_CHECKING:
    from benchmarks.fillers import Page

IN_A_ROW = 6  # The first round warms up, and is not counted.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=10_000)
    parser.add_argument("--data", type=Path, help="a folder in which to keep the filled library for another run")
    parser.add_argument("--database", help="the URL of a PostgreSQL database to use in place of SQLite")
    parser.add_argument("--requests", type=int, default=60, help="for each page")
    parser.add_argument("--only", default="", help="measure the pages with this in their names")
    parser.add_argument("--profile", action="store_true", help="show each page's queries and costliest functions")
    options = parser.parse_args()
    settings = {"THREEPASS_DATABASE_URL": options.database} if options.database else {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.data or Path(scratch)
        viewer = open_library(folder / "data", options.papers, **settings)

        from benchmarks.fillers import Page, citations, fillers

        pages = [page for filler in fillers() if hasattr(filler, "pages") for page in filler.pages(viewer)]
        pages = [page for page in pages if options.only.lower() in page.name.lower()]
        headers = credentials(viewer.user)
        if options.profile:
            for page in pages:
                profile(page, headers)
            return
        print(f"Resolving a new paper's references: {citations.milliseconds_to_resolve(viewer):.0f} ms")
        with Server(folder, **settings) as server:
            report(server, [Page("Empty page, signed in", ["/accounts/logout/"]), *pages], headers, options.requests)


def report(server: Server, pages: "list[Page]", headers: dict[str, str], requests: int) -> None:
    time.sleep(2)
    print(f"Idle server: {megabytes(server)} MB\n")
    print("| Page | Median, ms | 95%, ms | To the empty page | Target, ms |\n| --- | ---: | ---: | ---: | --- |")
    # The pages take turns, so that a spell in which the machine is slow falls on all alike.
    turn = max(min(IN_A_ROW, requests), 2)  # A percentile needs two times.
    rounds = [
        [measure(server.port, page, headers, range(n, n + turn)) for page in pages]
        for n in range(0, turn + requests, turn)
    ]
    empty = None
    for page, *measured in zip(pages, *rounds[1:], strict=True):
        times = [each for in_a_row in measured for each in in_a_row]
        median = statistics.median(times)
        empty = empty or median
        target = f"{page.target_ms}{', MISSED' * (median >= page.target_ms)}" if page.target_ms else ""
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"| {page.name} | {median:.1f} | {slow:.1f} | {median / empty:.1f} | {target} |", flush=True)
    print(f"\nServer afterwards: {megabytes(server)} MB")


def measure(port: int, page: "Page", headers: dict[str, str], numbers: range) -> list[float]:
    connection = HTTPConnection("127.0.0.1", port)
    headers = _headers(page, headers) | {"Content-Type": "application/x-www-form-urlencoded"}
    times = []
    for number in numbers:
        url = page.urls[number % len(page.urls)]
        body = urlencode(page.post(number)).encode() if page.post else None
        started = time.perf_counter()
        connection.request("POST" if page.post else "GET", url, body, headers)
        response = connection.getresponse()
        response.read()
        times.append(1000 * (time.perf_counter() - started))
        if response.status >= 300:
            raise SystemExit(f"{page.name}: {url} answered {response.status}")
    return times


def profile(page: "Page", headers: dict[str, str]) -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(headers=_headers(page, headers) | {"Host": "127.0.0.1"})

    def ask(number: int) -> None:
        url = page.urls[number % len(page.urls)]
        client.post(url, page.post(number)) if page.post else client.get(url)

    ask(0)
    with CaptureQueriesContext(connection) as queries:
        ask(1)
    print(f"\n== {page.name}")
    for query in queries:
        print(query["time"], re.sub(r"SELECT .*? FROM", "SELECT … FROM", query["sql"])[:260])
    with cProfile.Profile() as profiler:
        for number in range(2, 22):
            ask(number)
    pstats.Stats(profiler).sort_stats("cumulative").print_stats(r"/(notes|readings)/|loader.py", 25)


def megabytes(server: Server) -> int:
    """Resident memory of the server and its children, on Linux."""
    process = Path(f"/proc/{server.process.pid}")
    children = [child for listing in process.glob("task/*/children") for child in listing.read_text().split()]
    statuses = [(folder / "status").read_text() for folder in (process, *(Path("/proc", pid) for pid in children))]
    return sum(int(size) for status in statuses for size in re.findall(r"VmRSS:\s*(\d+)", status)) // 1024


def _headers(page: "Page", headers: dict[str, str]) -> dict[str, str]:
    return headers | ({"HX-Request": "true"} if page.htmx else {})


if __name__ == "__main__":
    main()
