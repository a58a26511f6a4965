"""The rule text-differs: the text gives a method's result, and its cell has another number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from notes.evidence.audit.model import Finding, Rule
from notes.evidence.audit.prose.agreement import allows, forms, step
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.context import Context
from notes.evidence.audit.prose.quantities import Hedge
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.sheets import Entry

MOST_CELLS = 4  # that the words may leave to choose from
FURTHEST = Decimal("0.35")  # a number that is further off, as a share of the cell's, is about something else


@dataclass(frozen=True)
class Difference:
    """`said` is the text's number on the cell's scale."""

    claim: Claim
    entry: Entry
    said: Decimal

    @property
    def key(self) -> str:
        return f"{Rule.TEXT_DIFFERS}:{self.entry.sheet.label}:{self.entry.value}:{self.said}"

    def finding(self, also: Sequence[Claim]) -> Finding:
        """`also` are the other places that give either number."""
        entry, sheet, spot = self.entry, self.entry.sheet, self.claim.spot()
        message = (
            f"{spot.name} gives {self.claim.shown}, and {sheet.printed.name} has {sheet.shown(entry)} for "
            f"{sheet.method_name(entry)} under {sheet.measure_name(entry)}: are these the same result?"
        )
        high, low = max(entry.value, self.said), min(entry.value, self.said)
        spots = (spot, entry.spot(), *(claim.spot() for claim in also))
        arithmetic = f"{high:f} − {low:f} = {high - low:f}"
        return Finding(Rule.TEXT_DIFFERS, self.key, sheet.label, spot.page, message, arithmetic, spots)


def level_differs(claim: Claim, agreeing: Sequence[Entry], context: Context) -> Difference | None:
    """`agreeing` are the cells that have the claim's number, though none of them was a match."""
    if claim.quantity.hedge not in (Hedge.EXACT, Hedge.ABOUT) or claim.quantity.is_bare:
        return None
    options = [(reading, entries) for reading in context.readings(claim) if (entries := _meant(reading, context))]
    if not options or any(_explains(reading, entries, agreeing) for reading, entries in options):
        return None
    if any(_could_be_meant(Reading(claim, entry.sheet), entry) for entry in agreeing):
        return None
    most = max(context.support(reading) for reading, _ in options)
    found = [
        difference
        for reading, entries in options
        if context.support(reading) == most and len(entries) <= MOST_CELLS and not context.is_other_run(reading)
        for difference in _near(claim, entries)
    ]
    stated = {entry.cell for entry in context.matched.values()}
    return min(found, key=lambda each: (each.entry.cell not in stated, abs(each.said - each.entry.value)), default=None)


def _meant(reading: Reading, context: Context) -> list[Entry]:
    """The cells that the words allow, if they name both a method and a measure."""
    sheet, claim = reading.sheet, reading.claim
    anchors = [entry for entry in context.anchors(claim.passage) if entry.sheet is sheet]
    methods, measures = reading.owner.lines, reading.measures.lines
    beside = [
        entry
        for entry in anchors
        if sheet.method(entry) in methods and sheet.measure(entry) not in reading.stated.lines
    ]
    if beside and not claim.is_rivals:
        methods = frozenset(map(sheet.method, beside))
    elif not reading.owner.terms and not (anchors and len(methods) == 2):
        return []
    above = [
        entry for entry in anchors if sheet.measure(entry) in reading.stated.lines and {sheet.method(entry)} != methods
    ]
    if above:
        measures = frozenset(map(sheet.measure, above))
    elif not reading.stated.terms:
        is_implied = reading.measures.terms or reading.citation > 0
        measures = frozenset(
            each for each in measures if reading.names_metric(each) or (is_implied and len(measures) == 1)
        )
    taken = {entry.cell for entry in anchors if len(sheet.at[entry.row, entry.column]) == 1}
    return [
        entry
        for entry in sheet.among(methods, (each for each in measures if not reading.names_other_metric(each)))
        if entry.cell not in taken and not reading.names_other_split(entry)
    ]


def _explains(reading: Reading, meant: list[Entry], agreeing: Sequence[Entry]) -> bool:
    """The number is that of another method or measure, or an average, or is close enough for its "about"."""
    sheet, quantity = reading.sheet, reading.claim.quantity
    methods, measures = set(map(sheet.method, meant)), set(map(sheet.measure, meant))
    if any(
        entry.sheet is sheet and (sheet.method(entry) in methods or sheet.measure(entry) in measures)
        for entry in agreeing
    ):
        return True
    values = [[entry.value] for entry in meant if quantity.hedge is Hedge.ABOUT]
    values += [[entry.value for entry in sheet.among([method], reading.stated.lines)] for method in methods]
    values += [[entry.value for entry in meant]]
    for each in filter(None, values):
        mean, slack = sum(each) / Decimal(len(each)), step(each[0]) / 2 * (len(each) > 1)
        if any(allows(quantity, (mean - slack) * scale, (mean + slack) * scale) for scale in (1, 100)):
            return True
    return False


def _could_be_meant(reading: Reading, entry: Entry) -> bool:
    """A cell elsewhere has the number, and the sentence says nothing against its method or its measure."""
    sheet = reading.sheet
    measure = sheet.measure(entry)
    return (
        sheet.method(entry) in reading.owner.lines
        and measure in reading.stated.lines
        and not reading.names_other_metric(measure)
    )


def _near(claim: Claim, entries: list[Entry]) -> Iterator[Difference]:
    quantity = claim.quantity
    for entry in entries:
        if quantity.unit not in ("", "%", entry.unit) and quantity.unit.lower() not in entry.sheet.terms:
            continue
        for said in forms(quantity):
            if abs(said - entry.value) <= abs(entry.value) * FURTHEST:
                yield Difference(claim, entry, said)
