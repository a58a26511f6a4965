"""Numbers in different units of one quantity, such as hours and days, brought to one scale."""

import re
from dataclasses import replace
from decimal import Decimal

from notes.evidence.tables.numbers import Number

SECONDS = {
    "ns": "1e-9", "µs|μs|us": "1e-6", "ms|msecs?": "1e-3", "s|secs?|seconds?": "1", "m|mins?|minutes?": "60",
    "h|hrs?|hours?": "3600", "d|days?": "86400", "weeks?": "604800", "years?": "31557600",
}  # fmt: skip
PREFIXES = ("", "k", "m", "g", "t", "p", "e")
PREFIXED = re.compile(r"(?P<prefix>[kKMGTPE]?)(?P<binary>i(?=B))?(?P<base>B|(?i:flop|mac)|Wh|W|J)[sS]?")
DEVICE_TIME = re.compile(r"(?P<device>[GTC]PU)[- ]?(?P<time>\w+)")
# Authors print these in some cells of a column and leave them out of others.
OPTIONAL = ("", "%", "×", "$", "€", "£")


def on_one_scale(*numbers: Number, assumed: str = "") -> tuple[Number, ...] | None:
    """The numbers in the smallest of their units, or None if they measure different things.

    A number without a unit has the `assumed` one, which is that of its column.
    """
    units = [number.unit or assumed for number in numbers]
    if len(named := set(units) - {""}) < 2 and ("" not in units or named.issubset(OPTIONAL)):
        unit = max(units, default="")
        return tuple(number if number.unit == unit else replace(number, unit=unit) for number in numbers)
    measures = [_measure(unit) for unit in units]
    if len({quantity for quantity, _ in measures}) > 1:
        return None
    smallest, unit = min(zip((size for _, size in measures), units, strict=True))
    return tuple(_times(number, size / smallest, unit) for number, (_, size) in zip(numbers, measures, strict=True))


def _times(number: Number, factor: Decimal, unit: str) -> Number:
    factor = Decimal(f"{factor:.20g}").normalize()  # which rounds away what dividing for a rate has left
    interval = number.interval and (number.interval[0] * factor, number.interval[1] * factor)
    return Number(number.value * factor, number.spread and number.spread * factor, unit, interval)


def _measure(unit: str) -> tuple[str, Decimal]:
    """What a unit measures, and how large it is. One that is not known measures only itself."""
    above, slash, below = unit.partition("/")
    if slash:
        (what, size), (per, divisor) = _measure(above.strip()), _measure(below.strip())
        return f"{what}/{per}", size / divisor
    if device := DEVICE_TIME.fullmatch(unit):
        what, size = _measure(device["time"])
        return f"{device['device']} {what}", size
    if prefixed := PREFIXED.fullmatch(unit):
        step = Decimal(1024 if prefixed["binary"] else 1000)
        return prefixed["base"].lower(), step ** PREFIXES.index(prefixed["prefix"].lower())
    for names, seconds in SECONDS.items():
        if unit != "M" and re.fullmatch(names, unit.lower()):
            return "time", Decimal(seconds)
    return unit.lower().removesuffix("s"), Decimal(1)
