"""Two numbers that are set against each other, as in "from 80.1 to 82.9", seldom both have their method named.

Where a sentence has several such couples, one that is in the table shows which two methods the others compare.
"""

import re
from decimal import Decimal
from itertools import pairwise

from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.context import Context
from notes.evidence.audit.prose.quantities import Hedge
from notes.evidence.audit.prose.questions import OtherLevel
from notes.evidence.audit.prose.sheets import Entry
from notes.evidence.tables.numbers import step

_AGAINST = re.compile(r" (?:to|vs\.?|versus) | ?→ ?")
FURTHEST = Decimal("0.25")  # as a share of the cell's number


def beside_its_partner(claim: Claim, context: Context) -> OtherLevel | None:
    """For a number that no cell has."""
    couples = _couples(claim)
    couple = next((each for each in couples if claim in each), None)
    if not couple or claim.quantity.hedge is not Hedge.EXACT:
        return None
    side = couple.index(claim)
    if not (partner := context.matched.get(couple[1 - side])):
        return None
    sheet = partner.sheet
    matched = [(context.matched.get(each[side]), context.matched.get(each[1 - side])) for each in couples]
    methods = {
        sheet.method(one)
        for one, other in matched
        if one and other and _are_rivals(one, other, partner) and sheet.measure(one) != sheet.measure(partner)
    }
    cells = sheet.among(methods, [sheet.measure(partner)])
    said = claim.quantity.value
    found = [
        OtherLevel(claim, each, said)
        for each in cells
        if each.part == partner.part and each.is_in(claim.quantity.unit) and step(each.value) == step(said)
        if abs(said - each.value) <= FURTHEST * abs(each.value) and not context.is_given_beside(each, claim)
    ]
    return found[0] if len(found) == 1 else None


def _couples(claim: Claim) -> list[tuple[Claim, Claim]]:
    text, claims = claim.passage.text, claim.passage.claims
    return [
        (one, other)
        for one, other in pairwise(claims)
        if not (one.quantity.is_gain or other.quantity.is_gain)
        and _AGAINST.fullmatch(text, one.quantity.end, other.quantity.start)
    ]


def _are_rivals(one: Entry, other: Entry, partner: Entry) -> bool:
    """They stand under one measure, and the second is of the partner's method."""
    sheet = partner.sheet
    return (
        one.sheet is other.sheet is sheet
        and sheet.measure(one) == sheet.measure(other)
        and sheet.method(one) != sheet.method(other) == sheet.method(partner)
    )
