"""Two papers that measure the same thing, for the rules that need a library."""

from copy import deepcopy

from benchmarks.audit.chance import Chance
from benchmarks.audit.fields import Field, method_names
from benchmarks.audit.papers import Paper, begin
from benchmarks.audit.results import Fault, Results, comparison
from benchmarks.audit.tables import citation_number

FAULTS = ("baseline-differs", "stronger-baseline")
TRAPS = ("copied faithfully", "left out and no better", "given a better number", "left out and published later")
CASES = (*FAULTS, *TRAPS[:2], *FAULTS, *TRAPS[2:])


def invent_pair(seed: int, number: int, is_held_out: bool) -> tuple[Paper, Paper]:
    """The paper that is checked, and another of its library. Half of the pairs are controls."""
    chance = Chance(f"pair {seed} {number} {is_held_out}", is_held_out)
    case = CASES[(number - 1) % len(CASES)]
    is_compared = case in ("baseline-differs", "copied faithfully", "given a better number")
    *names, outsider = method_names(chance, 8)
    paper = begin(chance, names[0])
    ours = _plain_comparison(chance, paper.area, paper.labels[0], names)
    rival = ours.rows[-2]
    other = begin(chance, rival.name if is_compared else outsider, paper.area)
    theirs = _with_rival_as_own(ours, other)
    other.year = paper.year + 1 if case == "left out and published later" else 2000 + citation_number(other.own)
    if is_compared:
        paper.cited[citation_number(other.own)] = other.title

    at = chance.choice(ours.of_kind("score"))
    metric, values = ours.columns[at].metric, theirs.rows[-1].values
    # Beyond any spread, and short of the lead that the paper's own method has.
    change = chance.number(0.4 * metric.step, 0.5 * metric.step, metric.digits)
    if case in ("stronger-baseline", "left out and published later"):
        values[at] = ours.ranked(ours.rows, at)[0].values[at] + 2 * change
    elif case in ("baseline-differs", "given a better number"):
        values[at] += change if case in FAULTS else -change
    if case in FAULTS:
        words = f"{other.own} reports {values[at]} under {' '.join(ours.columns[at].path)}"
        paper.faults.append(Fault(case, ours.label, (str(values[at]),), words))
    theirs.settle(chance)
    for each, results in ((paper, ours), (other, theirs)):
        each.tables.append(results)
        each.write_about(results, [])
    return paper, other


def _plain_comparison(chance: Chance, area: Field, label: str, names: list[str]) -> Results:
    """With one number for each method and column, and no column that is made of others."""
    while True:
        results = comparison(chance, area, label, chance.sample(area.data_sets.split(), 4), names)
        if not (results.contests[1:] or results.of_kind("average", "all")):
            return results


def _with_rival_as_own(ours: Results, other: Paper) -> Results:
    theirs = deepcopy(ours)
    theirs.label = other.labels[0]
    [rows] = theirs.contests
    rows.pop()
    rows[-1].name, rows[-1].is_own = other.own, True
    for row in rows:
        row.group, row.bold, row.second = "", set(), set()
    return theirs
