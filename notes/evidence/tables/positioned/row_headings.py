"""Whether a line without numbers heads the rows under it, or is only part of a wrapped name."""

import re

from notes.evidence.tables.positioned.body import Body, Strip
from notes.evidence.tables.positioned.lines import Phrase
from readings.pdf.geometry import Rect

RUNS_ON = re.compile(r"[(\[a-z&]|\d{4}\)")
UNFINISHED = re.compile(r"(?:[-+,&/]|\b(?:and|with|of|for|et|al\.))$|\([^)]*$")


def is_banner(strip: Strip, numeric: set[int]) -> bool:
    """A heading in two or three parts, in a type of its own."""
    cells = strip.cells.values()
    return len(cells) < len(numeric) and all(cell.lead.italic and not cell.is_value for cell in cells)


def is_heading(strips: list[Strip], at: int, body: Body, earlier: list[Phrase], bands: list[Rect], size: float) -> bool:
    strip = strips[at]
    above, below = body.around(strip.baseline)
    if not below or any(row and row.overlaps(strip, size) for row in (above, below)):
        return False
    if len(strip.cells) > 1:
        return is_banner(strip, body.numeric)
    [(place, phrase)] = strip.cells.items()
    is_closed = strips[at + 1].is_opened
    if (strip.is_opened and is_closed) or place in body.numeric - {0} or strip.covered & body.numeric:
        return True
    if is_closed or not body.numeric or re.search(r"[a-z]-$", phrase.text):
        return False
    if strip.is_opened or not above:
        name = below.cells.get(place)
        return not name or (place < 2 and not _begins(phrase, name, below, strips, body))
    name = above.cells.get(place)
    if place or not name or not _is_same_type(phrase, name):
        return place == 0
    if phrase.rect.x0 < name.rect.x0 - 0.5 * size and not _is_set_alike(phrase, name):
        return True
    if RUNS_ON.match(phrase.text) or UNFINISHED.search(name.text):
        return False
    if any(_is_set_alike(phrase, heading) for heading in earlier) and not _is_set_alike(phrase, name):
        return True
    # A line is only broken when it is full.
    had_room = name.rect.width + phrase.words[0].rect.width + phrase.size < bands[0].width
    is_nearer_above = strip.baseline - strips[at - 1].baseline < strips[at + 1].baseline - strip.baseline - 0.5
    is_outdented = phrase.rect.x0 < below.cells.get(0, phrase).rect.x0 - 1
    return had_room and not is_nearer_above and (bool(earlier) or is_outdented)


def _begins(phrase: Phrase, name: Phrase, row: Strip, strips: list[Strip], body: Body) -> bool:
    """Whether it is the first line of a name whose numbers stand by its last."""
    is_single = all(each.is_opened for each in strips[strips.index(row) + 1 :][:1])
    is_boxed = sum(each.is_opened for each in strips) >= len(body.rows) > 2
    return (is_boxed or _is_set_alike(phrase, name)) and (is_single or bool(UNFINISHED.search(phrase.text)))


def _is_same_type(one: Phrase, other: Phrase) -> bool:
    return (one.lead.bold, one.lead.italic) == (other.lead.bold, other.lead.italic)


def _is_set_alike(one: Phrase, other: Phrase) -> bool:
    off = min(abs(one.rect.x0 - other.rect.x0), abs(one.rect.centre - other.rect.centre))
    return _is_same_type(one, other) and off < 1
