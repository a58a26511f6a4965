"""The rule text-differs: the text gives a method's result, and its cell has another number."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from notes.evidence.audit.prose.agreement import allows, forms
from notes.evidence.audit.prose.caveats import has_caveat
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.context import Context
from notes.evidence.audit.prose.matches import MOST_EQUAL_CELLS
from notes.evidence.audit.prose.pairs import Counting
from notes.evidence.audit.prose.partners import beside_its_partner
from notes.evidence.audit.prose.quantities import Hedge
from notes.evidence.audit.prose.questions import OtherLevel
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.rivals import is_against_the_best, rivals_of
from notes.evidence.audit.prose.sheets import Entry
from notes.evidence.tables.numbers import step

MOST_CELLS = 4  # that the words may leave to choose from
# A number that is further off, as a share of the cell's, is about something else.
FURTHEST, FURTHEST_IF_FIRM = Decimal("0.15"), Decimal("0.5")


def level_differs(claim: Claim, agreeing: Sequence[Entry], context: Context) -> OtherLevel | bool:
    """False if that cannot be told. The cells `agreeing` have its number, though none of them was a match."""
    if (
        claim.quantity.hedge not in (Hedge.EXACT, Hedge.ABOUT)
        or claim.quantity.is_bare
        or len(agreeing) > MOST_EQUAL_CELLS
    ):
        return False
    if not agreeing and (beside := beside_its_partner(claim, context)):
        return beside
    # It is another result of a method whose cell the sentence also gives, however the words may name that method.
    quoted = {(each.sheet, each.sheet.method(each)) for each in context.anchors(claim.passage)}
    if claim.quantity.significant > 2 and any((each.sheet, each.sheet.method(each)) in quoted for each in agreeing):
        return True
    options = {reading: entries for reading in context.readings(claim) if (entries := _meant(reading, context))}
    likeliest = context.likeliest(list(options))
    if any(_explains(reading, options[reading], agreeing) for reading in likeliest):
        return True
    elsewhere = ((Reading(claim, entry.sheet), entry) for entry in agreeing)
    if any(context.could_be_meant(reading, likeliest) and _fits(reading, entry) for reading, entry in elsewhere):
        return False
    found = [each for reading in likeliest for each in _differences(reading, options[reading], context)]
    return min(found, key=lambda each: (not context.places_of(each.entry), each.gap), default=False)


def _differences(reading: Reading, meant: list[Entry], context: Context) -> list[OtherLevel]:
    claim = reading.claim
    if witnessed := [each for each in meant if each in _witnessed(reading, context)]:
        return list(_near(claim, witnessed, FURTHEST_IF_FIRM))
    if claim.has_table_in_brackets and reading.citation == 2:
        slips = [each for each in _near(claim, meant, FURTHEST) if len(meant) <= MOST_CELLS or each.is_a_slip]
        if len(slips) == 1 or len(meant) <= MOST_CELLS:
            return slips
    if len(meant) > MOST_CELLS or has_caveat(reading, context, is_vouched_for=_is_vouched_for(reading, meant, context)):
        return []
    # A number that the text keeps giving is no slip. Unless the row is named in full, its own may be missing.
    if not reading.owner.is_whole and context.is_repeated(claim):
        meant = [each for each in meant if len(meant) == 1 and not context.is_given_beside(each, claim)]
    return list(_near(claim, meant, FURTHEST_IF_FIRM if context.is_firm(reading) else FURTHEST))


def _meant(reading: Reading, context: Context) -> list[Entry]:
    """The cells that the words allow, if something picks both a method and a measure."""
    sheet, claim, owner = reading.sheet, reading.claim, reading.owner
    anchors = context.anchors(claim.passage, sheet)
    if witnessed := _witnessed(reading, context):
        return witnessed
    if claim.is_rivals and is_against_the_best(reading):
        beside = (each for each in anchors if sheet.measure(each) in reading.meant_measures([each]))
        return [best for each in beside for best in rivals_of(reading, each)[:1]]
    # Its other results in the sentence show which of its rows is meant, and a rival's result shows the measure.
    its_own = [each for each in anchors if sheet.method(each) in owner.lines]
    methods = {sheet.method(each) for each in its_own if sheet.measure(each) not in reading.stated.lines}
    is_picked = owner.by_name or (methods and not claim.is_rivals) or claim.has_table_in_brackets
    if owner.is_torn or owner.is_several or not is_picked:
        return []
    measures = reading.meant_measures([each for each in anchors if each not in its_own])
    taken = {each.cell for each in anchors if len(sheet.at[each.row, each.column]) == 1}
    cells = sheet.among(methods or owner.lines, measures)
    return [each for each in cells if each.cell not in taken and not reading.names_other_split(each)]


def _witnessed(reading: Reading, context: Context) -> list[Entry]:
    """In "from 80.1 to 82.9, a gain of 2.1", the cell to which the gain leads from the other number."""
    sheet, claim = reading.sheet, reading.claim
    claims = claim.passage.claims
    at = claims.index(claim)
    gains = [each for each in claims[max(at - 2, 0) : at + 3] if each.quantity.is_gain]
    countings = [Counting(each) for each in gains if each.quantity.hedge is Hedge.EXACT and not each.quantity.is_bare]
    partners = (
        context.matched.get(each) for each in claims[max(at - 1, 0) : at + 2] if each.is_rivals != claim.is_rivals
    )
    return [
        entry
        for partner in partners
        if countings and partner and partner.sheet is sheet and sheet.measure(partner) in reading.stated.lines
        for entry in sheet.among(reading.owner.lines - {sheet.method(partner)}, [sheet.measure(partner)])
        if any(
            each.is_borne_out(*((partner.value, entry.value)[:: 1 if claim.is_rivals else -1])) for each in countings
        )
    ]


def _is_vouched_for(reading: Reading, meant: list[Entry], context: Context) -> bool:
    """Another number for the sentence's subject is the table's, so whatever the sentence says of it holds there."""
    sheet, claim = reading.sheet, reading.claim
    subjects = [entry for each in claim.passage.claims if not each.is_rivals and (entry := context.matched.get(each))]
    methods = set(map(sheet.method, meant))
    return any(each.sheet is sheet and (claim.is_rivals or sheet.method(each) in methods) for each in subjects)


def _explains(reading: Reading, meant: list[Entry], agreeing: Sequence[Entry]) -> bool:
    """The number is that of another method or measure, or an average, or is close enough for its "about"."""
    sheet, quantity = reading.sheet, reading.claim.quantity
    methods, measures = set(map(sheet.method, meant)), set(map(sheet.measure, meant))
    here = [each for each in agreeing if each.sheet is sheet]
    if any(sheet.method(each) in methods or sheet.measure(each) in measures for each in here):
        return True
    series = [[each] for each in meant if quantity.hedge is Hedge.ABOUT]
    series += [each for method in methods if len(each := sheet.among([method], reading.stated.lines)) > 1]
    if "average" in reading.claim.passage.terms:
        alike = [each for each in sheet.measures.lines if not reading.names_other_metric(each)]
        series += [each for method in methods if (each := sheet.among([method], alike))]
    for entries in series:
        mean, slack = sum(each.value for each in entries) / Decimal(len(entries)), step(entries[0].value) / 2
        if any(allows(quantity, (mean - slack) * scale, (mean + slack) * scale) for scale in (1, 100)):
            return True
    return False


def _fits(reading: Reading, entry: Entry) -> bool:
    """A cell elsewhere has the number, and the sentence says nothing against its method or its measure."""
    sheet, measure = reading.sheet, reading.sheet.measure(entry)
    is_its_measure = measure in reading.stated.lines and not reading.names_other_metric(measure)
    return is_its_measure and sheet.method(entry) in reading.owner.lines


def _near(claim: Claim, entries: list[Entry], furthest: Decimal) -> Iterator[OtherLevel]:
    for entry in entries:
        for said in forms(claim.quantity):
            reach = furthest if claim.quantity.unit or said == claim.quantity.value else FURTHEST
            if entry.is_in(claim.quantity.unit) and abs(said - entry.value) <= abs(entry.value) * reach:
                yield OtherLevel(claim, entry, said)
