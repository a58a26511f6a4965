"""Finds the cell that a number of the text agrees with."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from notes.evidence.audit.prose.agreement import HUNDRED, forms, rounds_to, step
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.quantities import Hedge
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.sheets import Entry, Named, Sheet

ENOUGH_EVIDENCE = 3
MOST_EQUAL_CELLS = 60  # a number that so many cells have points to none of them
COMPLEMENTS = frozenset({"accuracy", "error"})


class Values:
    """The numbers of all tables, by size."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        self._entries = sorted(
            (entry for sheet in sheets for cell in sheet.at.values() for entry in cell),
            key=lambda each: abs(each.value),
        )
        self._sizes = [abs(entry.value) for entry in self._entries]

    def agreeing(self, claim: Claim) -> list[Entry]:
        quantity = claim.quantity
        found = [entry for form in forms(quantity) for entry in self._rounding_to(form)]
        if len(said := claim.passage.terms & COMPLEMENTS) == 1 and not quantity.is_gain and quantity.value < HUNDRED:
            rest = (1 if quantity.value < 1 and not quantity.unit else HUNDRED) - quantity.value
            found += [
                entry
                for entry in self._rounding_to(rest)
                if entry.sheet.metrics(entry.sheet.measure(entry)) & COMPLEMENTS == COMPLEMENTS - said
            ]
        return found

    def _rounding_to(self, number: Decimal) -> list[Entry]:
        """A cell with fewer digits than the text counts only if it has at least three."""
        reach = max(step(number), number / 200)
        start, end = bisect_left(self._sizes, number - reach), bisect_right(self._sizes, number + reach)
        return [entry for entry in self._entries[start:end] if rounds_to(entry.value, number)]


def match_passage(agreeing: dict[Claim, list[Entry]]) -> Iterator[tuple[Claim, Entry]]:
    """For the claims of one sentence, each with the cells that have its number."""
    for claim, entries in agreeing.items():
        if not entries or len(entries) > MOST_EQUAL_CELLS:
            continue
        others = [
            entry for other, each in agreeing.items() if _can_vouch(other, claim) for entry in each[:MOST_EQUAL_CELLS]
        ]
        readings = {entry.sheet: Reading(claim, entry.sheet) for entry in entries}
        weights = {
            entry: _evidence(readings[entry.sheet], entry, others) for entry in entries if _is_alike(claim, entry)
        }
        most = max(weights.values(), default=0)
        best = [entry for entry, weight in weights.items() if weight == most]
        if most >= ENOUGH_EVIDENCE:
            page = claim.passage.sentence.page
            chosen = min(best, key=lambda entry: abs(entry.sheet.printed.page - page))
            if all(entry.cell == chosen.cell for entry in best if entry.sheet is chosen.sheet):
                yield claim, chosen


def _can_vouch(other: Claim, claim: Claim) -> bool:
    quantity = other.quantity
    return not quantity.is_gain and quantity.significant > 2 and quantity.value != claim.quantity.value


def _is_alike(claim: Claim, entry: Entry) -> bool:
    """A gain matches only a cell that is printed as one."""
    if not claim.quantity.is_gain:
        return entry.unit != "×"
    text = entry.sheet.printed.table.rows[entry.row].cells[entry.column].text
    return entry.unit == "×" if claim.quantity.unit == "×" else text.startswith("+")


def _evidence(reading: Reading, entry: Entry, others: Sequence[Entry]) -> float:
    """Points for each sign that the agreement is no coincidence."""
    sheet, quantity = reading.sheet, reading.claim.quantity
    method, measure = sheet.method(entry), sheet.measure(entry)
    is_exact = abs(entry.value) in forms(quantity)
    is_rescaled = not any(rounds_to(entry.value, each) for each in (quantity.value, quantity.digits))
    digits = min(quantity.significant, len(entry.value.as_tuple().digits), 4)
    is_other_metric = reading.names_other_metric(measure) and reading.metrics | sheet.metrics(measure) != COMPLEMENTS
    has_neighbour = any(
        each.sheet is sheet and (each.row == entry.row) != (each.column == entry.column) for each in others
    )
    return (
        digits - 2
        - 1.5 * quantity.is_bare
        + (0.75 if is_exact and digits > 2 else 0)
        - (0 if is_exact else 0.5 if quantity.hedge in (Hedge.EXACT, Hedge.ABOUT) else 3)
        - 2 * (is_rescaled and not quantity.unit and not reading.names_metric(measure))
        + _naming(reading.owner, method)
        + max(_naming(reading.stated, measure), reading.names_metric(measure) or -1 * bool(reading.stated.terms))
        - 2 * is_other_metric
        - 0.5 * reading.names_other_split(entry)
        + reading.citation
        + 1.5 * has_neighbour
        + 0.25 * (measure in reading.measures.lines)
        + 0.25 * min(len(sheet.caption & reading.claim.passage.names), 2)
        + 0.25 * (method in sheet.own)
    )  # fmt: skip


def _naming(named: Named, line: int) -> int:
    if not named.terms:
        return 0
    return 1 + named.is_whole if line in named.lines else -1
