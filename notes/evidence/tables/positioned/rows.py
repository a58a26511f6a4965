"""The body's lines as rows: wrapped cells are mended, and headings told from the rows under them."""

import re
from itertools import pairwise
from math import inf
from statistics import median_low

from notes.evidence.tables.positioned.body import OVERLAP_EMS, Body, Strip
from notes.evidence.tables.positioned.columns import places_of
from notes.evidence.tables.positioned.lines import Line, Phrase, Ruling, joined
from notes.evidence.tables.positioned.row_headings import RUNS_ON, is_banner, is_heading
from readings.pdf.geometry import Rect


def read_body(lines: list[Line], bands: list[Rect], ruling: Ruling) -> Body:
    strips = [_strip(line, bands) for line in lines]
    numeric = {at for at in range(len(bands)) if _is_numeric([each.cells[at] for each in strips if at in each.cells])}
    late_names = _take_late_names(strips)
    strips = _with_spreads(strips, numeric, ruling)
    strips[0].is_opened = True
    for above, strip in pairwise(strips):
        upper, lower = above.baseline, strip.baseline
        strip.is_opened = ruling.share(upper, lower) > 0.5 or ruling.is_shaded_apart(upper, lower)
    rows = _rows(strips, numeric, ruling)
    body = Body(rows, {}, numeric, late_names, _is_centred(strips, rows, ruling))
    headings: list[Phrase] = []
    for at, strip in enumerate(strips):
        if strip in rows:
            strip.heading = headings[-1] if headings else None
        elif is_heading(strips, at, body, headings, bands, ruling.size):
            phrase = joined(strip.cells.values())
            goes_on = headings and strips[at - 1].heading is headings[-1] and strips[at - 1] not in rows
            strip.heading = headings[-1] + phrase if goes_on else phrase
            headings.append(strip.heading)
        else:
            for place, phrase in strip.cells.items():
                _attach(phrase, place, body, ruling)
    _mark_spaces(rows, ruling)
    return body


def _mark_spaces(rows: list[Strip], ruling: Ruling) -> None:
    steps = {
        row: row.baseline - above.baseline
        for above, row in pairwise(rows)
        if all(
            abs(cell.rect.middle - each.baseline) < 0.6 * ruling.size
            for each in (above, row)
            for cell in each.cells.values()
        )
    }
    for row, step in steps.items():
        row.is_set_off = step > median_low(steps.values()) + 0.3 * ruling.size


def _strip(line: Line, bands: list[Rect]) -> Strip:
    strip = Strip(line.baseline, {})
    for phrase in line.phrases:
        first, *rest = places_of(phrase, line, bands)
        strip.cells[first] = strip.cells[first] + phrase if first in strip.cells else phrase
        strip.covered.update(rest)
    return strip


def _is_numeric(cells: list[Phrase]) -> bool:
    return any(cell.is_number for cell in cells) and sum(cell.is_value for cell in cells) * 2 >= len(cells)


def _take_late_names(strips: list[Strip]) -> dict[int, Phrase]:
    """Columns that begin halfway down are named there, by a line of words alone."""
    used = {0}
    for at, strip in enumerate(strips):
        is_words = not any(cell.is_value for cell in strip.cells.values())
        if at and len(strip.cells) > 1 and is_words and not used & strip.cells.keys():
            return strips.pop(at).cells
        used |= strip.cells.keys()
    return {}


def _with_spreads(strips: list[Strip], numeric: set[int], ruling: Ruling) -> list[Strip]:
    """A line of spreads, intervals or changes ends the cells of the line above it."""

    def is_ending(strip: Strip) -> bool:
        cells = [cell for at, cell in strip.cells.items() if at in numeric and at and re.search(r"\d", cell.text)]
        return bool(cells) and all(cell.text[0] in "(±[" for cell in cells)

    endings = [strip for strip in strips if is_ending(strip)]
    kept: list[Strip] = []
    for strip in strips:
        values = strip.cells.keys() & numeric - {0}
        above = next((each for each in kept[:-3:-1] if values & each.cells.keys()), None)
        is_usual = len(endings) > 1 or strip.cells.keys() <= numeric
        if (
            strip in endings
            and is_usual
            and above
            and above not in endings
            and not ruling.between(above.baseline, strip.baseline)
        ):
            for at, cell in strip.cells.items():
                above.take(at, cell)
        else:
            kept.append(strip)
    return kept


def _rows(strips: list[Strip], numeric: set[int], ruling: Ruling) -> list[Strip]:
    def weight(strip: Strip) -> int:
        return len(strip.cells.keys() & numeric) * 100 + len(strip.cells)

    def is_row(at: int, strip: Strip) -> bool:
        near = (other for other in strips[max(at - 2, 0) : at + 3] if other is not strip)
        if any(strip.overlaps(other, ruling.size) and weight(other) > weight(strip) for other in near):
            return False
        if len(strip.cells) == 1:
            [(place, cell)] = strip.cells.items()
            return place > 0 and place in numeric and cell.is_value and not strip.covered and not strip.is_opened
        if is_banner(strip, numeric):
            return False
        if numeric - {0}:
            return bool(strip.cells.keys() & numeric or strip.covered & numeric) or strip.is_opened
        if len(strip.cells) > 1 and all(cell.text[0].isupper() for cell in strip.cells.values()):
            return True
        is_closed_again = sum(each.is_opened for each in strips) > 2
        return strip.is_opened or (0 in strip.cells and not (is_closed_again and RUNS_ON.match(strip.cells[0].text)))

    return [strip for at, strip in enumerate(strips) if is_row(at, strip)]


def _is_centred(strips: list[Strip], rows: list[Strip], ruling: Ruling) -> bool:
    """Whether wrapped cells are set around their row's line, and not downwards from it."""
    return any(
        row in rows
        and above not in rows
        and below not in rows
        and bool((above.cells.keys() & below.cells.keys()) - row.cells.keys())
        and below.baseline - above.baseline < 2 * OVERLAP_EMS * ruling.size
        for above, row, below in zip(strips, strips[1:], strips[2:], strict=False)
    )


def _attach(phrase: Phrase, place: int, body: Body, ruling: Ruling) -> None:
    """Gives a stray phrase to the row that it is part of."""
    here = phrase.baseline
    above, below = body.around(here)
    up = here - above.baseline if above and not ruling.parts(above.baseline, here, phrase.rect) else inf
    down = below.baseline - here if below and not ruling.parts(here, below.baseline, phrase.rect) else inf
    if above and below and max(up, down) < 1.6 * min(up, down) and place not in above.cells.keys() | below.cells.keys():
        body.floating.setdefault(place, []).append(phrase)
    elif below and down < inf and (up == inf or (down < up and (body.is_centred or down < OVERLAP_EMS * ruling.size))):
        below.take(place, phrase)
    elif above and up < inf:
        above.take(place, phrase)
