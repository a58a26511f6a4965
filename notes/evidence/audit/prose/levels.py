"""The rule text-differs: the text gives a method's result, and its cell has another number."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from notes.evidence.audit.prose.agreement import allows, forms, step
from notes.evidence.audit.prose.caveats import has_caveat
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.context import Context
from notes.evidence.audit.prose.pairs import Counting
from notes.evidence.audit.prose.quantities import Hedge
from notes.evidence.audit.prose.questions import OtherLevel
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.rivals import is_against_the_best, rivals_of
from notes.evidence.audit.prose.sheets import Entry

MOST_CELLS = 4  # that the words may leave to choose from
# A number that is further off, as a share of the cell's, is about something else.
FURTHEST, FURTHEST_IF_FIRM = Decimal("0.15"), Decimal("0.5")


def level_differs(claim: Claim, agreeing: Sequence[Entry], context: Context) -> OtherLevel | bool:
    """False if that cannot be told. `agreeing` are the cells that have its number, though none of them was a match."""
    if claim.quantity.hedge not in (Hedge.EXACT, Hedge.ABOUT) or claim.quantity.is_bare:
        return False
    options = {reading: entries for reading in context.readings(claim) if (entries := _meant(reading, context))}
    likeliest = context.likeliest(list(options))
    if any(_explains(reading, options[reading], agreeing) for reading in likeliest):
        return True
    elsewhere = ((Reading(claim, entry.sheet), entry) for entry in agreeing)
    if any(context.could_be_meant(reading, likeliest) and _fits(reading, entry) for reading, entry in elsewhere):
        return False
    found = [
        each
        for reading in likeliest
        if len(options[reading]) <= MOST_CELLS and not has_caveat(reading, context)
        for each in _near(claim, options[reading], FURTHEST_IF_FIRM if context.is_firm(reading) else FURTHEST)
    ]
    # A number that the text keeps giving is no slip, and where several rows could be meant, its own may be missing.
    if not found or (context.is_repeated(claim) and not _is_pinned(likeliest, options)):
        return False
    nearest = min(found, key=lambda each: (not context.places_of(each.entry), abs(each.said - each.entry.value)))
    # A paragraph that gives both numbers for "our model" has two of them in mind.
    paragraphs = {each.passage.sentence.paragraph for each in context.places_of(nearest.entry)}
    is_another = claim.passage.sentence.paragraph in paragraphs and context.is_repeated(claim)
    return False if is_another else nearest


def _is_pinned(readings: list[Reading], options: dict[Reading, list[Entry]]) -> bool:
    return all(each.owner.is_whole or len(options[each]) == 1 for each in readings)


def _meant(reading: Reading, context: Context) -> list[Entry]:
    """The cells that the words allow, if they name both a method and a measure."""
    sheet, owner = reading.sheet, reading.owner
    anchors = context.anchors(reading.claim.passage, sheet)
    if not owner.by_name or (reading.claim.is_rivals and is_against_the_best(reading)):
        return list(_partners(reading, anchors))
    if owner.is_torn:
        return []
    # Its other results in the sentence show which of its rows is meant, and a rival's result shows the measure.
    its_own = [each for each in anchors if sheet.method(each) in owner.lines]
    in_other_measures = [each for each in its_own if sheet.measure(each) not in reading.stated.lines]
    methods = set(map(sheet.method, in_other_measures)) or owner.lines
    measures = reading.meant_measures([each for each in anchors if each not in its_own])
    taken = {each.cell for each in anchors if len(sheet.at[each.row, each.column]) == 1}
    return [
        each
        for each in sheet.among(methods, measures)
        if each.cell not in taken and not reading.names_other_split(each)
    ]


def _partners(reading: Reading, anchors: list[Entry]) -> Iterator[Entry]:
    """For a number with no name: "the best before us", or the cell that the sentence's own gain leads to."""
    sheet, claim = reading.sheet, reading.claim
    gains = [
        Counting(each) for each in claim.passage.claims if each.quantity.is_gain and each.quantity.hedge is Hedge.EXACT
    ]
    for anchor in anchors:
        if sheet.measure(anchor) not in reading.meant_measures([anchor]):
            continue
        if claim.is_rivals and is_against_the_best(reading):
            yield from rivals_of(reading, anchor)[:1]
        elif not claim.rival_words.strip() or not claim.is_rivals:
            for entry in sheet.among(reading.owner.lines - {sheet.method(anchor)}, [sheet.measure(anchor)]):
                if any(gain.is_borne_out(entry.value, anchor.value) for gain in gains):
                    yield entry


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
            if entry.is_in(claim.quantity.unit) and abs(said - entry.value) <= abs(entry.value) * furthest:
                yield OtherLevel(claim, entry, said)
