"""The rule gain-differs: no sensible pair of cells gives the gain that the text claims."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from notes.evidence.audit.model import Finding, Rule
from notes.evidence.audit.prose.agreement import HUNDRED, allows, step
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.context import Context
from notes.evidence.audit.prose.quantities import Hedge
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.sheets import Entry, Sheet
from notes.evidence.audit.prose.terms import OURS
from notes.evidence.tables.meaning import Role
from notes.passes.method.spread import Direction

MOST_PAIRS = 400
MOST_MEASURES = 2  # that the words may leave to choose from, unless they speak of an average or of the most
_THE_BEST = re.compile(
    r"\b(?:best|strongest|state[- ]of[- ]the[- ]?art|SOTA|runner-up|second|next|top|leading|closest|previous|prior)\b",
    re.I,
)
_RELATIVE = re.compile(r"\brelative(?:ly)?\b(?! to)", re.I)
_ABSOLUTE = re.compile(r"\b(?:absolute|points?|pp)\b", re.I)


@dataclass(frozen=True)
class Pair:
    """The cell that is said to gain, and the one that it is compared with."""

    ours: Entry
    theirs: Entry

    @property
    def gap(self) -> Decimal:
        return abs(self.ours.value - self.theirs.value)

    def gains(self, claim: Claim) -> Iterator[tuple[Decimal, Decimal]]:
        """The least and most that the unrounded numbers could give, counted in each way that the words allow."""
        one, other = abs(self.ours.value), abs(self.theirs.value)
        slack = (step(one) + step(other)) / 2
        low, high = max(self.gap - slack, Decimal(0)), self.gap + slack
        whole = 1 if max(one, other) <= 1 else HUNDRED

        def shares(base: Decimal, scale: Decimal, start: int = 0) -> Iterator[tuple[Decimal, Decimal]]:
            if base > slack / 2:
                yield start + low / (base + slack / 2) * scale, start + high / (base - slack / 2) * scale

        if claim.quantity.unit == "×":
            yield from shares(min(one, other), Decimal(1), start=1)
            return
        yield low, high
        if whole == 1:
            yield low * HUNDRED, high * HUNDRED
        if claim.quantity.unit == "%":
            yield from shares(other, HUNDRED)
            if not _ABSOLUTE.search(claim.own_words) and claim.quantity.hedge is not Hedge.AT_LEAST:
                yield from shares(one, HUNDRED)
                if "error" in claim.passage.terms:
                    yield from shares(whole - other, HUNDRED)

    def worked(self, claim: Claim) -> tuple[Decimal, str]:
        """The gain in the way that the claim most likely counts it, and the sum."""
        quantity = claim.quantity
        high, low = max(self.ours.value, self.theirs.value), min(self.ours.value, self.theirs.value)
        digit = min(step(quantity.digits), Decimal("0.1"))
        if quantity.unit == "×":
            return (ratio := (high / low).quantize(digit)), f"{high:f} ÷ {low:f} = {ratio}"
        points, difference = self.gap, f"{high:f} − {low:f} = {self.gap:f}"
        if high <= 1 and (quantity.unit == "%" or quantity.digits >= 1):
            points = self.gap.scaleb(2)
            difference += f", or {points:f} points"
        if quantity.unit != "%":
            return points, difference
        share = (self.gap / abs(self.theirs.value) * HUNDRED).quantize(digit)
        is_share = _RELATIVE.search(claim.own_words) or abs(share - quantity.digits) < abs(points - quantity.digits)
        return share if is_share else points, f"{difference}, which is {share}% of {self.theirs.value:f}"


@dataclass(frozen=True)
class Shortfall:
    claim: Claim
    pair: Pair

    @property
    def key(self) -> str:
        ours, theirs = self.pair.ours, self.pair.theirs
        return f"{Rule.GAIN_DIFFERS}:{ours.sheet.label}:{ours.value}:{theirs.value}:{self.claim.quantity.printed}"

    def finding(self, also: Sequence[Claim]) -> Finding:
        ours, theirs, spot = self.pair.ours, self.pair.theirs, self.claim.spot()
        sheet = ours.sheet
        message = (
            f"{spot.name} gives a difference of {self.claim.shown}, and {sheet.printed.name} has "
            f"{sheet.shown(ours)} for "
            f"{sheet.method_name(ours)} and {sheet.shown(theirs)} for {sheet.method_name(theirs)} under "
            f"{sheet.measure_name(ours)}: is it worked out from other numbers?"
        )
        spots = (spot, ours.spot(), theirs.spot(), *(claim.spot() for claim in also))
        return Finding(
            Rule.GAIN_DIFFERS, self.key, sheet.label, spot.page, message, self.pair.worked(self.claim)[1], spots
        )


def gain_differs(claim: Claim, agreeing: Sequence[Entry], context: Context) -> Shortfall | bool:
    """True if a table bears the gain out, and False if that cannot be told."""
    stated = _stated_pairs(claim, context)
    readings = list(context.readings(claim))
    if any(_bears_out(claim, pair) for pair in stated):
        return True
    options = [(reading, pairs) for reading in readings if (pairs := _pairs(reading, context))]
    if any(_explains(reading, pairs, agreeing) for reading, pairs in options):
        return True
    most = max((context.support(reading) for reading, _ in options), default=0)
    likely = [
        pair
        for reading, pairs in options
        if context.support(reading) == most and not context.is_other_run(reading)
        for pair in _likely(reading, pairs, context)
    ]
    pairs = [pair for pair in _spelt_out(claim, context) or likely if _is_comparable(claim, pair)]
    if not pairs:
        return False
    return Shortfall(claim, min(pairs, key=lambda pair: abs(pair.worked(claim)[0] - claim.quantity.digits)))


def _bears_out(claim: Claim, pair: Pair) -> bool:
    return any(allows(claim.quantity, low, high) for low, high in pair.gains(claim))


def _stated_pairs(claim: Claim, context: Context) -> list[Pair]:
    """Of the numbers that the sentence itself gives."""
    anchors = context.anchors(claim.passage)
    return [Pair(one, other) for one in anchors for other in anchors if one is not other and _in_line(one, other)]


def _in_line(one: Entry, other: Entry) -> bool:
    return one.sheet is other.sheet and one.sheet.measure(one) == one.sheet.measure(other)


def _spelt_out(claim: Claim, context: Context) -> list[Pair]:
    """The two numbers that stand right beside the gain, as in "by 2.1 (from 80.1 to 82.2)"."""
    claims = [each for each in claim.passage.claims if not each.quantity.is_bare or each is claim]
    at = claims.index(claim)
    for two in (claims[at + 1 : at + 3], claims[max(at - 2, 0) : at]):
        if len(two) == 2 and all(each in context.matched for each in two) and two[0].is_rivals != two[1].is_rivals:
            ours, theirs = (context.matched[each] for each in sorted(two, key=lambda each: each.is_rivals))
            reading, measure = Reading(claim, ours.sheet), ours.sheet.measure(ours)
            is_same_measure = measure in reading.stated.lines and not reading.names_other_metric(measure)
            if (
                _in_line(ours, theirs)
                and is_same_measure
                and (claim.quantity.unit != "×" or reading.names_metric(measure))
            ):
                return [Pair(ours, theirs)]
    return []


def _pairs(reading: Reading, context: Context) -> list[Pair]:
    """All that the words allow, and those of the paper's other variants."""
    sheet = reading.sheet
    subjects = reading.subject.lines if reading.subject.terms else sheet.own
    subjects |= {sheet.method(each) for each in context.anchors(reading.claim.passage) if each.sheet is sheet}
    if subjects & sheet.own:
        subjects |= sheet.own
    measures = [each for each in reading.stated.lines if not reading.names_other_metric(each)]
    pairs = []
    for measure in sorted(measures):
        theirs = _rivals(reading, measure)
        if len(pairs) + len(subjects) * len(theirs) > MOST_PAIRS * 10:
            return []
        pairs += [
            Pair(one, other)
            for one in sheet.among(subjects, [measure])
            for other in theirs
            if one.cell != other.cell and one.part == other.part
        ]
    return pairs


