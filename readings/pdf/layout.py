"""Puts lines in reading order, drops running heads and line numbers, and tells paragraphs from everything else."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from statistics import median

from readings.pdf.geometry import Frame, Rect
from readings.pdf.lines import Line, Style
from readings.pdf.links import Link

WORD = re.compile(r"[^\W\d_]{2,}")
LONG_LINE_CHARACTERS = 30  # a longer line is likely to be running text
SAME_BASELINE_POINTS = 1
SAME_ROW_EMS = 0.4
SAME_SIZE_SHARE = 0.06
ROW_NEIGHBOUR_EMS = 12  # text this near on the same baseline makes a line part of a row
HALF_GUTTER_POINTS = 4


@dataclass(eq=False)
class Page:
    number: int
    frame: Frame
    lines: list[Line]
    sideways: str = ""
    furniture: list[Line] = field(default_factory=list)  # running heads, page and line numbers
    heads: list[Line] = field(default_factory=list)  # the furniture above and below the text
    left: float = 0
    right: float = 0
    gutter: float | None = None
    spacing: float = 1  # 2 in a double-spaced manuscript
    links: list[Link] = field(default_factory=list)
    turn: int = 0  # degrees clockwise, in a view of what is set sideways

    def column(self, which: int) -> tuple[float, float]:
        if self.gutter is None or which == 0:
            return self.left, self.right
        if which < 0:
            return self.left, self.gutter - HALF_GUTTER_POINTS
        return self.gutter + HALF_GUTTER_POINTS, self.right

    def column_of(self, rect: Rect) -> int:
        if self.gutter is None:
            return 0
        left_ends, right_starts = self.gutter - HALF_GUTTER_POINTS, self.gutter + HALF_GUTTER_POINTS
        return -1 if rect.x1 < right_starts and rect.x0 < left_ends else 1 if rect.x0 > left_ends else 0


SINGLE_SPACED_LEADING_EMS = 1.25
DOUBLE_SPACING = 2


def lay_out(pages: list[Page]) -> Style:
    """Arrange the pages in place, and return the style of their body text."""
    weights: Counter[Style] = Counter()
    for page in pages:
        for line in page.lines:
            weights[line.style] += len(line.text) if len(line.text) > LONG_LINE_CHARACTERS else 1
    body = max(weights, key=weights.__getitem__)
    remove_furniture(pages, body)
    find_columns(pages, body)
    for page in pages:
        page.lines = reading_order(page)
    steps = [
        b.baseline - a.baseline
        for page in pages
        for a, b in pairwise(page.lines)
        if a.style == b.style == body and len(a.text) > LONG_LINE_CHARACTERS
    ]
    spacing = min(max(median(steps or [0]) / (SINGLE_SPACED_LEADING_EMS * body.size), 1), DOUBLE_SPACING)
    for page in pages:
        page.spacing = spacing
        mark_prose(page, body)
    return body


FURNITURE_GRID_POINTS = 6  # a running head keeps its height from page to page, give or take one such step
MIN_FURNITURE_REPEATS = 3
MIN_SHORT_PAPER_REPEATS = 2
MAX_SHORT_PAPER_PAGES = 6
MIN_SURE_FURNITURE_SHARE = 0.4  # of the pages: heads may alternate
MAX_FURNITURE_SIZE_RATIO = 1.25  # to the body's size, on the first page: running heads may repeat the title
OPENS_CAPTION = re.compile(r"(?:Fig|Table)\S* ?\d|TABLE (?:\d|[IVXL]+\b)")


def remove_furniture(pages: list[Page], body: Style) -> None:
    # A page's first line number repeats like a running head, and would take the heading beside it along.
    outer = {
        page: sorted({*outer_lines(page)} - {*line_numbers(page), *table_header(page)}, key=page.lines.index)
        for page in pages
    }
    repeats = count_repeats(outer)
    often = MIN_SHORT_PAPER_REPEATS if len(pages) <= MAX_SHORT_PAPER_PAGES else MIN_FURNITURE_REPEATS
    # Tables at the top of several pages repeat their header too, but where other pages have text.
    text = [line.baseline for page in pages[1:] for line in page.lines if line not in repeats and is_text(line, body)]
    top, bottom = min(text, default=inf) - SAME_ROW_EMS * body.size, max(text, default=0) + SAME_ROW_EMS * body.size
    repeated = {
        line
        for line, count in repeats.items()
        if line.text == str(line.page)
        or (count >= often and (count >= MIN_SURE_FURNITURE_SHARE * len(pages) or not top < line.baseline < bottom))
    }
    # A head that names its section, or alternates in a short paper, is level with those that repeat.
    heights = {round(line.baseline) for line in repeated if text and not top < line.baseline < bottom}
    for page in pages:
        numbers = set(line_numbers(page))
        captions = [line for line in outer[page] if OPENS_CAPTION.match(line.text)]
        for line in outer[page]:
            is_title = page.number == 1 and line.size > MAX_FURNITURE_SIZE_RATIO * body.size
            # Captions at the top of several pages may end in the same words.
            is_caption = any(line is first or is_in_top_caption(line, first, page) for first in captions)
            is_level = page.number > 1 and round(line.baseline) in heights
            if (line in repeated or is_level) and not (is_title or is_caption or line in numbers):
                page.heads.append(line)
        drop = numbers.union(page.heads)
        page.furniture = [line for line in page.lines if line in drop]
        page.lines = [line for line in page.lines if line not in drop]


def is_in_top_caption(line: Line, first: Line, page: Page) -> bool:
    return first.baseline < line.baseline < page.frame.size[1] / 2


MIN_TABLE_CELLS = 3
MAX_TABLE_STEP_EMS = 2.3
TOP_ROWS = 4


def table_header(page: Page) -> list[Line]:
    """The top rows of a page that begins with a table: several cells, close above several more."""
    top = sorted(page.lines, key=lambda line: line.baseline)[: MAX_OUTER_LINES * TOP_ROWS]
    found: list[Line] = []
    for row, below in pairwise(rows(top)[: TOP_ROWS + 1]):
        if below[0].baseline - row[0].baseline > MAX_TABLE_STEP_EMS * row[0].size:
            break
        if any(len(line.text) > LONG_LINE_CHARACTERS and not line.gaps for line in row):
            break
        found += row
    is_tabular = any(sum(1 + len(line.gaps) for line in row) > MIN_TABLE_CELLS for row in rows(found))
    return found if is_tabular else []


def is_text(line: Line, body: Style) -> bool:
    return line.style == body and len(line.text) > LONG_LINE_CHARACTERS


def count_repeats(outer: dict[Page, list[Line]]) -> dict[Line, int]:
    """On how many pages each line stands at about its height, with any numbers in it."""
    marks = {
        line: (re.sub(r"[\d\s]+", "", line.text), round(line.baseline / FURNITURE_GRID_POINTS))
        for lines in outer.values()
        for line in lines
    }
    seen = Counter(mark for lines in outer.values() for mark in {marks[line] for line in lines})
    return {line: sum(seen[text, height + step] for step in (-1, 0, 1)) for line, (text, height) in marks.items()}


MAX_OUTER_LINES = 12
OUTER_PAGE_SHARE = 0.2
MAX_OUTER_DEPTH_EMS = 2.6
MIN_STEP_TO_TEXT_EMS = 1.55


def outer_lines(page: Page) -> list[Line]:
    """The rows at the page's top and bottom that white space sets apart from the rest."""
    found: list[Line] = []
    height = page.frame.size[1]
    downwards = sorted(page.lines, key=lambda line: line.baseline)
    for lines, edge in (downwards, 0), (downwards[::-1], height):
        for count, (line, inner) in enumerate(pairwise(lines[:MAX_OUTER_LINES]), 1):
            depth = abs(line.baseline - lines[0].baseline)
            if abs(line.baseline - edge) > OUTER_PAGE_SHARE * height or depth > MAX_OUTER_DEPTH_EMS * line.size:
                break
            if abs(inner.baseline - line.baseline) > MIN_STEP_TO_TEXT_EMS * line.size:
                found += lines[:count]
                break
    return found


