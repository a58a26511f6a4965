"""The rule gain-differs: no sensible pair of cells gives the gain that the text claims."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import permutations

from notes.evidence.audit.prose.caveats import has_caveat
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.context import Context
from notes.evidence.audit.prose.pairs import Counting, Pair
from notes.evidence.audit.prose.quantities import CHANGE, Hedge
from notes.evidence.audit.prose.questions import OtherGain
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.rivals import is_against_anybody, is_against_the_best, rivals_of
from notes.evidence.audit.prose.sheets import Entry
from notes.evidence.audit.prose.sides import methods_named
from notes.evidence.audit.prose.terms import COSTS, TIME

_OF_OUR_GAIN = re.compile(rf"^We |(?:^|, )(?:[Tt]he|[Oo]ur) (?:\w+ )?{CHANGE} over ")
MOST_PAIRS = 600  # among so many, some pair gives any gain
MOST_TIMES_OFF = 4
MOST_MEASURES = 2  # that the words may leave to choose from, unless they speak of the average or of the most


def gain_differs(claim: Claim, agreeing: Sequence[Entry], context: Context) -> OtherGain | bool:
    """True if the gain is borne out, and False if that cannot be told. The cells `agreeing` have its number."""
    counting = Counting(claim)
    if _follows_from_the_text(claim, counting):
        return True
    readings = [each for each in context.readings(claim) if all(_possible(each, context))]
    likeliest = context.likeliest(readings)
    others = (each for each in readings if likeliest and each not in likeliest)
    left = MOST_PAIRS
    for reading in [*likeliest, *(each for each in others if _is_as_sensible(each, likeliest, context))]:
        subjects, measures = _possible(reading, context)
        left -= len(subjects) * len(measures) * len(reading.rival.lines)
        if left < 0:
            return False
        pairs = list(_pairs(reading, context))
        if _explains(reading, counting, pairs, agreeing):
            return True
    found = _spelt_out(claim, context) or [
        pair
        for reading in likeliest
        if not has_caveat(reading, context, is_vouched_for=_has_its_level(reading, context))
        for pair in _meant(reading, counting, context)
    ]
    found = [pair for pair in found if _is_comparable(claim, pair)]
    if not found:
        return False
    pair = min(found, key=lambda pair: abs(counting.worked(pair)[0] - claim.quantity.digits))
    return OtherGain(claim, pair, counting.worked(pair)[1])


def _follows_from_the_text(claim: Claim, counting: Counting) -> bool:
    """Two numbers of the same sentence give it. If one of them is not the table's, that is the other rule's finding."""
    levels = [each for each in claim.passage.claims if not each.quantity.is_gain]
    return any(
        counting.is_borne_out(one.quantity.value, other.quantity.value)
        for one, other in permutations(levels, 2)
        if claim.quantity.hedge is not Hedge.AT_LEAST or one.is_rivals != other.is_rivals
    )


def _is_as_sensible(reading: Reading, likeliest: list[Reading], context: Context) -> bool:
    """Another table has the same methods and data sets."""
    has_subject = reading.subject.by_name or not any(each.subject.is_whole for each in likeliest)
    has_rival = reading.rival.is_whole if all(each.rival.is_whole for each in likeliest) else _has_rival(reading)
    return has_subject and has_rival and context.could_be_meant(reading, likeliest)


def _has_its_level(reading: Reading, context: Context) -> bool:
    """The sentence gives the subject's own number, and that is the table's."""
    sheet = reading.sheet
    return any(
        entry and entry.sheet is sheet and not each.is_rivals and sheet.method(entry) in reading.subject.lines
        for each in reading.claim.passage.claims
        for entry in [context.matched.get(each)]
    )


def _has_rival(reading: Reading) -> bool:
    return reading.rival.by_name or is_against_the_best(reading) or is_against_anybody(reading)


def _possible(reading: Reading, context: Context) -> tuple[frozenset[int], list[int]]:
    """The methods and measures that the words allow, and the paper's other variants."""
    sheet, claim = reading.sheet, reading.claim
    subjects = reading.subject.lines if reading.subject.by_name else sheet.own
    theirs = [context.matched.get(each) for each in claim.passage.claims if each.is_rivals and subjects]
    subjects |= {sheet.method(each) for each in context.anchors(claim.passage, sheet) if each not in theirs}
    if subjects & sheet.own:
        settings = set(map(sheet.methods.setting, subjects)) if len(reading.subject.terms) > 1 else None
        subjects |= {each for each in sheet.own if not settings or sheet.methods.setting(each) in settings}
    axis, stated = sheet.measures, reading.stated
    # In "the encoder's recall", a word of the column "Encoder recall" may only belong to the subject.
    lines = stated.lines.union(each for each in axis.lines if set() < axis.terms_at(each) <= stated.terms)
    if len(claim.passage.claims) == 1:  # one number for "on A, B and C" need hold for only one of them
        listed = (axis.named_by([scope]) for scope in claim.scopes)
        lines = lines.union(*(each.lines for each in listed if each.is_whole and not each.lines & stated.lines))
    measures = [each for each in lines if not reading.names_other_metric(each)]
    if reading.metrics == {TIME}:  # "faster" is also said of fewer steps or operations
        measures += [each for each in axis.lines if sheet.metrics(each) == {"flop"} or "step" in axis.terms_at(each)]
    return subjects, measures


def _pairs(reading: Reading, context: Context) -> Iterator[Pair]:
    sheet, claim = reading.sheet, reading.claim
    subjects, measures = _possible(reading, context)
    for ours in sheet.among(subjects, measures):
        yield from (Pair(ours, theirs) for theirs in rivals_of(reading, ours))
    # In a grid of depths and kinds, "than its plain counterpart" names another column.
    if (across := sheet.measures.named_by(claim.rivals)).terms:
        for theirs in sheet.among(subjects, across.lines):
            yield from (
                Pair(ours, theirs) for ours in sheet.among([sheet.method(theirs)], measures) if ours is not theirs
            )


