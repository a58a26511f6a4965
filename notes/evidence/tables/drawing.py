"""The pieces that plots are drawn from.

Colours are attributes, so a saved file needs no style sheet; a page overrides them through the classes.
"""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from html import escape

from notes.evidence.tables.meaning import Role
from notes.evidence.tables.plain import tidy
from notes.passes.method.spread import show

FONT, LETTER = 13, 6.9
INK, FAINT, RULE, BAND = "#23211e", "#6b665e", "#e3dfd7", "#3d5a80"
COLOURS = {Role.PROPOSED: "#b4451f", Role.BASELINE: "#3d5a80", Role.ABLATION: FAINT, Role.ASIDE: FAINT}


class Axis:
    """Maps numbers to a stretch of the picture, between round ticks."""

    def __init__(self, values: Sequence[Decimal], start: float, end: float, *, may_be_log: bool = False) -> None:
        low, high = min(values), max(values)
        self.start, self.end = start, end
        self.is_log = may_be_log and low > 0 and high >= 20 * low
        if self.is_log:
            powers = range(low.adjusted(), math.ceil(high.log10()) + 1)
            self.low, self.high = Decimal(powers[0]), Decimal(powers[-1])
            self.ticks = [Decimal(1).scaleb(power) for power in powers[:: len(powers) // 6 + 1]]
            return
        reach = (high - low or abs(high) / 10 or Decimal(1)) / 5
        step = next(size for digit in (1, 2, 5, 10) if (size := Decimal(digit).scaleb(reach.adjusted())) >= reach)
        first, last = math.floor((low - reach / 4) / step), math.ceil((high + reach / 4) / step)
        self.ticks = [step.normalize() * count for count in range(max(first, 0) if low >= 0 else first, last + 1)]
        self.low, self.high = self.ticks[0], self.ticks[-1]

    def __call__(self, value: Decimal) -> float:
        share = ((value.log10() if self.is_log else value) - self.low) / (self.high - self.low or 1)
        return round(self.start + float(share) * (self.end - self.start), 1)


def picture(parts: Iterable[str], width: int, height: int, summary: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="score-plot" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" aria-label="{_safe(summary)}" font-family="system-ui, sans-serif" '
        f'font-size="{FONT}"><rect class="plot-paper" width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>'
    )


def ticks_below(axis: Axis, top: float, bottom: float) -> list[str]:
    room = (axis.end - axis.start) / len(axis.ticks)
    every = math.ceil(max(len(tick_text(tick)) for tick in axis.ticks) * LETTER / room)
    return [rule(axis(tick), top, axis(tick), bottom) for tick in axis.ticks] + [
        text(axis(tick), bottom + 18, tick_text(tick), "middle", faint=True) for tick in axis.ticks[::every]
    ]


def tick_text(value: Decimal) -> str:
    if value and 4 <= value.adjusted() < 15:
        thousands = value.adjusted() // 3
        return f"{show(value.scaleb(-3 * thousands).normalize())}{' kMBT'[thousands]}"
    return show(value).removeprefix("1 × ").replace(" ", "")


def mark(x: float, y: float, role: Role, tip: str) -> str:
    """Shapes differ as well as colours, for print and for readers who see colours otherwise."""
    outline = {
        Role.PROPOSED: "m0 -6.5l6.5 6.5l-6.5 6.5l-6.5 -6.5z",
        Role.BASELINE: "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0z",
        Role.ABLATION: "m-4 -4h8v8h-8z",
        Role.ASIDE: "m0 -5l5 9h-10z",
    }[role]
    return f'<path class="plot-{role}" fill="{COLOURS[role]}" d="M{x} {y}{outline}"><title>{_safe(tip)}</title></path>'


def rule(x0: float, y0: float, x1: float, y1: float) -> str:
    return f'<path class="plot-rule" stroke="{RULE}" d="M{x0} {y0}L{x1} {y1}"/>'


def text(x: float, y: float, words: str, anchor: str = "start", *, faint: bool = False) -> str:
    look = f'class="plot-faint" fill="{FAINT}"' if faint else f'class="plot-ink" fill="{INK}"'
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {look}>{_safe(words)}</text>'


def shortened(label: str, longest: int) -> str:
    return label if len(label) <= longest else f"{label[: longest - 11]}…{label[-10:]}"


def _safe(words: str) -> str:
    return escape(tidy(words))