MAX_LINE_NUMBER_DIGITS = 5
STACK_GRID_POINTS = 12
MAX_CROSSING_LINE_SHARE = 0.1  # of the long lines, for a stack to be in the margin
LINE_NUMBER_STEPS = (1, 5)  # every line is numbered, or every fifth
MIN_COUNTING_STEPS = 3
MIN_COUNTING_SHARE = 0.7


def line_numbers(page: Page) -> list[Line]:
    """Numbers that count upwards in a margin, as in a manuscript under review."""
    stacks = defaultdict(list)
    for line in page.lines:
        if line.text.isdecimal() and len(line.text) <= MAX_LINE_NUMBER_DIGITS:
            stacks[round(line.rect.x1 / STACK_GRID_POINTS)].append(line)
    long = [line.rect for line in page.lines if len(line.text) > LONG_LINE_CHARACTERS]
    found = []
    for stack in stacks.values():
        steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(stack))
        in_margin = sum(rect.shared_width(stack[0].rect) > 0 for rect in long) <= MAX_CROSSING_LINE_SHARE * len(long)
        counting = max(steps[step] for step in LINE_NUMBER_STEPS)
        if in_margin and long and counting >= max(MIN_COUNTING_STEPS, MIN_COUNTING_SHARE * len(stack)):
            found += stack
    return found