def _explains(reading: Reading, counting: Counting, pairs: list[Pair], agreeing: Sequence[Entry]) -> bool:
    """A pair gives it, or the average over the measures does, or the table itself prints it."""
    sheet = reading.sheet
    if any(counting.is_borne_out(*pair.values) for pair in pairs):
        return True
    methods = {sheet.method(pair.ours) for pair in pairs}
    if any(entry.sheet is sheet and sheet.method(entry) in methods and entry.may_be_a_gain for entry in agreeing):
        return True
    if any(entry in pair for pair in pairs for entry in agreeing if reading.claim.quantity.significant > 2):
        return True  # a level that is worded like a gain
    if (
        len({sheet.metrics(sheet.measure(pair.ours)) for pair in pairs}) > 1
        and "average" not in reading.claim.passage.terms
    ):
        return False
    by_methods = defaultdict(list)
    to_the_best: dict[int, dict[Entry, Pair]] = defaultdict(dict)
    for pair in pairs:
        by_methods[sheet.method(pair.ours), sheet.method(pair.theirs)].append(pair)
        to_the_best[sheet.method(pair.ours)].setdefault(pair.ours, pair)
    series = [*by_methods.values(), *(list(each.values()) for each in to_the_best.values())]
    if "average" in reading.claim.passage.terms:
        series += [pairs]
    return any(len(each) > 1 and counting.is_borne_out_on_average(each) for each in series)


def _spelt_out(claim: Claim, context: Context) -> list[Pair]:
    """The two numbers that stand right beside the gain, as in "by 2.1 (from 80.1 to 82.2)"."""
    claims = claim.passage.claims
    at = claims.index(claim)
    for two in (claims[at + 1 : at + 3], claims[max(at - 2, 0) : at]):
        if len(two) == 2 and all(each in context.matched for each in two) and two[0].is_rivals != two[1].is_rivals:
            ours, theirs = (context.matched[each] for each in sorted(two, key=lambda each: each.is_rivals))
            sheet, measure = ours.sheet, ours.sheet.measure(ours)
            reading = Reading(claim, sheet)
            is_one_measure = (
                theirs.sheet is sheet and sheet.measure(theirs) == measure and measure in reading.stated.lines
            )
            is_other_rival = reading.rival.by_name and sheet.method(theirs) not in reading.rival.lines
            is_metric = (
                reading.names_metric(measure) if claim.quantity.unit == "×" else not reading.names_other_metric(measure)
            )
            if is_one_measure and is_metric and not is_other_rival and not is_against_the_best(reading):
                return [Pair(ours, theirs)]
    return []


def _meant(reading: Reading, counting: Counting, context: Context) -> list[Pair]:
    """The pairs that the words point to, if they name both sides and the measure."""
    sheet, claim = reading.sheet, reading.claim
    anchors = (context.carried_anchors if reading.rival.by_name else context.anchors)(claim.passage, sheet)
    subjects = reading.subject.lines if reading.subject.by_name else frozenset(map(sheet.method, anchors))
    if not subjects and claim.rival_words and _OF_OUR_GAIN.search(claim.lead_in):
        subjects = sheet.own & reading.subject.lines
    measures = reading.meant_measures(anchors)
    is_of_a_score = not (reading.metrics or reading.stated.terms or claim.quantity.unit == "×")
    if not measures and is_of_a_score and reading.has_both_names and reading.citation > 0:
        measures = [each for each in reading.measures.lines if not sheet.metrics(each) & COSTS]
    is_of_all = claim.quantity.hedge is Hedge.AT_MOST or "average" in claim.passage.terms
    if (len(measures) > MOST_MEASURES and not is_of_all) or reading.subject.is_torn or reading.rival.is_torn:
        return []
    is_named = reading.rival.by_name and not is_against_the_best(reading)
    if not _has_rival(reading) or (is_against_anybody(reading) and not _is_the_actor(reading)):
        return []
    found = [
        Pair(ours, theirs)
        for ours in sheet.among(subjects, measures)
        if not reading.names_other_split(ours)
        for theirs in rivals_of(reading, ours)[: None if is_named else 1]
        if _is_comparable(claim, Pair(ours, theirs))
    ]
    if not is_named:  # which of them is meant is a guess, and a far cry from the claim shows that it was wrong
        found = [each for each in found if _is_within_reach(counting.worked(each)[0], claim.quantity.digits)]
    if claim.quantity.hedge is Hedge.AT_MOST and any(
        counting.worked(each)[0] >= claim.quantity.digits for each in found
    ):
        return []
    return found


def _is_within_reach(gain: Decimal, claimed: Decimal) -> bool:
    return max(gain, claimed) <= MOST_TIMES_OFF * min(gain, claimed)


def _is_the_actor(reading: Reading) -> bool:
    """In "Dropout improves X by 0.3", X gains over itself, which is in no table."""
    claim, sheet, subject = reading.claim, reading.sheet, reading.subject
    if subject.is_several or any(not each.lines & subject.lines for _, each in methods_named(claim, sheet)):
        return False
    return reading.is_of_a_part or bool(subject.terms & sheet.methods.facets[0].terms & claim.passage.actor)


def _is_comparable(claim: Claim, pair: Pair) -> bool:
    quantity, ours = claim.quantity, pair.ours
    is_in_its_unit = quantity.unit == "×" or ours.is_in(quantity.unit)
    return (
        is_in_its_unit and ours.unit == pair.theirs.unit and min(pair.values) > 0 and quantity.value == quantity.digits
    )
