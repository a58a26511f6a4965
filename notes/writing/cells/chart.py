"""What `plot(x, y)` drew, as SVG. It stands alone in an export, and takes a page's colours inside one."""

import math
from dataclasses import dataclass
from html import escape

from notes.writing.cells.outputs import Chart, Line

WIDTH, HEIGHT = 480, 250
LEFT, RIGHT, TOP, BOTTOM = 62, 462, 12, 208
LEGEND_ROW = 18
# Told apart by their dashes too, for print and for eyes that confuse the colours.
STROKES = (
    ("#5f469e", ""),
    ("#1d6b6b", "7 4"),
    ("#96351f", "2 3"),
    ("#85590a", "10 3 2 3"),
    ("#29692f", "4 6"),
    ("#635e54", "14 4"),
)
FEW_POINTS = 16


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float
    start: float
    end: float

    @classmethod
    def over(cls, values: list[float], start: float, end: float) -> "Axis":
        low, high = min(values), max(values)
        size = max(abs(low), abs(high))
        if high - low <= max(size * 1e-9, 1e-300):
            margin = size / 10 if size > 1e-290 else 1
            low, high = low - margin, high + margin
        power = 10.0 ** math.floor(math.log10((high - low) / 6))
        step = next(power * factor for factor in (1, 2, 5, 10, 20) if (high - low) / (power * factor) <= 6)
        return cls(low, high, step, start, end)

    def place(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        counts = range(math.ceil(self.low / self.step - 1e-9), math.floor(self.high / self.step + 1e-9) + 1)
        values = [count * self.step for count in counts]
        digits = next((n for n in range(5, 12) if len({f"{value:.{n}g}" for value in values}) == len(values)), 12)
        return [(self.place(value), f"{value:.{digits}g}".replace("-", "−")) for value in values]


def draw(chart: Chart) -> str:
    points = [point for line in chart.lines for point in line.points]
    across = Axis.over([x for x, _ in points], LEFT, RIGHT)
    up = Axis.over([y for _, y in points], BOTTOM - 6, TOP)
    parts = [f'<path d="M{LEFT} {BOTTOM}H{RIGHT}" stroke="currentColor"/>']
    for y, label in up.ticks():
        parts.append(f'<path d="M{LEFT} {y}H{RIGHT}" stroke="currentColor" opacity="0.15"/>')
        parts.append(_text(LEFT - 6, y + 4, label, "end"))
    for x, label in across.ticks():
        parts += [f'<path d="M{x} {BOTTOM}v4" stroke="currentColor"/>', _text(x, BOTTOM + 17, label)]
    parts.append(_text((LEFT + RIGHT) / 2, BOTTOM + 35, chart.xlabel))
    parts.append(f'<g transform="rotate(-90)">{_text(-(TOP + BOTTOM) / 2, 12, chart.ylabel)}</g>')
    height = HEIGHT
    for number, line in enumerate(chart.lines):
        legend = f"M{LEFT} {height + 5}h26" if line.label else ""
        parts.append(_line(number, line, across, up, legend))
        if line.label:
            parts.append(_text(LEFT + 34, height + 9, line.label, "start"))
            height += LEGEND_ROW
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img" '
        f'font-family="sans-serif" font-size="12"><title>{escape(describe(chart))}</title>{"".join(parts)}</svg>'
    )


def describe(chart: Chart) -> str:
    """The chart in words, for whoever cannot see it."""
    courses = (
        f"{line.label or 'a line'} from {line.points[0][1]:.3g} to {line.points[-1][1]:.3g}" for line in chart.lines
    )
    return f"A line chart of {chart.ylabel or 'y'} against {chart.xlabel or 'x'}: {'; '.join(courses)}."


def _line(number: int, line: Line, across: Axis, up: Axis, legend: str) -> str:
    colour, dashes = STROKES[number]
    places = [(across.place(x), up.place(y)) for x, y in line.points]
    course = "L".join(f"{x} {y}" for x, y in places)
    dots = "".join(f'<circle cx="{x}" cy="{y}" r="2.5"/>' for x, y in places) if len(places) <= FEW_POINTS else ""
    return (
        f'<g class="line-{number}" color="{colour}" fill="currentColor"><path d="M{course}{legend}" fill="none" '
        f'stroke="currentColor" stroke-width="1.8" stroke-linejoin="round" stroke-dasharray="{dashes or "none"}"/>'
        f"{dots}</g>"
    )


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y:.1f}" text-anchor="{anchor}" fill="currentColor">{escape(words)}</text>'
