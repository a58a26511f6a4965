"""Whom a claim compares with, where it says "the best baseline" or nothing at all."""

import re

from notes.evidence.audit.prose.quantities import Hedge
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.sheets import Entry, Sheet
from notes.evidence.audit.prose.terms import name_terms
from notes.evidence.tables.meaning import Role
from notes.passes.method.spread import Direction

_THE_BEST = re.compile(
    r"\b(?:best|strongest|state[- ]of[- ]the[- ]?art|SOTA|runner-up|second(?![ -]place)|next|top|leading"
    r"|record|leader|closest|nearest|most competitive)\b",
    re.IGNORECASE,
)
_AGAINST_ITSELF = re.compile(r"\b(?:than|los(?:e|es|ing|t)|degrad\w+|worse\w*|suffers?|drops|falls)\b")
_ANYBODY = frozenset(
    name_terms("any baseline counterpart other previous prior existing competing competitor work strong")
)


def is_against_the_best(reading: Reading) -> bool:
    """To lead all others by at least so much is to lead the best."""
    claim = reading.claim
    is_of_all = claim.quantity.hedge is Hedge.AT_LEAST and re.match(r" (?:all|any|every)\b", claim.rival_words)
    is_named = reading.rival.is_whole and reading.rival.by_name
    return not is_named and bool(is_of_all or _THE_BEST.search(claim.rival_words))


def is_against_anybody(reading: Reading) -> bool:
    """A method that only "loses 0.8" or is "better than on X" is compared with itself."""
    claim = reading.claim
    if not claim.rival_words and not reading.is_of_a_part and _AGAINST_ITSELF.search(claim.conditions):
        return False
    return not reading.rival.by_name and _ANYBODY.issuperset(name_terms(claim.rival_words))


def rivals_of(reading: Reading, ours: Entry) -> list[Entry]:
    """Every cell that `ours` may be compared with, the likeliest first.

    "The best" may be the best of the table or of any of its groups, or the runner-up.
    """
    sheet = reading.sheet
    named = _beside(ours, reading.rival.lines)
    if is_against_the_best(reading):
        is_of_a_kind = reading.rival.terms and not reading.rival.by_name  # "the best extractive system"
        of_its_kind = _ranked(sheet, named)[:1] if is_of_a_kind else []
        ranked = _ranked(sheet, _beside(ours, sheet.methods.lines - sheet.own))
        leaders = {(sheet.printed.table.rows[entry.row].block, sheet.group(entry)): entry for entry in reversed(ranked)}
        return [
            *of_its_kind,
            *ranked[: 1 if reading.claim.quantity.hedge is Hedge.AT_LEAST else 2],
            *leaders.values(),
            *(named if reading.rival.by_name else ()),
        ]
    if reading.rival.by_name:
        return named
    if reading.subject.is_several and not reading.claim.rival_words:  # either may be the other's rival
        return _beside(ours, reading.subject.lines)
    if sheet.is_ablated(method := sheet.method(ours)):
        whole = [each for each in named if not sheet.is_ablated(sheet.method(each))]
        return [*whole, *(each for each in named if abs(sheet.method(each) - method) == 1)]
    if sheet.is_added(method):
        return sorted(named, key=lambda each: (sheet.method(each) > method, abs(sheet.method(each) - method)))
    ranked = _ranked(sheet, [each for each in named if sheet.method(each) not in sheet.own])
    return [*ranked, *(each for each in named if each not in ranked)]


def _beside(ours: Entry, methods: frozenset[int]) -> list[Entry]:
    """Under the same measure and, if any has it, in the same setting."""
    sheet = ours.sheet
    others = sheet.among(methods - {sheet.method(ours)}, [sheet.measure(ours)])
    others = [each for each in others if each.part == ours.part]
    alike = [each for each in others if sheet.group(each) == sheet.group(ours)]
    return alike if any(sheet.method(each) not in sheet.own for each in alike) else others


def _ranked(sheet: Sheet, entries: list[Entry]) -> list[Entry]:
    """The baselines among them, the best first. Where the direction is unknown, the paper's own is taken to lead."""
    guesses = sheet.printed.guesses
    ranked = [each for each in entries if sheet.is_turned or guesses.roles[each.row] is Role.BASELINE]
    if not ranked:
        return []
    ranked.sort(key=lambda each: each.value)
    direction = None if sheet.is_turned else guesses.columns[ranked[0].column].direction
    if direction is None and (own := sheet.among(sheet.own, [sheet.measure(ranked[0])])):
        direction = Direction.DOWN if own[-1].value < ranked[len(ranked) // 2].value else Direction.UP
    return ranked if direction is Direction.DOWN else ranked[::-1]