def _rivals(reading: Reading, measure: int) -> list[Entry]:
    """Those named. "The best" may be the best of the table or of any of its groups, or the runner-up."""
    sheet = reading.sheet
    found = sheet.among(reading.rival.lines, [measure])
    if not _is_against_the_best(reading):
        return found
    ranked = _ranked(sheet, measure)
    groups = groupby(sorted(ranked, key=_group), key=_group)
    return [*(found if reading.rival.terms else ()), *ranked[:2], *(next(group) for _, group in groups)]


def _is_against_the_best(reading: Reading) -> bool:
    return not reading.rival.is_whole and bool(_THE_BEST.search(reading.claim.rival_words))


def _group(entry: Entry) -> tuple[int, str, int]:
    row = entry.sheet.printed.table.rows[entry.row]
    return row.block, row.section, entry.part


def _ranked(sheet: Sheet, measure: int) -> list[Entry]:
    """The others' results, the best first. Where the direction is unknown, the paper's own rows are taken to lead."""
    printed = sheet.printed
    others = sheet.among(sheet.methods.lines - sheet.own, [measure])
    others = [each for each in others if sheet.is_turned or printed.guesses.roles[each.row] is Role.BASELINE]
    others.sort(key=lambda each: each.value)
    direction = None if sheet.is_turned else printed.guesses.columns[measure].direction
    if direction is None and others and (own := sheet.among(sheet.own, [measure])):
        direction = Direction.DOWN if own[-1].value < others[len(others) // 2].value else Direction.UP
    return others if direction is Direction.DOWN else others[::-1]


def _explains(reading: Reading, pairs: list[Pair], agreeing: Sequence[Entry]) -> bool:
    """A pair gives it, or the average over the measures does, or the table itself prints it."""
    claim, sheet = reading.claim, reading.sheet
    if any(_bears_out(claim, pair) for pair in pairs):
        return True
    methods = {sheet.method(pair.ours) for pair in pairs}
    if any(entry.sheet is sheet and sheet.method(entry) in methods for entry in agreeing):
        return True
    return any(_bears_out_on_average(claim, each) for each in _by_methods(sheet, pairs) if len(each) > 1)


def _by_methods(sheet: Sheet, pairs: list[Pair]) -> list[list[Pair]]:
    def methods(pair: Pair) -> tuple[int, int]:
        return sheet.method(pair.ours), sheet.method(pair.theirs)

    return [list(each) for _, each in groupby(sorted(pairs, key=methods), key=methods)]


def _bears_out_on_average(claim: Claim, pairs: list[Pair]) -> bool:
    for way in zip(*(pair.gains(claim) for pair in pairs), strict=False):
        lows, highs = zip(*way, strict=True)
        if allows(claim.quantity, sum(lows) / len(way), sum(highs) / len(way)):
            return True
    return False


def _likely(reading: Reading, pairs: list[Pair], context: Context) -> list[Pair]:
    """The pairs that the words point to, if they name both sides and the measure."""
    sheet, claim = reading.sheet, reading.claim
    anchors = [each for each in context.anchors(claim.passage) if each.sheet is sheet]
    subjects = reading.subject.lines if reading.subject.terms else frozenset(map(sheet.method, anchors))
    measures = frozenset(map(sheet.measure, anchors)) & reading.stated.lines
    if not measures:
        is_implied = reading.stated.terms or (
            not reading.metrics and claim.quantity.unit != "×" and (reading.measures.terms or reading.citation > 0)
        )
        measures = frozenset(each for each in reading.measures.lines if is_implied or reading.names_metric(each))
    found = [
        pair
        for pair in pairs
        if sheet.method(pair.ours) in subjects
        and sheet.measure(pair.ours) in measures
        and not reading.names_other_split(pair.ours)
    ]
    if len({sheet.measure(pair.ours) for pair in found}) > MOST_MEASURES and claim.quantity.hedge is not Hedge.AT_MOST:
        return []
    if claim.quantity.hedge is Hedge.AT_MOST and any(
        pair.worked(claim)[0] >= claim.quantity.digits for pair in found if _is_comparable(claim, pair)
    ):
        return []
    if _is_against_the_best(reading):
        return [pair for pair in found if pair.theirs in _ranked(sheet, sheet.measure(pair.ours))[:1]]
    is_named = reading.rival.terms - {OURS} or len(sheet.methods.lines) == 2
    return found if is_named else []


def _is_comparable(claim: Claim, pair: Pair) -> bool:
    ours, theirs = pair.ours, pair.theirs
    return (
        ours.unit == theirs.unit
        and ours.value > 0
        and theirs.value > 0
        and claim.quantity.value == claim.quantity.digits
    )
