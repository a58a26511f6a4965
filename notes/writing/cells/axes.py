"""Where a value lies along an axis of a chart, and which values are marked on it."""

import math
from dataclasses import dataclass
from typing import Self

MOST_TICKS = 6


@dataclass(frozen=True)
class Axis:
    """`low` lies at `start`, and `high` at `end`. On a logarithmic axis the two are powers of ten."""

    low: float
    high: float
    start: float
    end: float
    logarithmic: bool = False
    # Whether it counts things, and so has ticks only at whole numbers.
    counts: bool = False

    @classmethod
    def over(
        cls, values: list[float], start: float, end: float, *, logarithmic: bool = False, counts: bool = False
    ) -> Self:
        if logarithmic:
            values = [math.log10(value) for value in values if value > 0] or [0]
        low, high = min(values), max(values)
        size = max(abs(low), abs(high))
        if high - low <= max(size * 1e-9, 1e-300):
            margin = size / 10 if size > 1e-290 and not logarithmic else 1
            low, high = low - margin, high + margin
        return cls(low, high, start, end, logarithmic, counts)

    def shows(self, value: float) -> bool:
        return value > 0 or not self.logarithmic

    def place(self, value: float) -> float:
        """What a logarithmic axis cannot show lies at its start."""
        if not self.shows(value):
            return self.start
        along = math.log10(value) if self.logarithmic else value
        return round(self.start + (along - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    def ticks(self, room_per_letter: float = 0) -> list[tuple[float, str]]:
        """As many as leave each label its room."""
        for most in range(MOST_TICKS, 1, -1):
            values = self._marked(most)
            digits = next((n for n in range(5, 12) if len({f"{value:.{n}g}" for value in values}) == len(values)), 12)
            labels = [_written(value, digits) for value in values]
            longest = max(map(len, labels), default=0)
            if (longest + 1) * room_per_letter * (len(labels) - 1) <= abs(self.end - self.start):
                break
        return [(self.place(value), label) for value, label in zip(values, labels, strict=True)]

    def _marked(self, most: int) -> list[float]:
        if not self.logarithmic:
            return _round_numbers(self.low, self.high, most, whole=self.counts)
        if math.floor(self.high) > math.ceil(self.low):
            return [10**power for power in _round_numbers(self.low, self.high, most, whole=True)]
        return [value for value in _round_numbers(10**self.low, 10**self.high, most) if value > 0]


def _round_numbers(low: float, high: float, most: int, *, whole: bool = False) -> list[float]:
    if high - low < 1e-305:
        return [low]
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if (high - low) / (power * factor) <= most)
    step = max(step, 1) if whole else step
    return [count * step for count in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _written(value: float, digits: int) -> str:
    mantissa, _, power = f"{value:.{digits}g}".partition("e")
    return (f"{mantissa}e{int(power)}" if power else mantissa).replace("-", "−")
