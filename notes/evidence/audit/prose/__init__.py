"""Checks the numbers of a paper's text against its tables.

`quantities` and `claims` read the sentences, and `sheets` the tables. A `reading` lays a claim over a table. `matches`
links the numbers that agree; `levels` and `gains` ask about those that do not, unless there are `caveats`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from notes.evidence.audit.model import Finding, Match, Paper, Result, Unchecked
from notes.evidence.audit.prose.claims import Claim, Scope, passages
from notes.evidence.audit.prose.context import Context
from notes.evidence.audit.prose.gains import gain_differs
from notes.evidence.audit.prose.levels import level_differs
from notes.evidence.audit.prose.matches import Values, match_passage
from notes.evidence.audit.prose.questions import OtherGain, OtherLevel
from notes.evidence.audit.prose.sheets import Sheet
from notes.evidence.audit.prose.terms import QUALITIES, name_terms

MOST_CELLS = 40_000
MOST_SENTENCES = 400  # with a result in them

_INTRODUCED = re.compile(
    r"(?:[Ww]e (?:propose|present|introduce|develop)|called|named|namely|dubbed|termed) (?:the )?"
    r"(\w*[A-Z][\w-]*)(?=,| \(|\.| that| which)"
)
_MARKED_OURS = re.compile(r"(\S+) \(ours\)", re.IGNORECASE)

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
    read, values = list(islice(wanted, MOST_SENTENCES)), Values(sheets)
    agreeing = [{claim: values.agreeing(claim) for claim in passage.claims} for passage in read]
    matched = {claim: entry for each in agreeing for claim, entry in match_passage(each)}
    yield from (Match(claim.spot(), entry.spot(), entry.row, entry.column) for claim, entry in matched.items())

    context = Context(sheets, read, matched, paper)
    outcomes: dict[Claim, Outcome] = {}
    for claims in agreeing:
        here: dict[Claim, Outcome] = {
            claim: claim in matched
            or (gain_differs if claim.quantity.is_gain else level_differs)(claim, cells, context)
            for claim, cells in claims.items()
        }
        outcomes |= dict.fromkeys(here, False) if _is_another_experiment(list(here.values())) else here
    yield from _findings([each for each in outcomes.values() if not isinstance(each, bool)], context)

    if len(tables) < len(paper.tables) or next(wanted, None):
        yield Unchecked("", "This paper is so long that only its first tables and results were compared.")
    elif untraced := sum(not outcome and _is_surely_a_result(claim) for claim, outcome in outcomes.items()):
        results = "One result" if untraced == 1 else f"{untraced} results"
        yield Unchecked("", f"{results} in the text could not be traced to a table.")


def _own_names(paper: Paper) -> list[Scope]:
    """What the title, the abstract or a table calls the paper's method, if that is one word."""
    names = {*re.findall(r"^(\S+):", paper.title), *_INTRODUCED.findall(paper.abstract)}
    rows = (row.method for each in paper.tables for row in each.table.rows)
    names |= {
        marked[1]
        for row in rows
        if (marked := _MARKED_OURS.fullmatch(row)) and marked[1].casefold() in paper.abstract.casefold()
    }
    return [frozenset(terms) for name in sorted(names) if (terms := name_terms(name))]


def _is_another_experiment(outcomes: Sequence[Outcome]) -> bool:
    """A slip changes one number of a sentence. If several differ and none agrees, it speaks of something else."""
    return True not in outcomes and sum(map(bool, outcomes)) > 1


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
