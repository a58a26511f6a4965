"""What a cell drew, as SVG. It stands alone in an export, and takes a page's colours inside one."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from notes.writing.cells.axes import Axis
from notes.writing.cells.colours import colour_of, image_address, scale_address
from notes.writing.cells.outputs import Bars, Chart, Dots, Image, Line, Scale

WIDTH, PLOT_HEIGHT, TALLEST_IMAGE = 440, 180, 240
ROW, LETTER, INSET = 18, 7, 6
# Told apart by their dashes too, for print and for eyes that confuse the colours.
STROKES = (
    ("#5f469e", "none"),
    ("#1d6b6b", "7 4"),
    ("#96351f", "2 3"),
    ("#85590a", "10 3 2 3"),
    ("#29692f", "4 6"),
    ("#635e54", "14 4"),
)
# Each begins at a point's place, and is about six wide.
MARKERS = (
    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "m0-3.5l3.5 6h-7z",
    "m-2.5-2.5h5v5h-5z",
    "m0-4l3 4-3 4-3-4z",
    "m0 3.5l3.5-6h-7z",
    "m-3.5 0l6 3.5v-7z",
)
FEW_POINTS = 16


@dataclass(frozen=True)
class Picture:
    name: str
    svg: str


def draw(chart: Chart) -> Picture:
    drawing = _Drawing(chart)
    parts = "".join(drawing.parts())
    return Picture(
        chart.name,
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {drawing.height}" width="{WIDTH}" role="img" '
        f'font-family="sans-serif" font-size="12"><title>{escape(describe(chart))}</title>{parts}</svg>',
    )


def describe(chart: Chart) -> str:
    """The chart in words, for whoever cannot see it."""
    told = [f"{chart.image.rows} by {chart.image.columns} values"] if chart.image else []
    for bars in chart.bars:
        peak = bars.heights.index(max(bars.heights))
        span = f"from {bars.edges[0]:.3g} to {bars.edges[-1]:.3g}"
        told.append(
            f"{bars.label or 'values'} {span}, most between {bars.edges[peak]:.3g} and {bars.edges[peak + 1]:.3g}"
        )
    for dots in chart.dots:
        heights = [y for _, y in dots.points]
        told.append(f"{dots.label or 'points'} between {min(heights):.3g} and {max(heights):.3g}")
    told += [
        f"{line.label or 'a line'} from {line.points[0][1]:.3g} to {line.points[-1][1]:.3g}" for line in chart.lines
    ]
    told += [f"coloured from {chart.scale.low:.3g} to {chart.scale.high:.3g}"] if chart.scale else []
    subject = "" if chart.image else f" of {chart.ylabel or 'y'} against {chart.xlabel or 'x'}"
    return " ".join(
        filter(None, [chart.title and f"{chart.title}.", f"{chart.name}{subject}: {'; '.join(told)}.", *chart.remarks])
    )


class _Drawing:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.series: list[Bars | Line] = [*chart.bars, *chart.dots, *chart.lines]
        self.top = 12 + (ROW if chart.title else 0)
        points = [point for each in (*chart.dots, *chart.lines) for point in each.points]
        xs, ys = [x for x, _ in points], [y for _, y in points]
        self.unshown = sum((chart.xlog and x <= 0) or (chart.ylog and y <= 0) for x, y in points)
        for bars in chart.bars:
            self.unshown += sum(edge <= 0 for edge in bars.edges[:-1]) if chart.xlog else 0
            xs += bars.edges
            ys += [*bars.heights, min((each for each in bars.heights if each > 0), default=1) / 2 if chart.ylog else 0]
        if image := chart.image:
            left, right, bottom, top = _extent(image)
            xs, ys = [*xs, left, right], [*ys, bottom, top]
        self._lay_out(xs, ys)
        self.height = self.bottom + (42 if chart.xlabel else 24)

    def _lay_out(self, xs: list[float], ys: list[float]) -> None:
        chart, image = self.chart, self.chart.image
        counts = bool(image and not image.extent)
        self.left = 14 + (ROW if chart.ylabel else 0) + _room_for(Axis.over(ys, 0, 1, logarithmic=chart.ylog))
        beside = 32 + _room_for(Axis.over([chart.scale.low, chart.scale.high], 0, 1)) if chart.scale else 18
        width, height = WIDTH - self.left - beside, PLOT_HEIGHT
        if image and not image.stretched:
            # Square patches, unless that leaves a sliver.
            shape = min(max(image.rows / image.columns, 1 / 6), 3)
            height = round(min(TALLEST_IMAGE, width * shape))
            width = round(height / shape)
        self.right, self.bottom = self.left + width, self.top + height
        inset = 0 if image or chart.bars else INSET
        across, up = (self.left + inset, self.right - inset), (self.bottom - inset, self.top)
        if image:
            left, right, bottom, top = _extent(image)
            across, up = (across[::-1] if left > right else across), (up[::-1] if bottom > top else up)
        whole = bool(chart.bars) and all(y.is_integer() for y in map(float, ys)) and max(ys) > 1
        self.across = Axis.over(xs, *across, logarithmic=chart.xlog, counts=counts)
        self.up = Axis.over(ys, *up, logarithmic=chart.ylog, counts=counts or whole)

    def parts(self) -> Iterator[str]:
        chart = self.chart
        yield _text((self.left + self.right) / 2 if len(chart.title) < 20 else WIDTH / 2, 16, chart.title, bold=True)
        yield from self._axes()
        if chart.image:
            yield self._image(chart.image)
        if chart.scale:
            yield from self._scale(chart.scale)
        for number, series in enumerate(self.series):
            yield f'<g class="series-{number}" color="{STROKES[number][0]}" fill="currentColor">'
            if isinstance(series, Bars):
                yield self._bars(series, number)
            else:
                yield self._dots(series, number) if isinstance(series, Dots) else self._line(series)
            yield "</g>"
            if series.label:
                yield self._row(series.label, self.left + 34)
        unshown = [f"Left out as not above zero, on a logarithmic axis: {self.unshown:,}."] if self.unshown else []
        for remark in (*chart.remarks, *unshown):
            yield self._row(remark, 4)

    def _axes(self) -> Iterator[str]:
        left, right, bottom = self.left, self.right, self.bottom
        yield f'<path d="M{left} {bottom}H{right}" stroke="currentColor"/>'
        for y, label in self.up.ticks(room_per_letter=3 if self.chart.image else 0):
            rule = f'd="M{left} {y}h-4"' if self.chart.image else f'd="M{left} {y}H{right}" opacity="0.15"'
            yield f'<path {rule} stroke="currentColor"/>{_text(left - 7, y + 4, label, "end")}'
        for x, label in self.across.ticks(LETTER):
            yield f'<path d="M{x} {bottom}v4" stroke="currentColor"/>{_text(x, bottom + 17, label)}'
        yield _text((left + right) / 2, bottom + 35, self.chart.xlabel)
        yield f'<g transform="rotate(-90)">{_text(-(self.top + bottom) / 2, 12, self.chart.ylabel)}</g>'

    def _image(self, image: Image) -> str:
        left, right, bottom, top = _extent(image)
        first, last = (bottom, top) if image.upwards else (top, bottom)
        x, y = self.across.place(left), self.up.place(first)
        spread = f"matrix({self.across.place(right) - x:.1f} 0 0 {self.up.place(last) - y:.1f} {x} {y})"
        return _picture(image_address(image, self.chart.scale), f'width="1" height="1" transform="{spread}"') + (
            _frame(self.left, self.top, self.right - self.left, self.bottom - self.top)
        )

    def _scale(self, scale: Scale) -> Iterator[str]:
        x, height = self.right + 12, self.bottom - self.top
        yield _picture(scale_address(scale), f'x="{x}" y="{self.top}" width="10" height="{height}"')
        yield _frame(x, self.top, 10, height)
        for y, label in Axis.over([scale.low, scale.high], self.bottom, self.top).ticks(room_per_letter=3):
            yield f'<path d="M{x + 10} {y}h3" stroke="currentColor"/>{_text(x + 16, y + 4, label, "start")}'

    def _bars(self, bars: Bars, number: int) -> str:
        floor, edges = self.up.place(0), [self.across.place(edge) for edge in bars.edges]
        steps = "".join(
            f"V{self.up.place(height)}H{edge}" for height, edge in zip(bars.heights, edges[1:], strict=True)
        )
        legend = f"M{self.left} {self.height}h26v10h-26z" if bars.label else ""
        return (
            f'<path d="M{edges[0]} {floor}{steps}V{floor}{legend}" fill-opacity="0.35" stroke="currentColor" '
            f'stroke-width="1.2" stroke-dasharray="{STROKES[number][1]}"/>'
        )

    def _dots(self, dots: Dots, number: int) -> str:
        marker, scale = MARKERS[number], self.chart.scale
        fills = [f' fill="{colour_of(value, scale)}"' for value in dots.values] if scale else []
        marks = "".join(
            f'<path d="M{self.across.place(x)} {self.up.place(y)}{marker}"{fill}/>'
            for (x, y), fill in zip(dots.points, fills or [""] * len(dots.points), strict=True)
            if self.across.shows(x) and self.up.shows(y)
        )
        # An outline keeps the scale's darkest and lightest colours apart from either background.
        look = (
            'stroke="#888" stroke-width="0.5"' if fills else f'fill-opacity="{0.4 if len(dots.points) > 200 else 0.8}"'
        )
        legend = f'<path d="M{self.left + 13} {self.height + 5}{marker}"/>' if dots.label else ""
        return f"<g {look}>{marks}</g>{legend}"

    def _line(self, line: Line) -> str:
        shown = [(x, y) for x, y in line.points if self.across.shows(x) and self.up.shows(y)]
        places = [(self.across.place(x), self.up.place(y)) for x, y in shown]
        course = "".join(f"{'L' if at else 'M'}{x} {y}" for at, (x, y) in enumerate(places))
        legend = f"M{self.left} {self.height + 5}h26" if line.label else ""
        dots = "".join(f'<circle cx="{x}" cy="{y}" r="2.5"/>' for x, y in places) if len(places) <= FEW_POINTS else ""
        return (
            f'<path d="{course}{legend}" fill="none" stroke="currentColor" stroke-width="1.8" stroke-linejoin="round" '
            f'stroke-dasharray="{STROKES[self.chart.lines.index(line)][1]}"/>{dots}'
        )

    def _row(self, words: str, x: float) -> str:
        """One more line under the chart."""
        self.height += ROW
        return _text(x, self.height - ROW + 9, words, "start")


def _extent(image: Image) -> tuple[float, float, float, float]:
    first, last = -0.5, image.rows - 0.5
    return image.extent or (-0.5, image.columns - 0.5, *((first, last) if image.upwards else (last, first)))


def _room_for(axis: Axis) -> int:
    return LETTER * max((len(label) for _, label in axis.ticks()), default=1)


def _picture(address: str, place: str) -> str:
    return f'<image href="{address}" {place} preserveAspectRatio="none" style="image-rendering:pixelated"/>'


def _frame(x: float, y: float, width: float, height: float) -> str:
    return f'<path d="M{x} {y}h{width}v{height}h-{width}z" fill="none" stroke="currentColor" stroke-width="0.6"/>'


def _text(x: float, y: float, words: str, anchor: str = "middle", *, bold: bool = False) -> str:
    weight = ' font-weight="600"' if bold else ""
    return (
        words and f'<text x="{x}" y="{y:.1f}" text-anchor="{anchor}" fill="currentColor"{weight}>{escape(words)}</text>'
    )
