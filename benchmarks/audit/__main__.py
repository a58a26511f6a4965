"""Typesets invented papers with planted faults, and measures the audit on them: python -m benchmarks.audit."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.audit.papers import invent
from benchmarks.audit.score import Score
from notes.evidence.audit.report import inspect


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--held-out", action="store_true", help="use the wordings and styles that are held back")
    parser.add_argument("--folder", type=Path, help="keep the papers here, and use again those that it holds")
    parser.add_argument("--no-audit", action="store_true", help="only typeset the papers")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss, false finding and misread table")
    options = parser.parse_args()
    score = Score()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.folder or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(1, options.papers + 1):
            pdf = folder / f"{'held' if options.held_out else 'paper'}-{options.seed}-{number:02}.pdf"
            if not pdf.with_suffix(".json").exists():
                invent(options.seed, number, options.held_out).typeset(pdf)
            if not options.no_audit:
                labels, audit = json.loads(pdf.with_suffix(".json").read_text(encoding="utf-8")), inspect(pdf)
                score.add_findings(pdf.stem, labels["faults"], audit["findings"])
                for grid in labels["grids"]:
                    score.add_table(pdf.stem, grid, audit["tables"])
    if not options.no_audit:
        print(*(sorted(score.remarks) if options.verbose else []), score.report(), sep="\n")


if __name__ == "__main__":
    main()
