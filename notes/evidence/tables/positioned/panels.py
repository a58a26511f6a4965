"""Tables of their own that share one caption: side by side within their rules, or each with its "(a)"."""

import re
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from notes.evidence.tables.positioned.lines import Line, Ruling, read_lines
from notes.evidence.tables.positioned.words import Word
from readings.pdf.geometry import Rect, union

SUBCAPTION = re.compile(r"\([a-h]\) \w")
MIN_GUTTER_EMS = 0.8


@dataclass(frozen=True)
class Panel:
    lines: list[Line]
    ruling: Ruling
    caption: Line | None = None


def find_panels(words: list[Word], ruling: Ruling) -> list[Panel]:
    panels = []
    for left, right in _lanes(words, ruling):
        own = [word for word in words if left <= word.rect.centre < right]
        lines = read_lines(own, ruling)
        rows = [line.rect for line in lines if len(line.phrases) > 2] or [line.rect for line in lines]
        across = [rule for rule in ruling.across if left <= rule.centre < right]
        panels += _stacked(lines, Ruling(across, ruling.down, ruling.strokes, ruling.shades, ruling.size, union(rows)))
    return panels


def _lanes(words: list[Word], ruling: Ruling) -> list[tuple[float, float]]:
    """Parted where no rule crosses, if the rules on both sides have whole tables under them."""
    ruled: list[Rect] = []
    for rule in sorted(ruling.across):
        if ruled and rule.x0 - ruled[-1].x1 < MIN_GUTTER_EMS * ruling.size:
            ruled[-1] = union([ruled[-1], rule])
        else:
            ruled.append(rule)
    inside = [[word for word in words if each.x0 < word.rect.centre < each.x1] for each in ruled]
    if len(ruled) < 2:
        return [(-inf, inf)]
    frame = union(ruled).grown(ruling.size / 2)
    level = {word for word in words if frame.y0 < word.rect.middle < frame.y1}
    if len(level.difference(*inside)) > 0.1 * len(level):
        return [(-inf, inf)]
    if not all(_is_whole(read_lines(own, ruling)) for own in inside):
        return [(-inf, inf)]
    return list(pairwise([-inf, *((a.x1 + b.x0) / 2 for a, b in pairwise(ruled)), inf]))


def _is_whole(lines: list[Line]) -> bool:
    """A table has names for its rows or a subcaption, which a group of columns under one short rule has not."""
    rows = [line for line in lines if not line.is_alone]
    is_named = sum(not line.phrases[0].is_value for line in rows[1:]) * 2 > len(rows) - 1
    return len(rows) > 1 and (is_named or any(SUBCAPTION.match(line.text) for line in lines))


def _stacked(lines: list[Line], ruling: Ruling) -> list[Panel]:
    """Subcaptions stand outside the rules, all above their tables or all below."""
    marks = [at for at, line in enumerate(lines) if SUBCAPTION.match(line.text) and not line.phrases[-1].is_value]
    if (
        marks
        and not ruling.is_full(-inf, lines[marks[0]].baseline)
        and all(each.is_alone for each in lines[: marks[0]])
    ):
        return [Panel(lines[start + 1 : end], ruling, lines[start]) for start, end in pairwise([*marks, len(lines)])]
    if (
        marks
        and not ruling.is_full(lines[marks[-1]].baseline, inf)
        and all(each.is_alone for each in lines[marks[-1] + 1 :])
    ):
        return [Panel(lines[start + 1 : end], ruling, lines[end]) for start, end in pairwise([-1, *marks])]
    return [Panel(lines, ruling)]
