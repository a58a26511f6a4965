"""Finds the cell that a number of the text agrees with."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from notes.evidence.audit.prose.agreement import HUNDRED, forms, rounds_to
from notes.evidence.audit.prose.axes import Named
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.quantities import Hedge
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.sheets import Entry, Sheet
from notes.evidence.audit.prose.terms import METRICS, OURS, Scope
from notes.evidence.tables.numbers import step

ENOUGH_EVIDENCE = 3
MOST_EQUAL_CELLS = 30  # a number that so many cells have points to none of them
COMPLEMENTS = frozenset({"accuracy", "error"})


class Values:
    """The numbers of all tables, by size."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        # By their text, since 1.5 and 1.50 are equal but do not round alike.
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        for entry in (entry for sheet in sheets for cell in sheet.at.values() for entry in cell):
            self._entries[str(abs(entry.value))].append(entry)
        self._sizes = sorted(map(Decimal, self._entries))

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
        return [
            entry for size in self._sizes[start:end] if rounds_to(size, number) for entry in self._entries[str(size)]
        ]


def find_matches(agreeing: dict[Claim, list[Entry]], sheets: Iterable[Sheet]) -> dict[Claim, Entry]:
    """`agreeing` has the cells with each claim's number. The matches that are sure by themselves help with the rest."""
    named = frozenset().union(*(sheet.methods.terms | sheet.measures.terms for sheet in sheets)) - METRICS
    weights = {
        claim: _weigh(claim, agreeing, named) for claim, each in agreeing.items() if len(each) <= MOST_EQUAL_CELLS
    }
    sure = {claim: entry for claim, each in weights.items() if (entry := _choose(claim, each))}
    quoted = Counter(sure.values())
    discussed = Counter((claim.passage.sentence.paragraph, entry.sheet) for claim, entry in sure.items())
    for claim, each in weights.items():
        for entry in each:
            its_own = sure.get(claim)
            is_echo = (
                quoted[entry] > (its_own is entry)
                and abs(entry.value) in forms(claim.quantity)
                and _is_distinctive(claim)
            )
            is_at_hand = discussed[claim.passage.sentence.paragraph, entry.sheet] > bool(
                its_own and its_own.sheet is entry.sheet
            )
            each[entry] += 1.5 * (is_echo and not its_own) + 0.5 * is_at_hand
    return {claim: entry for claim, each in weights.items() if (entry := _choose(claim, each))}


def _weigh(claim: Claim, agreeing: dict[Claim, list[Entry]], named_in_tables: Scope) -> dict[Entry, float]:
    entries = [entry for entry in agreeing[claim] if _is_alike(claim, entry)]
    vouching = (other for other in claim.passage.claims if entries and _can_vouch(other, claim))
    others: dict[Sheet, list[Entry]] = defaultdict(list)
    for entry in (entry for other in vouching for entry in agreeing[other][:MOST_EQUAL_CELLS]):
        others[entry.sheet].append(entry)
    readings = {entry.sheet: Reading(claim, entry.sheet) for entry in entries}
    return {entry: _evidence(readings[entry.sheet], entry, others[entry.sheet], named_in_tables) for entry in entries}


def _choose(claim: Claim, weights: dict[Entry, float]) -> Entry | None:
    """Of two tables that both have the result, the nearer. Of two cells in one table, neither."""
    most = max(weights.values(), default=0)
    if most < ENOUGH_EVIDENCE:
        return None
    best = [entry for entry, weight in weights.items() if weight == most]
    chosen = min(best, key=lambda entry: abs(entry.sheet.printed.page - claim.passage.sentence.page))
    return chosen if all(entry.cell == chosen.cell for entry in best if entry.sheet is chosen.sheet) else None


def _can_vouch(other: Claim, claim: Claim) -> bool:
    return not other.quantity.is_gain and _is_distinctive(other) and other.quantity.value != claim.quantity.value


def _is_distinctive(claim: Claim) -> bool:
    return claim.quantity.significant > 2 or claim.quantity.unit == "×"


def _is_alike(claim: Claim, entry: Entry) -> bool:
    """A gain matches only a cell that is printed as one."""
    if not claim.quantity.is_gain:
        return entry.unit != "×"
    text = entry.sheet.printed.table.rows[entry.row].cells[entry.column].text
    return entry.unit == "×" if claim.quantity.unit == "×" else text.startswith("+")


def _evidence(reading: Reading, entry: Entry, others: Sequence[Entry], named_in_tables: Scope) -> float:
    """Points for each sign that the agreement is no coincidence, less those for each sign that it is one."""
    sheet, claim, quantity = reading.sheet, reading.claim, reading.claim.quantity
    method, measure = sheet.method(entry), sheet.measure(entry)
    digits = min(quantity.significant, len(entry.value.as_tuple().digits), 4)
    is_exact = abs(entry.value) in forms(quantity)
    is_rescaled = not any(rounds_to(entry.value, each) for each in (quantity.value, quantity.digits))
    in_line = ((each.row == entry.row) != (each.column == entry.column) for each in others)
    nearest_names = claim.passage.names.intersection(frozenset().union(*claim.scopes[:2]))
    signs = [
        (1.5, any(in_line)),
        (1, reading.names_metric(measure) and not reading.stated.terms),
        (0.75, is_exact and digits > 2),
        (0.25, measure in reading.measures.lines),
        (0.25, method in sheet.own),
        (0.25, bool(sheet.caption & claim.passage.names)),
        (-0.5, not is_exact),
        (-0.5, reading.names_other_split(entry)),
        (-1.5, quantity.is_bare),
        (-2, is_rescaled and not quantity.unit and not reading.names_metric(measure)),
        (-2, reading.names_other_metric(measure) and reading.metrics | sheet.metrics(measure) != COMPLEMENTS),
        (-3, bool((nearest_names & named_in_tables).difference(sheet.terms, *claim.passage.own_names))),
        (-3, not is_exact and quantity.hedge in (Hedge.AT_LEAST, Hedge.AT_MOST)),
    ]
    naming = _naming(reading.owner, method) + _naming(reading.stated, measure)
    if claim.has_table_in_brackets and reading.citation == 2 and is_exact:
        naming = max(naming, 0)
    return digits - 2 + naming + reading.citation + sum(points for points, is_there in signs if is_there)


def _naming(named: Named, line: int) -> int:
    if not named.terms:
        return 0
    if line in named.lines:
        return 1 + named.is_whole
    return -3 if named.is_whole else -2 if OURS in named.terms else -1
