"""Checks the numbers of a paper's text against its tables.

`quantities`, `clauses` and `claims` read the sentences, and `sheets` and `axes` the tables. A `reading` lays a claim
over a table. `matches` links the numbers that agree; `levels`, `partners` and `gains` ask about those that do not,
unless there are `caveats`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from notes.evidence.audit.model import Finding, Match, Paper, Result, Unchecked
from notes.evidence.audit.prose.claims import Claim, Passage, passages
from notes.evidence.audit.prose.context import Context
from notes.evidence.audit.prose.gains import gain_differs
from notes.evidence.audit.prose.levels import level_differs
from notes.evidence.audit.prose.matches import Values, find_matches
from notes.evidence.audit.prose.questions import OtherGain, OtherLevel
from notes.evidence.audit.prose.sheets import Entry, Sheet
from notes.evidence.audit.prose.terms import QUALITIES, Scope, name_terms
from notes.evidence.tables.terms import Terms, about_paper

MOST_CELLS = 20_000
MOST_NUMBERS = 500

Outcome = OtherLevel | OtherGain | bool


def check_text(paper: Paper) -> Iterator[Result]:
    own_names = _own_names(paper)
    about = frozenset(name_terms(f"{paper.title} {paper.abstract}")) | {"full"}
    sizes = accumulate(len(each.table.rows) * len(each.table.columns) for each in paper.tables)
    tables = [table for table, size in zip(paper.tables, sizes, strict=True) if size <= MOST_CELLS]
    sheets = [sheet for table in tables if (sheet := Sheet(table, own_names, about)).at]
    if not sheets:
        return
    wanted = (each for each in passages(paper.sentences, own_names) if each.tables or each.claims)
    read, values = list(_first_numbers(wanted)), Values(sheets)
    agreeing = {claim: values.agreeing(claim) for passage in read for claim in passage.claims}
    matched = find_matches(agreeing, sheets)
    yield from (Match(claim.spot(), entry.spot(), entry.row, entry.column) for claim, entry in matched.items())

    context = Context(sheets, read, matched, paper)
    outcomes = {claim: outcome for passage in read for claim, outcome in _outcomes(passage, agreeing, context).items()}
    yield from _findings([each for each in outcomes.values() if not isinstance(each, bool)], context)

    if len(tables) < len(paper.tables) or next(wanted, None):
        yield Unchecked("", "This paper is so long that only its first tables and results were compared.")
    elif untraced := sum(not outcome and _is_surely_a_result(claim) for claim, outcome in outcomes.items()):
        results = "One result" if untraced == 1 else f"{untraced} results"
        yield Unchecked("", f"{results} in the text could not be traced to a table.")


def _own_names(paper: Paper) -> list[Scope]:
    announced = Terms(about_paper(paper.title, paper.abstract)).announced
    return [frozenset(terms) for name in announced if (terms := name_terms("-".join(name).replace("-v-", "-v")))]


def _first_numbers(wanted: Iterator[Passage]) -> Iterator[Passage]:
    count = 0
    while count < MOST_NUMBERS and (passage := next(wanted, None)):
        count += len(passage.claims) or 1
        yield passage


def _outcomes(passage: Passage, agreeing: dict[Claim, list[Entry]], context: Context) -> dict[Claim, Outcome]:
    """True for a number that is borne out, and False for one of which that cannot be told."""
    outcomes: dict[Claim, Outcome] = {}
    for claim in passage.claims:
        rule = gain_differs if claim.quantity.is_gain else level_differs
        outcomes[claim] = claim in context.matched or rule(claim, agreeing[claim], context)
    # A slip changes one number of a sentence. If several differ and none agrees, it speaks of another experiment.
    for is_gain in (False, True):
        alike = {claim: outcome for claim, outcome in outcomes.items() if claim.quantity.is_gain is is_gain}
        if True not in alike.values() and sum(map(bool, alike.values())) > 1:
            return {claim: outcome is True for claim, outcome in outcomes.items()}
    return outcomes


def _findings(disagreements: Sequence[OtherLevel | OtherGain], context: Context) -> Iterator[Finding]:
    """A number that is repeated, as from the abstract in the conclusion, is one finding."""
    alike: dict[str, list[OtherLevel | OtherGain]] = defaultdict(list)
    for each in disagreements:
        alike[each.key].append(each)
    for first, *repeats in alike.values():
        agreeing = context.places_of(first.entry) if isinstance(first, OtherLevel) else []
        yield first.finding([*agreeing[:1], *(each.claim for each in repeats), *agreeing[1:]])


def _is_surely_a_result(claim: Claim) -> bool:
    return not claim.quantity.is_bare and bool(QUALITIES.intersection(name_terms(claim.own_words)))
