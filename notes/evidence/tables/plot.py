"""Scores as SVG: a dot for each, with whiskers for a spread, and against cost where there is one.

Colours are attributes, so a saved file needs no style sheet; a page overrides them through the classes.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from html import escape

from notes.evidence.tables.meaning import Role
from notes.evidence.tables.plain import tidy
from notes.passes.method.spread import Score, show

WIDTH, FONT, LETTER, ROW = 560, 13, 6.9, 24
LONGEST_LABEL = 32
MOST_LABELS = 40
INK, FAINT, RULE = "#23211e", "#6b665e", "#e3dfd7"
COLOURS = {Role.PROPOSED: "#b4451f", Role.BASELINE: "#3d5a80", Role.ABLATION: FAINT, Role.ASIDE: FAINT}

Area = tuple[float, float, float, float]


@dataclass(frozen=True)
class Point:
    label: str
    score: Score
    role: Role = Role.BASELINE
    cost: Decimal | None = None

    @property
    def ends(self) -> tuple[Decimal, Decimal]:
        spread = self.score.spread or 0
        return self.score.value - spread, self.score.value + spread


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


def plot(points: Sequence[Point], metric: str, cost: str = "") -> str:
    """`metric` and `cost` title the axes. Scores stand against cost when at least two of them have one."""
    costed = [point for point in points if point.cost is not None]
    parts, height = _against_cost(points, metric, cost) if len(costed) > 1 else _in_rows(points, metric)
    summary = f"{metric}: " + "; ".join(f"{point.label} {point.score}" for point in points[:MOST_LABELS])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="score-plot" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        f'height="{height}" role="img" aria-label="{_safe(summary)}" font-family="system-ui, sans-serif" '
        f'font-size="{FONT}"><rect class="plot-paper" width="100%" height="100%" fill="#fff"/>'
        f"{_legend(points)}{''.join(parts)}</svg>"
    )


def _in_rows(points: Sequence[Point], metric: str) -> tuple[list[str], int]:
    left = min(max(len(point.label) for point in points), LONGEST_LABEL) * LETTER + 20
    top, bottom = 34, 34 + ROW * len(points)
    figures = max(len(str(point.score)) for point in points) * LETTER
    x = Axis([end for point in points for end in point.ends], left, WIDTH - min(figures, 130) - 22)
    parts = _ticks_below(x, top, bottom)
    for number, point in enumerate(points):
        y = top + ROW * (number + 0.5)
        parts += [
            _text(left - 10, y + 4, _short(point.label), "end"),
            _text(WIDTH - 6, y + 4, str(point.score), "end", faint=True),
            _whisker(x(point.ends[0]), y, x(point.ends[1]), y, point),
            _mark(x(point.score.value), y, point.role, f"{point.label}: {point.score}"),
        ]
    return [*parts, _text((x.start + x.end) / 2, bottom + 40, metric, "middle")], bottom + 52


def _against_cost(points: Sequence[Point], metric: str, cost: str) -> tuple[list[str], int]:
    """Scores whose cost is not given stand in a strip of their own, so that none drops out of sight."""
    left, top, bottom = 66, 38, 318
    costs = [point.cost for point in points if point.cost is not None]
    strip = 70 if len(costs) < len(points) else 0
    x = Axis(costs, left, WIDTH - 30 - strip, may_be_log=True)
    y = Axis([end for point in points for end in point.ends], bottom, top)
    parts = _ticks_below(x, top, bottom)
    for tick in y.ticks:
        parts += [
            _rule(left, y(tick), WIDTH - 10, y(tick)),
            _text(left - 8, y(tick) + 4, _tick(tick), "end", faint=True),
        ]
    if strip:
        parts.append(_text(WIDTH - 42, bottom + 18, "not given", "middle", faint=True))
    spots = [(WIDTH - 42 if point.cost is None else x(point.cost), y(point.score.value), point) for point in points]
    for across, down, point in spots:
        tip = f"{point.label}: {point.score}" + ("" if point.cost is None else f" at {show(point.cost)}")
        parts += [
            _whisker(across, y(point.ends[0]), across, y(point.ends[1]), point),
            _mark(across, down, point.role, tip),
        ]
    parts += _labels(spots, (left, top - 10, WIDTH, bottom))
    parts.append(_text((x.start + x.end) / 2, bottom + 42, cost + (", log scale" if x.is_log else ""), "middle"))
    parts.append(f'<g transform="rotate(-90)">{_text(-(top + bottom) / 2, 14, metric, "middle")}</g>')
    return parts, bottom + 54


def _labels(spots: list[tuple[float, float, Point]], frame: Area) -> list[str]:
    """Each name goes to the first free place around its dot, proposed rows choosing first."""
    taken: list[Area] = [(x - 6, y - 6, x + 6, y + 6) for x, y, _ in spots]
    labels = []
    for x, y, point in sorted(spots, key=lambda spot: spot[2].role is not Role.PROPOSED)[:MOST_LABELS]:
        text = _short(point.label)
        width = len(text) * LETTER
        sides = [(x + 9, y), (x - 9 - width, y), (x - width / 2, y - 15), (x - width / 2, y + 15)]
        corners = [(start, y + shift) for shift in (-14, 14) for start in (x + 4, x - 4 - width)]
        for start, middle in sides + corners:
            area = (start, middle - 7, start + width, middle + 7)
            inside = frame[0] <= area[0] and frame[1] <= area[1] and area[2] <= frame[2] and area[3] <= frame[3]
            if inside and not any(a < area[2] and area[0] < c and b < area[3] and area[1] < d for a, b, c, d in taken):
                taken.append(area)
                anchor, at = ("start", start) if start > x else ("end", area[2]) if area[2] < x else ("middle", x)
                labels.append(_text(at, middle + 4, text, anchor, faint=point.role is not Role.PROPOSED))
                break
    return labels


def _legend(points: Sequence[Point]) -> str:
    present = [role for role in COLOURS if any(point.role is role for point in points)]
    keys = [
        _mark(72 + 96 * n, 13, role, role) + _text(83 + 96 * n, 17, role, faint=True) for n, role in enumerate(present)
    ]
    if any(point.score.spread for point in points):
        keys.append(_text(WIDTH - 6, 17, "whiskers: ± as reported", "end", faint=True))
    return "".join(keys)


def _ticks_below(axis: Axis, top: float, bottom: float) -> list[str]:
    room = (axis.end - axis.start) / len(axis.ticks)
    every = math.ceil(max(len(_tick(tick)) for tick in axis.ticks) * LETTER / room)
    return [_rule(axis(tick), top, axis(tick), bottom) for tick in axis.ticks] + [
        _text(axis(tick), bottom + 18, _tick(tick), "middle", faint=True) for tick in axis.ticks[::every]
    ]


def _tick(value: Decimal) -> str:
    if value and 4 <= value.adjusted() < 15:
        thousands = value.adjusted() // 3
        return f"{show(value.scaleb(-3 * thousands).normalize())}{' kMBT'[thousands]}"
    return show(value).removeprefix("1 × ").replace(" ", "")


def _mark(x: float, y: float, role: Role, tip: str) -> str:
    """Shapes differ as well as colours, for print and for readers who see colours otherwise."""
    outline = {
        Role.PROPOSED: "m0 -6.5l6.5 6.5l-6.5 6.5l-6.5 -6.5z",
        Role.BASELINE: "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0z",
        Role.ABLATION: "m-4 -4h8v8h-8z",
        Role.ASIDE: "m0 -5l5 9h-10z",
    }[role]
    return f'<path class="plot-{role}" fill="{COLOURS[role]}" d="M{x} {y}{outline}"><title>{_safe(tip)}</title></path>'


def _whisker(x0: float, y0: float, x1: float, y1: float, point: Point) -> str:
    if not point.score.spread:
        return ""
    cap = "m0 -4v8" if y0 == y1 else "m-4 0h8"
    path = f"M{x0} {y0}L{x1} {y1}M{x0} {y0}{cap}M{x1} {y1}{cap}"
    return f'<path class="plot-whisker" fill="none" stroke="{FAINT}" stroke-width="1.3" d="{path}"/>'


def _rule(x0: float, y0: float, x1: float, y1: float) -> str:
    return f'<path class="plot-rule" stroke="{RULE}" d="M{x0} {y0}L{x1} {y1}"/>'


def _text(x: float, y: float, text: str, anchor: str = "start", *, faint: bool = False) -> str:
    look = f'class="plot-faint" fill="{FAINT}"' if faint else f'class="plot-ink" fill="{INK}"'
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {look}>{_safe(text)}</text>'


def _short(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 11]}…{label[-10:]}"


def _safe(text: str) -> str:
    return escape(tidy(text))
