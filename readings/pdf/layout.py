"""Puts lines in reading order, drops running heads and line numbers, and tells paragraphs from everything else."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from readings.pdf.geometry import Frame, Rect
from readings.pdf.lines import Line, Style

WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(eq=False)
class Page:
    number: int
    frame: Frame
    lines: list[Line]
    sideways: str = ""
    furniture: list[Line] = field(default_factory=list)  # running heads, page and line numbers
    left: float = 0
    right: float = 0
    gutter: float | None = None
    spacing: float = 1  # 2 in a double-spaced manuscript

    def column(self, which: int) -> tuple[float, float]:
        if self.gutter is None or which == 0:
            return self.left, self.right
        return (self.left, self.gutter - 4) if which < 0 else (self.gutter + 4, self.right)

    def column_of(self, rect: Rect) -> int:
        if self.gutter is None:
            return 0
        return -1 if rect.x1 < self.gutter + 4 and rect.x0 < self.gutter - 4 else 1 if rect.x0 > self.gutter - 4 else 0


def lay_out(pages: list[Page]) -> Style:
    """Arrange the pages in place, and return the style of their body text."""
    weights: Counter[Style] = Counter()
    for page in pages:
        for line in page.lines:
            weights[line.style] += len(line.text) if len(line.text) > 30 else 1
    body = max(weights, key=weights.__getitem__)
    remove_furniture(pages, body)
    find_columns(pages, body)
    for page in pages:
        page.lines = reading_order(page)
    steps = [
        b.baseline - a.baseline
        for page in pages
        for a, b in pairwise(page.lines)
        if a.style == b.style == body and len(a.text) > 30
    ]
    spacing = min(max(median(steps or [0]) / (1.25 * body.size), 1), 2)
    for page in pages:
        page.spacing = spacing
        mark_prose(page, body)
    return body


def remove_furniture(pages: list[Page], body: Style) -> None:
    def signature(line: Line) -> tuple[str, int]:
        return re.sub(r"[\d\s]+", "", line.text), round(line.baseline / 6)

    outer = {page: outer_lines(page) for page in pages}
    seen = Counter(mark for lines in outer.values() for mark in {signature(line) for line in lines})
    often = 2 if len(pages) < 7 else 3
    for page in pages:
        drop = set(line_numbers(page))
        for line in outer[page]:
            text, height = signature(line)
            repeats = sum(seen[text, height + step] for step in (-1, 0, 1))
            is_title = page.number == 1 and line.size > 1.25 * body.size
            is_caption = re.match(r"(Fig|Table)\S* ?\d", line.text)
            if (repeats >= often or line.text == str(page.number)) and not is_title and not is_caption:
                drop.add(line)
        page.furniture = [line for line in page.lines if line in drop]
        page.lines = [line for line in page.lines if line not in drop]


def outer_lines(page: Page) -> list[Line]:
    """The rows at the page's top and bottom that white space sets apart from the rest."""
    found: list[Line] = []
    height = page.frame.size[1]
    downwards = sorted(page.lines, key=lambda line: line.baseline)
    for lines, edge in (downwards, 0), (downwards[::-1], height):
        for count, (line, inner) in enumerate(pairwise(lines[:12]), 1):
            if abs(line.baseline - edge) > 0.2 * height or abs(line.baseline - lines[0].baseline) > 2.6 * line.size:
                break
            if abs(inner.baseline - line.baseline) > 1.55 * line.size:
                found += lines[:count]
                break
    return found


def line_numbers(page: Page) -> list[Line]:
    """Numbers that count upwards in a margin, as in a manuscript under review."""
    stacks = defaultdict(list)
    for line in page.lines:
        if line.text.isdecimal() and len(line.text) < 6:
            stacks[round(line.rect.x1 / 12)].append(line)
    long = [line.rect for line in page.lines if len(line.text) > 30]
    found = []
    for stack in stacks.values():
        steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(stack))
        in_margin = sum(rect.shared_width(stack[0].rect) > 0 for rect in long) <= len(long) / 10
        if in_margin and long and max(steps[1], steps[5]) >= max(3, 0.7 * len(stack)):
            found += stack
    return found


