"""When a printed number can be another one, rounded."""

from decimal import Decimal

from notes.evidence.audit.prose.quantities import Hedge, Quantity
from notes.evidence.tables.numbers import step

ABOUT = Decimal("0.1")
HUNDRED = Decimal(100)


def rounds_to(exact: Decimal, printed: Decimal) -> bool:
    """Authors round, and now and then cut digits off. The text may also have more digits than the table."""
    exact, printed = abs(exact), abs(printed)
    if step(exact) < step(printed):
        return -step(printed) / 2 <= exact - printed < step(printed)
    return abs(exact - printed) <= step(exact) / 2 and (step(exact) <= 1 or exact == printed)


def forms(quantity: Quantity) -> list[Decimal]:
    """How a table might print it: as it stands, without its scale, or as a fraction for a percentage and back."""
    found = [quantity.value] if quantity.value == quantity.digits else [quantity.value, quantity.digits]
    if quantity.unit in ("", "%") and len(found) == 1 and not quantity.is_bare:
        found.append(quantity.value.scaleb(2 if quantity.value < 1 and not quantity.unit else -2))
    return found


def allows(quantity: Quantity, low: Decimal, high: Decimal) -> bool:
    """Whether a value between `low` and `high` bears out the quantity with its hedge."""
    claimed, slack = quantity.digits, step(quantity.digits) / 2
    if quantity.hedge is Hedge.ABOUT:
        slack = max(2 * slack, claimed * ABOUT)
    if quantity.hedge is Hedge.AT_LEAST:
        return high >= claimed - slack
    return low < claimed + max(slack, step(claimed)) and high >= claimed - slack
