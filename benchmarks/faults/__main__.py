"""python -m benchmarks.faults [--kills N] [SCENARIO ...]. The full disk is a small tmpfs, so it needs root on Linux."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.faults import kills, outages
from tests.support import backends


def main() -> None:
    def with_postgresql(folder: Path) -> str:
        with backends.postgresql() as postgresql:
            return outages.postgresql_restarts(folder, postgresql, postgresql.new_database())

    scenarios = {
        "kills": lambda folder: kills.killed_again_and_again(folder, options.kills),
        "disk": outages.disk_fills,
        "postgresql": with_postgresql,
        "storage": outages.storage_goes_away,
        "arxiv": outages.arxiv_misbehaves,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("names", nargs="*", metavar="SCENARIO", help=", ".join(scenarios))
    options = parser.parse_args()
    for name in options.names or scenarios:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{name}: {scenarios[name](Path(folder))}", flush=True)


main()
