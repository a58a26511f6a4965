"""Typesets invented papers with planted faults, and measures the audit on them: python -m benchmarks.audit."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.audit.pairs import invent_pair
from benchmarks.audit.papers import Paper, invent
from benchmarks.audit.score import Score, labels_of
from benchmarks.library import set_up_django
from notes.evidence.audit.report import inspect


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=24)
    parser.add_argument("--pairs", type=int, default=24, help="of papers, for the rules that need a library")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--held-out", action="store_true", help="use the wordings and styles that are held back")
    parser.add_argument("--folder", type=Path, help="keep the papers here, and use again those that it holds")
    parser.add_argument("--no-audit", action="store_true", help="only typeset the papers")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss, false finding and misread table")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        papers, pairs = typeset(options, options.folder or Path(scratch))
        if not options.no_audit:
            score = measure(papers, pairs, Path(scratch, "data"))
            print(*(sorted(score.remarks) if options.verbose else []), score.report(), sep="\n")


def typeset(options: argparse.Namespace, folder: Path) -> tuple[list[Path], list[list[Path]]]:
    def kept(paper: Paper, within: Path, name: str) -> Path:
        pdf = within / f"{'held' if options.held_out else 'paper'}-{options.seed}-{name}.pdf"
        if not pdf.with_suffix(".json").exists():
            within.mkdir(parents=True, exist_ok=True)
            paper.typeset(pdf)
        return pdf

    papers, pairs = [], []
    for number in range(1, options.papers + 1):
        papers.append(kept(invent(options.seed, number, options.held_out), folder, f"{number:02}"))
    for number in range(1, options.pairs + 1):
        pair = zip(invent_pair(options.seed, number, options.held_out), "ab", strict=True)
        pairs.append([kept(paper, folder / "pairs", f"{number:02}{letter}") for paper, letter in pair])
    return papers, pairs


def measure(papers: list[Path], pairs: list[list[Path]], data: Path) -> Score:
    score = Score()
    for pdf in papers:
        labels, audit = labels_of(pdf), inspect(pdf)
        score.add_findings(pdf.stem, labels["faults"], audit["findings"])
        for grid in labels["grids"]:
            score.add_table(pdf.stem, grid, audit["tables"])
    if pairs:
        set_up_django(data)

        from benchmarks.audit.shelf import findings_in_library

        for pair in pairs:
            score.add_findings(f"pairs/{pair[0].stem}", labels_of(pair[0])["faults"], findings_in_library(pair))
    return score


if __name__ == "__main__":
    main()
