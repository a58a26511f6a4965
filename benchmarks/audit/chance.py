"""Seeded choices, with every third option held back from the papers that the rules are developed on."""

from collections.abc import Sequence
from decimal import Decimal
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance(Random):
    def __init__(self, seed: str, is_held_out: bool) -> None:
        super().__init__(seed)
        self.is_held_out = is_held_out

    def style(self, options: Sequence[T]) -> T:
        """The held-out papers draw on all styles."""
        return self.choice(options if self.is_held_out else [each for at, each in enumerate(options) if at % 3 != 2])

    def wording(self, options: Sequence[T]) -> T:
        """The held-out papers share no wording with the others."""
        return self.choice(options[2::3]) if self.is_held_out else self.style(options)

    def happens(self, share: float) -> bool:
        return self.random() < share

    def number(self, low: float, high: float, digits: int) -> Decimal:
        return Decimal(f"{self.uniform(low, high):.{digits}f}")
