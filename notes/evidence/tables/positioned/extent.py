"""Which lines of a box are the table, and not its caption or the notes under it."""

import re
from math import inf

from notes.evidence.tables.positioned.lines import Line, Ruling

CAPTION = re.compile(r"Tab(?:le|\.) ?[A-Z]?\.?[\dIVX]+\b", re.IGNORECASE)
MAX_TITLE_LINES = 2


def table_lines(lines: list[Line], ruling: Ruling) -> list[Line]:
    rows = [at for at, line in enumerate(lines) if not line.is_alone and not _is_prose(line, ruling)]
    if not rows:
        return []
    # Dots stand for rows that were left out.
    kept = lines[_start(lines, rows[0], ruling) : _end(lines, rows, ruling)]
    return [line for line in kept if line.text.strip(".⋮…· ")]


def _is_prose(line: Line, ruling: Ruling) -> bool:
    """A long name with numbers beside it is a row, however long."""
    if CAPTION.match(line.text):
        return True
    is_long = any(len(each.words) > 7 and each.rect.width > 0.6 * ruling.extent.width for each in line.phrases)
    return is_long and not any(each.is_value for each in line.phrases[1:]) and len(line.phrases[0].words) > 7


def _start(lines: list[Line], first: int, ruling: Ruling) -> int:
    """Above the first row may stand headings that span columns, but nothing above the top rule."""
    start = first
    while start:
        above = lines[start - 1]
        has_top_rule = ruling.is_full(-inf, above.baseline)
        if CAPTION.match(above.text):
            break
        if not has_top_rule and (_is_prose(above, ruling) or ruling.is_full(above.baseline, lines[start].baseline)):
            break
        if not has_top_rule and (
            first - start >= MAX_TITLE_LINES or (start > 1 and _is_prose(lines[start - 2], ruling))
        ):
            break
        start -= 1
    return start


def _end(lines: list[Line], rows: list[int], ruling: Ruling) -> int:
    with_values = [at for at in rows if any(each.is_value for each in lines[at].phrases[1:])]
    last = with_values[-1] if with_values else rows[-1]
    closing = [
        at
        for at in range(last + 1, len(lines) + 1)
        if ruling.is_full(lines[at - 1].baseline, lines[at].baseline if at < len(lines) else inf)
    ]
    # Notes may have a rule under them too.
    if end := next((at for at in closing if at > rows[-1]), closing[-1] if closing else 0):
        return end
    end = rows[-1] + 1
    while end < len(lines) and _ends_a_cell(lines[end], lines[end - 1], ruling):
        end += 1
    return end


def _ends_a_cell(line: Line, above: Line, ruling: Ruling) -> bool:
    under = [each for each in above.phrases if each.rect.shared_width(line.rect) > 0]
    return len(under) <= 1 and line.baseline - above.baseline < 1.3 * ruling.size and not _is_prose(line, ruling)