MIN_COLUMN_SIZE_RATIO, MAX_COLUMN_SIZE_RATIO = 0.75, 1.15  # to the body's size
LINES_PER_STRAY = 12  # one line in so many may stick out into the margin
MIN_COLUMN_WIDTH_SHARE = 0.38  # of the width between the margins
# How many of the wide lines must start right of the middle, for the whole paper or for one page to have two columns.
TWO_COLUMN_PAPER_SHARE = 0.2
TWO_COLUMN_PAGE_SHARE = 0.3
TWO_COLUMN_PAGE_LINES = 12


def find_columns(pages: list[Page], body: Style) -> None:
    def long_lines(page: Page) -> list[Rect]:
        return [
            line.rect
            for line in page.lines
            if len(line.text) > LONG_LINE_CHARACTERS
            and MIN_COLUMN_SIZE_RATIO < line.size / body.size < MAX_COLUMN_SIZE_RATIO
        ]

    def kind(page: Page) -> tuple[int, int]:
        return page.number % 2, round(page.frame.size[0])  # facing pages may have different margins

    def margins(rects: list[Rect]) -> tuple[float, float]:
        stray = len(rects) // LINES_PER_STRAY
        return sorted(rect.x0 for rect in rects)[stray], sorted(rect.x1 for rect in rects)[-1 - stray]

    alike: dict[tuple[int, int], list[Rect]] = defaultdict(list)
    for page in pages:
        alike[kind(page)] += long_lines(page)
    measured = {key: margins(rects) for key, rects in alike.items() if rects}
    counts = {}
    for page in pages:
        page.left, page.right = measured.get(kind(page), (0, page.frame.size[0]))
        middle, wide = (page.left + page.right) / 2, MIN_COLUMN_WIDTH_SHARE * (page.right - page.left)
        rects = [rect for rect in long_lines(page) if rect.width > wide]
        counts[page] = sum(rect.x0 > middle for rect in rects), len(rects)
    on_right = sum(right for right, _ in counts.values())
    mostly_two = on_right > TWO_COLUMN_PAPER_SHARE * sum(every for _, every in counts.values())
    for page, (right, every) in counts.items():
        if mostly_two or right >= max(TWO_COLUMN_PAGE_LINES, TWO_COLUMN_PAGE_SHARE * every):
            page.gutter = (page.left + page.right) / 2


def reading_order(page: Page) -> list[Line]:
    """Lines that cross the gutter cut the page into bands; each band is read down the left, then down the right."""
    ordered: list[Line] = []
    right: list[Line] = []
    for row in rows(page.lines):
        for line in row:
            line.column = page.column_of(line.rect) or -overhangs(line, page)
        if any(line.column == 0 for line in row):
            ordered += right + row
            right = []
        else:
            ordered += [line for line in row if line.column < 0]
            right += [line for line in row if line.column > 0]
    return ordered + right


MIN_UNBROKEN_CHARACTERS = 25
OVERHANG_NEIGHBOUR_EMS = 2
MIN_OVERHANG_LEAN_SHARE = 0.2  # of the width between the margins


def overhangs(line: Line, page: Page) -> bool:
    """Whether a line of the left column ends in a link that could not be broken, and so runs over the gutter."""
    start = line.text.rfind(" ") + 1
    if page.gutter is None or len(line.text) - start < MIN_UNBROKEN_CHARACTERS or line.edges[start] > page.gutter:
        return False
    # On the last page, the right column may be empty. The line then still ends well short of its margin.
    room_left, room_right = line.rect.x0 - page.left, page.right - line.rect.x1
    return room_right - room_left > MIN_OVERHANG_LEAN_SHARE * (page.right - page.left) or any(
        page.column_of(other.rect) > 0 and abs(other.baseline - line.baseline) < OVERHANG_NEIGHBOUR_EMS * line.size
        for other in page.lines
    )


