"""Finds the rows of a paper's own table of notation: a symbol, a wide gap, and words."""

import re
from collections import defaultdict
from itertools import takewhile

from readings.maths.printed import Print, Span
from readings.pdf.lines import Line

MIN_ROWS = 3
MAX_FURTHER_LINES = 3  # of one cell
ALIGNED_POINTS = 2
WORDS = re.compile(r"(?:\S+ ){0,2}[A-Za-z][a-z-]{2}")
FIGURES = re.compile(r"\d\.\d+ \d")


def find_rows(printed: Print, spans: list[Span]) -> list[tuple[int, int]]:
    """Where each row starts, and where its words end."""
    columns: dict[tuple[int, str, int], list[tuple[int, int]]] = defaultdict(list)
    index = {line: at for at, line in enumerate(printed.flow.lines)}
    for span in spans:
        own, start = printed.setting_at(span.start), span.end + 1
        cell = printed.setting_at(start)
        line, at = cell.line, start - cell.offset
        is_apart = at - 1 in line.gaps if line is own.line else at == 0 and line.rect.shared_height(own.line.rect) > 0
        if span.displayed or span.start != own.offset or not is_apart:
            continue
        previous = printed.flow.lines[index[own.line] - 1]
        if previous.rect.shared_height(own.line.rect) > 0 and not WORDS.match(previous.text):
            continue  # a column of sizes or units, after that of the symbols
        until = min((gap for gap in line.gaps if gap > at), default=len(line.text))
        if WORDS.match(line.text, at, until) and not FIGURES.search(line.text, at):
            left, right = line.edges[at], line.edges[until]
            following = printed.flow.lines[index[line] + 1 : index[line] + 1 + MAX_FURTHER_LINES]
            end = end_of_cell(printed, following, left) or cell.offset + until
            for side, x in ("left", left), ("centre", (left + right) / 2):
                columns[line.page, side, round(x / ALIGNED_POINTS)].append((span.start, end))
    return sorted({row for rows in columns.values() if len(rows) >= MIN_ROWS for row in rows})


def end_of_cell(printed: Print, following: list[Line], left: float) -> int | None:
    """None unless the cell's words run on in the lines that follow."""
    further = list(takewhile(lambda line: abs(line.rect.x0 - left) < ALIGNED_POINTS, following))
    return printed.offsets[further[-1]] + len(further[-1].text) if further else None
