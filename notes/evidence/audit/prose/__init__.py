"""Checks the numbers of a paper's text against its tables.

`quantities` and `claims` read the sentences, and `sheets` the tables. A `reading` lays a claim over a table. `matches`
links the numbers that agree; `levels` and `gains` ask about those that do not.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from notes.evidence.audit.model import Match, Paper, Result, Unchecked
from notes.evidence.audit.prose.claims import Claim, passages
from notes.evidence.audit.prose.context import Context
from notes.evidence.audit.prose.gains import Shortfall, gain_differs
from notes.evidence.audit.prose.levels import Difference, level_differs
from notes.evidence.audit.prose.matches import Values, match_passage
from notes.evidence.audit.prose.sheets import Entry, Sheet
from notes.evidence.audit.prose.terms import METRICS, name_terms

_INTRODUCED = re.compile(
    r"(?:[Ww]e (?:propose|present|introduce|develop)|called|named|dubbed|termed) (?:the )?"
    r"(\w*[A-Z][\w-]*)(?=,| \(|\.| that| which)"
)


def check_text(paper: Paper) -> Iterator[Result]:
    own_names = _own_names(paper)
    sheets = [sheet for table in paper.tables if (sheet := Sheet(table, own_names)).entries]
    if not sheets:
        return
    values, read = Values(sheets), list(passages(paper.sentences, own_names))
    agreeing: dict[Claim, list[Entry]] = {}
    matched: dict[Claim, Entry] = {}
    for passage in read:
        here = {claim: values.agreeing(claim) for claim in passage.claims}
        agreeing |= here
        matched.update(match_passage(here))
    for claim, entry in matched.items():
        yield Match(claim.spot(), entry.spot(), entry.row, entry.column)
    context = Context(sheets, read, matched, paper.title)
    raised: dict[str, list[Difference | Shortfall]] = defaultdict(list)
    untold = 0
    for claim, entries in agreeing.items():
        if claim not in matched:
            outcome = (gain_differs if claim.quantity.is_gain else level_differs)(claim, entries, context)
            if isinstance(outcome, Difference | Shortfall):
                raised[outcome.key].append(outcome)
            elif not outcome and not claim.quantity.is_bare and claim.scopes and claim.passage.terms & METRICS:
                untold += 1
    for first, *repeats in raised.values():
        also = [each.claim for each in repeats]
        if isinstance(first, Difference):
            also += [claim for claim, entry in matched.items() if entry is first.entry]
        yield first.finding(also[:3])
    if untold:
        yield Unchecked("", f"{untold} results in the text could not be traced to a table.")


def _own_names(paper: Paper) -> frozenset[str]:
    """What the title or the abstract calls the paper's method, if that is one word."""
    names = [*re.findall(r"^(\S+):", paper.title), *_INTRODUCED.findall(paper.abstract)]
    return frozenset("".join(terms) for name in names if (terms := name_terms(name)))
