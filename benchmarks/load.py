"""Fifty readers save, search and browse while 200 PDFs are extracted: python -m benchmarks.load. It needs Locust."""

import argparse
import csv
import io
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from benchmarks import words
from benchmarks.library import credentials, open_library
from tests.support.pdfs import paper_pdf
from tests.support.processes import Server

if TYPE_CHECKING:
    from readings.teams.access import Viewer

TARGET_MS = 150


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=1_000, help="in the library beforehand")
    parser.add_argument("--readers", type=int, default=50)
    parser.add_argument("--pdfs", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--data", type=Path, help="a folder that benchmarks.pages has filled; it gets more papers")
    options = parser.parse_args()
    settings = {name: os.environ[name] for name in ["THREEPASS_DATABASE_URL"] if name in os.environ}
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.data or Path(scratch)
        viewer = open_library(folder / "data", options.papers, **settings)
        plan = {
            "readers": [seat(viewer, n) for n in range(options.readers)],
            "words": words.words(Random(0), 500).split(),
        }
        Path(scratch, "plan.json").write_text(json.dumps(plan))
        queue_pdfs(viewer, options.pdfs)
        queued = viewer.library.papers.filter(state="extracting").count()
        with Server(folder, **settings) as server:
            locust = [sys.executable, "-m", "locust", "-f", str(Path(__file__).with_name("readers.py")), "--headless"]
            locust += ["--host", server.url, "-u", str(options.readers), "-r", str(options.readers / 10)]
            locust += ["-t", f"{options.seconds}s", "--csv", f"{scratch}/load", "--only-summary", "-L", "ERROR"]
            subprocess.run(
                locust, env=os.environ | {"THREEPASS_LOAD_PLAN": f"{scratch}/plan.json"}, capture_output=True
            )
        report(Path(scratch, "load_stats.csv"), viewer, server.output, queued)


def seat(viewer: "Viewer", number: int) -> dict[str, Any]:
    from django.urls import reverse

    from tests.support.making import make_reading, make_user

    random = Random(number)
    user = make_user(f"load{number}-{os.getpid()}", viewer.library)
    papers = viewer.library.papers.order_by("added_at")[10 * number : 10 * number + 10]
    readings = [make_reading(user, paper, argument=words.paragraph(random, 5)) for paper in papers]
    text = readings[0].scope.texts.get()
    return {
        "headers": credentials(user),
        "save": reverse("texts:save", args=[text.scope_id, text.slot]),
        "body": text.body,
        "version": text.version,
        "pages": [url for each in readings for url in ("/", each.paper.get_absolute_url(), each.desk_url(1))],
    }


def queue_pdfs(viewer: "Viewer", count: int) -> None:
    """Each has about ten pages and thirty references."""
    from readings.papers.intake.new_papers import add_pdf

    random = Random(os.getpid())
    for _ in range(count):
        cited = [f"{words.person(random)}. {words.title(random)}. In Proceedings of Gates, 2020." for _ in range(30)]
        pdf = paper_pdf(words.title(random), references=cited, body=words.paragraph(random, 350))
        add_pdf(viewer=viewer, content=io.BytesIO(pdf), name="queued.pdf")


def report(statistics: Path, viewer: "Viewer", log: str, queued: int) -> None:
    print(
        "| Request | Count | Failed | Median, ms | 95%, ms | Longest, ms |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    )
    rows = {row["Name"]: row for row in csv.DictReader(statistics.read_text().splitlines())}
    for name, row in rows.items():
        print(
            f"| {name} | {' | '.join(row[key] for key in ('Request Count', 'Failure Count', '50%', '95%', '100%'))} |"
        )
    waiting, errors = viewer.library.papers.filter(state="extracting").count(), log.count("ERROR") + log.count("locked")
    print(f"\n{queued - waiting} of {queued} PDFs were extracted meanwhile. The log has {errors} errors.")
    if errors or int(rows["Aggregated"]["Failure Count"]) or float(rows["Save"]["95%"]) >= TARGET_MS:
        raise SystemExit(f"MISSED: no error, and 95% of saves under {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
