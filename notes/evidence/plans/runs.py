"""The reader's own result, typed as one number with or without its spread, or as the numbers of several runs."""

import re
import statistics
from decimal import Context, Decimal

from notes.evidence.tables.numbers import read_number
from notes.passes.method.spread import Score, SpreadKind
from readings.site.refusals import Refused

# A comma parts two runs where a space follows it, or where it stands between decimals.
BETWEEN_RUNS = re.compile(r"[;\s]+|,(?=\s|$)|(?<=\d),(?=[-−]?\d*\.\d)(?!\d{3}\.)")
DECIMAL_COMMA = re.compile(r"\d,(?!\d{3}(?!\d))\d")


def read_runs(typed: str) -> Score:
    """Several runs give their mean and their sample standard deviation."""
    typed = typed.strip().removeprefix("[").removesuffix("]")
    parts = [part for part in BETWEEN_RUNS.split(typed) if part]
    if not parts:
        raise Refused("Type your number, or the numbers of your runs.")
    if unclear := next((part for part in parts if DECIMAL_COMMA.search(part)), None):
        raise Refused(f"“{unclear}” could be one number or several. Write decimals with a point, and space the runs.")
    numbers = [read_number(part) for part in parts]
    values = [number.value for number in numbers if number and number.spread is None]
    if len(values) == len(parts) > 1 and "(" not in typed:
        return _summarised(values)
    if number := read_number(typed):
        return Score(number.value, number.spread)
    raise Refused(f"“{typed[:60]}” is not a number. Write 27.1, or 27.1 ± 0.2, or your runs as 27.1 27.4 26.9.")


def _summarised(values: list[Decimal]) -> Score:
    # Two digits more than were typed, so that rounding all but never decides a verdict.
    digits = Context(prec=max(len(value.as_tuple().digits) for value in values) + 2)
    spread = Context(prec=3).plus(statistics.stdev(values))
    return Score(digits.plus(statistics.mean(values)), spread, SpreadKind.DEVIATION, len(values))
