"""The names of columns that stand no further apart than the words of one name do."""

from itertools import pairwise

from notes.evidence.tables.positioned.columns import homes_of, is_aligned_with
from notes.evidence.tables.positioned.lines import Line, Phrase, is_glued
from readings.pdf.geometry import Rect

EXACT_EMS = 0.08
MAX_WORDS_IN_NAME = 6


def unpacked(lines: list[Line]) -> list[Line]:
    """Such a header looks like one line of prose. The next row shows its columns."""
    found = []
    cells: list[Rect] = []
    for line in reversed(lines):
        homes = homes_of(line.phrases[0], cells) if line.is_alone else []
        parts = aligned_parts(line.phrases[0], homes) if len(homes) > 2 else []
        found.append(Line(parts, line.baseline) if parts else line)
        if len(line.phrases) > 2:
            cells = [each.rect for each in line.phrases]
    return found[::-1]


def aligned_parts(phrase: Phrase, homes: list[Rect]) -> list[Phrase]:
    """One part for each column, flush or centred with it, or none if the phrase cannot be cut so."""
    words = phrase.words
    ends = {len(words), *(at for at in range(1, len(words)) if not is_glued(words[at - 1], words[at]))}
    ways: dict[int, list[Phrase]] = {0: []}
    for home in homes:
        longer = [
            (end, [*parts, part])
            for start, parts in ways.items()
            for end in range(start + 1, start + 1 + MAX_WORDS_IN_NAME)
            if end in ends and is_aligned_with((part := Phrase(words[start:end])).rect, home, EXACT_EMS * phrase.size)
        ]
        ways = dict(sorted(longer, key=lambda way: -_unevenness(way[1])))
    return ways.get(len(words), [])


def _unevenness(parts: list[Phrase]) -> float:
    """The spaces within names are all alike, and a gap between columns seldom matches them."""
    spaces = [after.rect.x0 - before.rect.x1 for part in parts for before, after in pairwise(part.words)]
    return max(spaces, default=0) - min(spaces, default=0)
