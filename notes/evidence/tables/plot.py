"""Scores as SVG: a dot for each, with whiskers for a spread, and against cost where there is one."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from notes.evidence.tables.drawing import (
    COLOURS,
    FAINT,
    LETTER,
    Axis,
    mark,
    picture,
    rule,
    shortened,
    text,
    tick_text,
    ticks_below,
)
from notes.evidence.tables.meaning import Role
from notes.passes.method.spread import Score, show

WIDTH, ROW = 560, 24
LONGEST_LABEL = 32
MOST_LABELS = 40

Area = tuple[float, float, float, float]


@dataclass(frozen=True)
class Point:
    label: str
    score: Score
    # None while it is not known.
    role: Role | None = Role.BASELINE
    cost: Decimal | None = None

    @property
    def ends(self) -> tuple[Decimal, Decimal]:
        spread = self.score.spread or 0
        return self.score.value - spread, self.score.value + spread


def plot(points: Sequence[Point], metric: str, cost: str = "") -> str:
    """`metric` and `cost` title the axes. Scores stand against cost when at least two of them have one."""
    costed = [point for point in points if point.cost is not None]
    parts, height = _against_cost(points, metric, cost) if len(costed) > 1 else _in_rows(points, metric)
    summary = f"{metric}: " + "; ".join(f"{point.label} {point.score}" for point in points[:MOST_LABELS])
    return picture([_legend(points), *parts], WIDTH, height, summary)


def _in_rows(points: Sequence[Point], metric: str) -> tuple[list[str], int]:
    left = min(max(len(point.label) for point in points), LONGEST_LABEL) * LETTER + 20
    top, bottom = 34, 34 + ROW * len(points)
    figures = max(len(str(point.score)) for point in points) * LETTER
    x = Axis([end for point in points for end in point.ends], left, WIDTH - min(figures, 130) - 22)
    parts = ticks_below(x, top, bottom)
    for number, point in enumerate(points):
        y = top + ROW * (number + 0.5)
        parts += [
            text(left - 10, y + 4, shortened(point.label, LONGEST_LABEL), "end"),
            text(WIDTH - 6, y + 4, str(point.score), "end", faint=True),
            _whisker(x(point.ends[0]), y, x(point.ends[1]), y, point),
            mark(x(point.score.value), y, point.role or Role.BASELINE, f"{point.label}: {point.score}"),
        ]
    return [*parts, text((x.start + x.end) / 2, bottom + 40, metric, "middle")], bottom + 52


def _against_cost(points: Sequence[Point], metric: str, cost: str) -> tuple[list[str], int]:
    """Scores whose cost is not given stand in a strip of their own, so that none drops out of sight."""
    left, top, bottom = 66, 38, 318
    costs = [point.cost for point in points if point.cost is not None]
    strip = 70 if len(costs) < len(points) else 0
    x = Axis(costs, left, WIDTH - 30 - strip, may_be_log=True)
    y = Axis([end for point in points for end in point.ends], bottom, top)
    parts = ticks_below(x, top, bottom)
    for tick in y.ticks:
        parts += [
            rule(left, y(tick), WIDTH - 10, y(tick)),
            text(left - 8, y(tick) + 4, tick_text(tick), "end", faint=True),
        ]
    if strip:
        parts.append(text(WIDTH - 42, bottom + 18, "not given", "middle", faint=True))
    spots = [(WIDTH - 42 if point.cost is None else x(point.cost), y(point.score.value), point) for point in points]
    for across, down, point in spots:
        tip = f"{point.label}: {point.score}" + ("" if point.cost is None else f" at {show(point.cost)}")
        parts += [
            _whisker(across, y(point.ends[0]), across, y(point.ends[1]), point),
            mark(across, down, point.role or Role.BASELINE, tip),
        ]
    parts += _labels(spots, (left, top - 10, WIDTH, bottom))
    parts.append(text((x.start + x.end) / 2, bottom + 42, cost + (", log scale" if x.is_log else ""), "middle"))
    parts.append(f'<g transform="rotate(-90)">{text(-(top + bottom) / 2, 14, metric, "middle")}</g>')
    return parts, bottom + 54


def _labels(spots: list[tuple[float, float, Point]], frame: Area) -> list[str]:
    """Each name goes to the first free place around its dot, proposed rows choosing first."""
    taken: list[Area] = [(x - 6, y - 6, x + 6, y + 6) for x, y, _ in spots]
    labels = []
    for x, y, point in sorted(spots, key=lambda spot: spot[2].role is not Role.PROPOSED)[:MOST_LABELS]:
        name = shortened(point.label, LONGEST_LABEL)
        width = len(name) * LETTER
        sides = [(x + 9, y), (x - 9 - width, y), (x - width / 2, y - 15), (x - width / 2, y + 15)]
        corners = [(start, y + shift) for shift in (-14, 14) for start in (x + 4, x - 4 - width)]
        for start, middle in sides + corners:
            area = (start, middle - 7, start + width, middle + 7)
            inside = frame[0] <= area[0] and frame[1] <= area[1] and area[2] <= frame[2] and area[3] <= frame[3]
            if inside and not any(a < area[2] and area[0] < c and b < area[3] and area[1] < d for a, b, c, d in taken):
                taken.append(area)
                anchor, at = ("start", start) if start > x else ("end", area[2]) if area[2] < x else ("middle", x)
                labels.append(text(at, middle + 4, name, anchor, faint=point.role is not Role.PROPOSED))
                break
    return labels


def _legend(points: Sequence[Point]) -> str:
    present = [role for role in COLOURS if any(point.role is role for point in points)]
    keys = [
        mark(72 + 96 * n, 13, role, role) + text(83 + 96 * n, 17, role, faint=True) for n, role in enumerate(present)
    ]
    if any(point.score.spread for point in points):
        keys.append(text(WIDTH - 6, 17, "whiskers: ± as reported", "end", faint=True))
    return "".join(keys)


def _whisker(x0: float, y0: float, x1: float, y1: float, point: Point) -> str:
    if not point.score.spread:
        return ""
    cap = "m0 -4v8" if y0 == y1 else "m-4 0h8"
    path = f"M{x0} {y0}L{x1} {y1}M{x0} {y0}{cap}M{x1} {y1}{cap}"
    return f'<path class="plot-whisker" fill="none" stroke="{FAINT}" stroke-width="1.3" d="{path}"/>'