def find_columns(pages: list[Page], body: Style) -> None:
    def long_lines(page: Page) -> list[Rect]:
        return [line.rect for line in page.lines if len(line.text) > 30 and 0.75 < line.size / body.size < 1.15]

    def kind(page: Page) -> tuple[int, int]:
        return page.number % 2, round(page.frame.size[0])  # facing pages may have different margins

    def margins(rects: list[Rect]) -> tuple[float, float]:
        stray = len(rects) // 12
        return sorted(rect.x0 for rect in rects)[stray], sorted(rect.x1 for rect in rects)[-1 - stray]

    alike: dict[tuple[int, int], list[Rect]] = defaultdict(list)
    for page in pages:
        alike[kind(page)] += long_lines(page)
    measured = {key: margins(rects) for key, rects in alike.items() if rects}
    counts = {}
    for page in pages:
        page.left, page.right = measured.get(kind(page), (0, page.frame.size[0]))
        middle, wide = (page.left + page.right) / 2, 0.38 * (page.right - page.left)
        rects = [rect for rect in long_lines(page) if rect.width > wide]
        counts[page] = sum(rect.x0 > middle for rect in rects), len(rects)
    mostly_two = sum(right for right, _ in counts.values()) > 0.2 * sum(every for _, every in counts.values())
    for page, (right, every) in counts.items():
        if mostly_two or right >= max(12, 0.3 * every):
            page.gutter = (page.left + page.right) / 2


def reading_order(page: Page) -> list[Line]:
    """Lines that cross the gutter cut the page into bands; each band is read down the left, then down the right."""
    ordered: list[Line] = []
    right: list[Line] = []
    for row in rows(page.lines):
        for line in row:
            line.column = page.column_of(line.rect)
        if any(line.column == 0 for line in row):
            ordered += right + row
            right = []
        else:
            ordered += [line for line in row if line.column < 0]
            right += [line for line in row if line.column > 0]
    return ordered + right


def rows(lines: list[Line]) -> list[list[Line]]:
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if found and line.baseline - found[-1][0].baseline < 0.4 * min(line.size, found[-1][0].size):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=lambda line: line.rect.x0) for row in found]


def mark_prose(page: Page, body: Style) -> None:
    """Prose is body-sized, wordy and evenly spaced, and stands flush with a neighbour or with its column."""
    sized = [line for line in page.lines if abs(line.size - body.size) < 0.06 * body.size]
    wordy = {line for line in sized if is_wordy(line)}
    for at, line in enumerate(sized):
        left, right = page.column(line.column)
        slack = 1.2 * body.size
        at_left, at_right = line.rect.x0 < left + slack, line.rect.x1 > right - slack
        above = [other for other in sized[max(at - 4, 0) : at] if is_just_below(line, other, 1.5 * page.spacing)]
        below = [other for other in sized[at + 1 : at + 5] if is_just_below(other, line, 1.5 * page.spacing)]
        if line in wordy:
            fills = at_right and line.rect.x0 < left + 4 * body.size
            justified = any(
                other in wordy and abs(other.rect.x1 - line.rect.x1) < 1.5 and abs(other.rect.x0 - line.rect.x0) < 1.5
                for other in above + below
            )
            ragged = at_left and line.rect.width > 0.7 * (right - left)
            sentence = line.rect.x0 < left + 2 * slack and line.text.endswith((".", ":"))
            line.prose = fills or ragged or (((justified and (at_left or at_right)) or sentence) and not line.gaps)
        if not line.prose and line in wordy and line.rect.width > 0.6 * (right - left):
            # An abstract, or the text beside a sidebar, has margins of its own.
            near = [other for other in sized[max(at - 3, 0) : at + 4] if other in wordy and not other.gaps]
            flush = [
                other
                for other in near
                if abs(other.rect.x0 - line.rect.x0) < 1 and abs(other.baseline - line.baseline) < 4.5 * line.size
            ]
            line.prose = len(flush) >= 3
        if not line.prose and not line.gaps:
            line.prose = any(other.prose and -2 * slack < line.rect.x0 - other.rect.x0 < slack for other in above)


def is_wordy(line: Line) -> bool:
    words = WORD.findall(line.text)
    return (
        len(words) >= 4 and sum(map(len, words)) > 0.45 * len(line.text) and sum(g > 1 for g in line.gaps.values()) < 2
    )


def is_just_below(line: Line, other: Line, leading: float = 1.5) -> bool:
    step = line.baseline - other.baseline
    return (
        line.page == other.page
        and 0.5 * line.size < step < leading * line.size
        and line.rect.shared_width(other.rect) > 0
    )