def rows(lines: list[Line]) -> list[list[Line]]:
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if found and line.baseline - found[-1][0].baseline < SAME_ROW_EMS * min(line.size, found[-1][0].size):
            found[-1].append(line)
        else:
            found.append([line])
    return [sorted(row, key=lambda line: line.rect.x0) for row in found]


MARGIN_SLACK_EMS = 1.2
NEIGHBOUR_LINES = 4  # on either side
MAX_PROSE_LEADING_EMS = 1.5
MAX_INDENT_EMS = 4
MAX_SENTENCE_INDENT_EMS = 2.4
JUSTIFIED_POINTS = 1.5
MIN_RAGGED_WIDTH_SHARE = 0.7  # of the column
# A block with margins of its own.
MIN_BLOCK_WIDTH_SHARE = 0.6  # of the column
BLOCK_REACH_LINES = 3
BLOCK_REACH_EMS = 4.5
BLOCK_FLUSH_POINTS = 1
MIN_BLOCK_LINES = 3


def mark_prose(page: Page, body: Style) -> None:
    """Prose is body-sized, wordy and evenly spaced, and stands flush with a neighbour or with its column."""
    sized = [
        line
        for line in page.lines
        if abs(line.size - body.size) < SAME_SIZE_SHARE * body.size
        or (line.opening == body and "://" in line.text)  # a link has a size of its own, and may be most of its line
    ]
    wordy = {line for line in sized if is_wordy(line)}
    leading = MAX_PROSE_LEADING_EMS * page.spacing
    for at, line in enumerate(sized):
        left, right = page.column(line.column)
        slack = MARGIN_SLACK_EMS * body.size
        indent = MAX_SENTENCE_INDENT_EMS * body.size
        at_left, at_right = line.rect.x0 < left + slack, line.rect.x1 > right - slack
        above = [other for other in sized[max(at - NEIGHBOUR_LINES, 0) : at] if is_just_below(line, other, leading)]
        below = [other for other in sized[at + 1 : at + 1 + NEIGHBOUR_LINES] if is_just_below(other, line, leading)]
        justified = any(
            other in wordy
            and abs(other.rect.x1 - line.rect.x1) < JUSTIFIED_POINTS
            and abs(other.rect.x0 - line.rect.x0) < JUSTIFIED_POINTS
            for other in above + below
        )
        if line in wordy:
            fills = at_right and line.rect.x0 < left + MAX_INDENT_EMS * body.size
            ragged = at_left and line.rect.width > MIN_RAGGED_WIDTH_SHARE * (right - left)
            sentence = line.rect.x0 < left + indent and line.text.endswith((".", ":"))
            line.prose = fills or ragged or (((justified and (at_left or at_right)) or sentence) and not line.gaps)
        elif justified and (at_left or at_right) and not line.gaps:  # A line of results may be mostly numbers.
            line.prose = True
        if not line.prose and line in wordy and line.rect.width > MIN_BLOCK_WIDTH_SHARE * (right - left):
            # An abstract, or the text beside a sidebar, has margins of its own.
            around = sized[max(at - BLOCK_REACH_LINES, 0) : at + 1 + BLOCK_REACH_LINES]
            near = [other for other in around if other in wordy and not other.gaps]
            flush = [
                other
                for other in near
                if abs(other.rect.x0 - line.rect.x0) < BLOCK_FLUSH_POINTS
                and abs(other.baseline - line.baseline) < BLOCK_REACH_EMS * line.size
            ]
            line.prose = len(flush) >= MIN_BLOCK_LINES
        if not line.prose and not line.gaps:
            line.prose = any(other.prose and -indent < line.rect.x0 - other.rect.x0 < slack for other in above)


MIN_WORDY_WORDS = 4
MIN_WORDY_LETTER_SHARE = 0.45
WORDY_GAP_EMS = 1  # a wordy line has at most one space wider than this


def is_wordy(line: Line) -> bool:
    words = WORD.findall(line.text)
    return (
        len(words) >= MIN_WORDY_WORDS
        and sum(map(len, words)) > MIN_WORDY_LETTER_SHARE * len(line.text)
        and sum(gap > WORDY_GAP_EMS for gap in line.gaps.values()) <= 1
    )


MIN_LINE_STEP_EMS = 0.5


def is_just_below(line: Line, other: Line, leading: float) -> bool:
    step = line.baseline - other.baseline
    return (
        line.page == other.page
        and MIN_LINE_STEP_EMS * line.size < step < leading * line.size
        and line.rect.shared_width(other.rect) > 0
    )
