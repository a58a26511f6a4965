"""Where a header ends, and where another begins in a stack of tables."""

import re
from dataclasses import dataclass
from itertools import pairwise

from notes.evidence.tables.positioned.lines import Line, Phrase, Ruling

MAX_HEADER_LINES = 7
SYMBOL = re.compile(r"[a-zα-ωϵ]")  # It names a setting, and no method.


@dataclass(frozen=True)
class Part:
    header: list[Line]
    body: list[Line]


def find_parts(lines: list[Line], ruling: Ruling) -> list[Part]:
    parts = []
    while lines:
        start = _header_length(lines, ruling)
        end = next((at for at in range(start + 1, len(lines)) if _opens_part(lines, start, at, ruling)), len(lines))
        parts.append(Part(lines[:start], lines[start:end]))
        lines = lines[end:]
    return parts


def _margin(lines: list[Line]) -> float:
    """What begins left of this is a row's name."""
    rows = [line for line in lines if not line.is_alone] or lines
    starts = [
        next((a.rect.x1 + b.rect.x0) / 2 for a, b in pairwise(line.phrases) if b.is_value)
        for line in rows
        if not line.phrases[0].is_value and any(each.is_value for each in line.phrases)
    ]
    if len(starts) > 1:
        return min(starts)
    fullest = max(len(line.phrases) for line in rows)
    return min(
        line.phrases[min(1, fullest - 1)].rect.x0 / 2 + line.phrases[0].rect.x1 / 2
        for line in rows
        if len(line.phrases) == fullest
    )


def _beside(line: Line, margin: float) -> list[Phrase]:
    return [each for each in line.phrases if each.rect.centre > margin]


def _has_values(line: Line, margin: float) -> bool:
    cells = _beside(line, margin)
    numbers = [each for each in cells if each.is_number and not re.fullmatch(r"\[.*\]", each.text)]
    return bool(numbers) and sum(each.is_value for each in cells) * 3 >= len(cells)


def _header_length(lines: list[Line], ruling: Ruling) -> int:
    margin, reach = _margin(lines), min(MAX_HEADER_LINES + 1, len(lines))
    ruled = [at for at in range(1, reach) if ruling.is_full(lines[at - 1].baseline, lines[at].baseline)]
    ruled = [at for at in ruled if not all(line.is_alone for line in lines[:at])]
    valued = [at for at, line in enumerate(lines) if _has_values(line, margin)]
    measured = next((at for at in valued if not _names_columns(lines, at, ruled, valued, margin)), None)
    if measured == 0:
        return 0
    if measured is None:
        return ruled[0] if ruled else min(1, len(lines) - 1)
    # Up to the first numbers, a line is a level of the header if it tells columns apart, or a row of words if not.
    end = next((at for at in ruled if at <= measured), 0)
    if not end and measured <= MAX_HEADER_LINES:
        end = measured
        # A heading may be followed by the first line of a wrapped name.
        lone = next((at + 1 for at in reversed(range(measured)) if not lines[at].is_alone), 0)
        if 0 < lone < measured and _opens_body(*lines[lone - 1 : lone + 2], ruling=ruling):
            end = lone
    end = end or 1
    for at in range(end, min(measured, reach)):
        closing = next((rule for rule in ruled if at < rule <= measured), 0)
        if _refines(lines[at], lines[:at], margin) and (closing or at == end == measured - 1):
            end = closing or at + 1
    return end


def _names_columns(lines: list[Line], at: int, ruled: list[int], valued: list[int], margin: float) -> bool:
    """Whether a line of numbers belongs to the header, as sizes, shots and thresholds do."""
    if at == valued[-1] and at:
        return False
    line, cells = lines[at], _beside(lines[at], margin)
    is_whole = not any(re.search(r"\d[.,]\d", each.text) for each in cells)
    is_nameless = len(cells) == len(line.phrases)
    widest = max((len(_beside(above, margin)) for above in lines[:at]), default=0)
    is_finer = len(cells) > widest
    is_setting = bool(ruled) and 0 < at < ruled[0] <= valued[-1] and bool(SYMBOL.fullmatch(line.phrases[0].text))
    if is_setting or (line.is_of_sizes and at == valued[0]):
        return True
    if not ruled:
        return not at or (at < 3 and is_finer and is_whole and (is_nameless or valued[0] == at) and widest > 0)
    end = next((rule for rule in ruled if rule > at), None)
    if is_nameless and end == ruled[0] <= 4 and valued[-1] > end:
        return True
    if end is None or sum(at <= other < end for other in valued) > 1 + is_nameless:
        return not at and (is_nameless or is_whole) and not all(each.is_number for each in cells)
    if end == ruled[0]:
        return is_finer or is_nameless or is_whole or not all(each.is_value for each in cells)
    has_name_above = any(len(_beside(above, margin)) < len(above.phrases) for above in lines[:at])
    is_under_spans = len(cells) >= 1.5 * sum(len(_beside(above, margin)) for above in lines[:at])
    # In a tight table the names above may have run together.
    words = sum(len(each.words) for above in lines[:at] for each in _beside(above, margin))
    is_last_level = end == at + 1 and words < len(cells)
    return is_under_spans and (is_nameless or is_whole or not has_name_above or is_last_level)


def _opens_body(above: Line, alone: Line, below: Line, *, ruling: Ruling) -> bool:
    """A heading inside the table, and not the second line of a column's name."""
    is_outdented = alone.rect.x0 < below.rect.x0 - 0.5 * ruling.size
    return not above.is_alone and (is_outdented or alone.baseline - above.baseline > 1.3 * ruling.size)


def _refines(line: Line, above: list[Line], margin: float) -> bool:
    cells = _beside(line, margin)
    if len(cells) < 2:
        return False
    names = [each for upper in above for each in _beside(upper, margin)]
    lowest = [each for each in names if not any(_is_under(other, each) for other in names)]
    is_nameless = len(cells) == len(line.phrases)
    return len(cells) > len(lowest) or (is_nameless and len(cells) == len(lowest))


def _is_under(lower: Phrase, upper: Phrase) -> bool:
    return lower.baseline > upper.baseline + 1 and lower.rect.shared_width(upper.rect) > 0


def _opens_part(lines: list[Line], start: int, at: int, ruling: Ruling) -> bool:
    """Words alone, under a rule and over the columns of numbers, as the first header is."""
    line = lines[at]
    if not start or any(each.is_value for each in line.phrases):
        return False
    if not ruling.is_full(lines[at - 1].baseline, line.baseline):
        return False
    margin = _margin(lines)
    above = [each for each in lines[start:at] if _has_values(each, margin)]
    end = next((below for below in range(at, len(lines)) if _has_values(lines[below], margin)), at)
    if not above or not 0 < end - at <= 4:
        return False
    numbers = [each.rect for row in above for each in _beside(row, margin) if each.is_number]
    words = [each for row in lines[at:end] for each in _beside(row, margin)]
    over = [each for each in words if any(each.rect.shared_width(number) > 0 for number in numbers)]
    if len(over) < 2 or any(each.is_value for each in words):
        return False
    known = {each.text for upper in lines[:start] for each in upper.phrases}
    is_familiar = any(each.text in known for row in lines[at:end] for each in row.phrases)
    is_closed = any(ruling.is_full(lines[row].baseline, lines[row + 1].baseline) for row in range(at, end))
    return is_familiar or (is_closed and len({each.text for each in over}) == len(over))
