"""All of a table's gaps as SVG: a mark for each, beside the band of ± σ within which a gap is noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from notes.evidence.tables.drawing import BAND, FAINT, LETTER, Axis, mark, picture, shortened, text, ticks_below
from notes.evidence.tables.meaning import Role
from notes.passes.method.spread import Gain, Verdict

WIDTH, ROW, TOP = 440, 20, 28
LONGEST_LABEL = 27
MOST_SPOKEN = 40


@dataclass(frozen=True)
class PlottedGap:
    label: str
    gain: Gain
    group: str = ""

    @property
    def tip(self) -> str:
        name = f"{self.group}, {self.label}" if self.group else self.label
        return f"{name}: {self.gain.gap_text}, {self.gain.verdict}"

    @property
    def figure(self) -> str:
        """A narrow band can lie hidden under its mark, so noise is also named."""
        return f"noise: {self.gain.gap_text}" if self.gain.verdict is Verdict.NOISE else self.gain.gap_text

    def sizes(self, *, relative: bool) -> tuple[Decimal, Decimal]:
        """The gap and σ. As shares of a baseline near zero, one gap would dwarf all the others."""
        larger = max(abs(self.gain.baseline.value), abs(self.gain.proposed.value))
        whole = (larger or Decimal(100)) / 100 if relative else 1
        return self.gain.gap / whole, (self.gain.sigma or Decimal(0)) / whole


def gap_plot(gaps: Sequence[PlottedGap], heading: str = "", *, relative: bool = False) -> str:
    """Gaps on different scales share an axis if they are `relative` to their scores."""
    left = min(max(len(gap.label) for gap in gaps), LONGEST_LABEL) * LETTER + 20
    figures = min(max(len(gap.figure) for gap in gaps) * LETTER, 110)
    sizes = [gap.sizes(relative=relative) for gap in gaps]
    x = Axis([end for size, sigma in sizes for end in (size, sigma, -sigma)], left, WIDTH - figures - 22)
    rows, y = [], TOP
    for group, members in groupby(gaps, key=lambda gap: gap.group):
        if group:
            rows.append(text(4, y + 15, shortened(group, 50), faint=True))
            y += ROW
        for gap in members:
            rows += _row(gap, x, y + ROW / 2, relative=relative)
            y += ROW
    zero = f'<path class="plot-whisker" stroke="{FAINT}" d="M{x(Decimal(0))} {TOP}V{y}"/>'
    title = "Gap, in % of the larger score" if relative else "Gap to the best baseline"
    parts = [*ticks_below(x, TOP, y), zero, *rows, text(WIDTH / 2, y + 38, f"{title}; right is better", "middle")]
    if heading:
        parts.append(text(4, 17, shortened(heading, LONGEST_LABEL)))
    if any(sigma for _, sigma in sizes):
        parts += [
            _band(WIDTH - 196, WIDTH - 176, 13),
            text(WIDTH - 170, 17, "± σ: a gain within it is noise", faint=True),
        ]
    else:
        parts.append(text(WIDTH - 6, 17, "no spread is reported", "end", faint=True))
    return picture(parts, WIDTH, y + 48, f"{title}: {'; '.join(gap.tip for gap in gaps[:MOST_SPOKEN])}")


def _row(gap: PlottedGap, x: Axis, y: float, *, relative: bool) -> list[str]:
    size, sigma = gap.sizes(relative=relative)
    return [
        text(x.start - 10, y + 4, shortened(gap.label, LONGEST_LABEL), "end"),
        text(WIDTH - 6, y + 4, gap.figure, "end", faint=True),
        _band(x(-sigma), x(sigma), y) if sigma else "",
        mark(x(size), y, Role.PROPOSED, gap.tip),
    ]


def _band(start: float, end: float, y: float) -> str:
    place = f'x="{start}" y="{y - 6}" width="{end - start:.1f}" height="12"'
    return f'<rect class="plot-band" fill="{BAND}" fill-opacity="0.3" {place}/>'
