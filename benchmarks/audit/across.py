"""Measures the two rules that need a library, on pairs of typeset papers: python -m benchmarks.audit.across.

The pairs have no real reference lists, so a citation that is read beside a method is taken to lead to its paper.
"""

import argparse
import tempfile
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from benchmarks.audit.chance import Chance
from benchmarks.audit.fields import FIELDS, method_names
from benchmarks.audit.papers import CLASSES, Paper, is_installed
from benchmarks.audit.results import comparison
from notes.evidence.audit.model import Finding, Rule
from notes.evidence.audit.reading import read
from notes.library.scores.gathering import Reporter, series_of_print
from notes.library.scores.joining import Answers
from notes.library.scores.rules import across_papers
from notes.library.scores.series import Series, Source

# In turn. The last three have a gap that is no fault, or none.
CASES = (*(Rule.BASELINE_DIFFERS, Rule.STRONGER_BASELINE) * 3, "the same numbers", "an ensemble", "a later paper")


@dataclass
class Pair:
    """`number` is the one that the other paper gives its own method, in the column that was changed."""

    case: str
    paper: Paper
    other: Paper
    number: str

    def shows_in(self, finding: Finding) -> bool:
        return self.number in finding.arithmetic


def invent(seed: int, number: int, is_held_out: bool) -> Pair:
    chance = Chance(f"across {seed} {number} {is_held_out}")
    chance.is_held_out = is_held_out
    area, case, names = chance.choice(FIELDS), CASES[number % len(CASES)], method_names(chance, 8)
    table = comparison(chance, area, "1", chance.sample(area.data_sets.split(), 4), names[:7])
    theirs, at = deepcopy(table), chance.choice(table.of_kind("score"))
    metric = table.columns[at].metric
    for contest in theirs.contests:
        # The other paper proposes the last baseline, or a method that this paper does not list.
        contest.pop()
        contest[-1].is_own = True
        if case not in (Rule.BASELINE_DIFFERS, "the same numbers"):
            contest[-1].name = names[7]
    changed = chance.choice(theirs.contests)[-1]
    if case != "the same numbers":
        changed.values[at] += chance.number(0.5 * metric.step, 1.5 * metric.step, metric.digits)
    if case == "an ensemble":
        theirs.subject = f"Ensembles: {theirs.subject}"
    for row in theirs.rows:
        row.bold, row.second = set(), set()
    theirs.settle(chance)
    papers = []
    for own, results in ((names[0], table), (changed.name, theirs)):
        name, options = chance.style(CLASSES)
        layout = (name if is_installed(f"{name}.cls") else "article", options)
        papers.append(Paper(chance, area, own, layout, [results], discussion={"1": []}))
    return Pair(case, papers[0], papers[1], str(changed.values[at]))


def series_in(paper: Paper, pdf: Path, source: Source) -> list[Series]:
    if not pdf.exists():
        paper.typeset(pdf)
    found, _ = read(pdf)
    reporter = Reporter(source, found.title, found.abstract)
    return [series for table in found.tables for series in series_of_print(table, reporter)]


def findings_on(pair: Pair, stem: Path) -> list[Finding]:
    year = 2026 if pair.case == "a later paper" else 2023
    own = series_in(pair.paper, stem.with_suffix(".pdf"), Source("this", "This 2025", 2025))
    others = series_in(pair.other, stem.with_suffix(".other.pdf"), Source("other", f"Other {year}", year))
    rows = [entry for series in own for entry in series.entries if entry.citation]
    cited = {entry.citation: "other" for entry in rows if entry.name == pair.other.own}
    return across_papers(own, others, cited, Answers())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=45)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--held-out", action="store_true", help="use the styles that are held back too")
    parser.add_argument("--folder", type=Path, help="keep the papers here, and use again those that it holds")
    options = parser.parse_args()
    planted, found, false = Counter[str](), Counter[str](), 0
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.folder or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(options.pairs):
            pair = invent(options.seed, number, options.held_out)
            name = f"{'held' if options.held_out else 'pair'}-{options.seed}-{number:02}"
            findings = findings_on(pair, folder / name)
            right = [each for each in findings if each.rule == pair.case and pair.shows_in(each)]
            wrong = [each for each in findings if each not in right]
            planted[pair.case] += 1
            found[pair.case] += bool(right)
            false += len(wrong)
            if wrong or (isinstance(pair.case, Rule) and not right):
                print(f"{name} ({pair.case}, {pair.other.own} {pair.number}):", [each.message for each in findings])
    for rule in (Rule.BASELINE_DIFFERS, Rule.STRONGER_BASELINE):
        print(f"{rule}: {found[rule]} of {planted[rule]} found")
    print(f"False findings: {false} in {options.pairs} pairs")


if __name__ == "__main__":
    main()
