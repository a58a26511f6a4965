"""The stretches of the page's width that a table's columns take, and which of them each phrase stands in."""

import re
from collections.abc import Sequence
from itertools import pairwise

from notes.evidence.tables.positioned.lines import Line, Phrase, Ruling, is_glued, is_number, joined
from readings.pdf.geometry import Rect, union

SPACE_EMS = 0.36
TRAILING = re.compile(r"[±(\[↑↓▲▼]|[-−+]\d")


def find_columns(header: list[Line], body: list[Line], ruling: Ruling) -> list[Rect]:
    """Only their sides mean anything. Phrases that turn out to be several cells are parted in their lines."""
    full = _with_labels(body)
    bands = _bands(full)
    at = 1
    while at < len(bands):
        if _is_one_column(bands, at, header, full, ruling):
            bands[at - 1 : at + 1] = [union(bands[at - 1 : at + 1])]
        else:
            at += 1
    for line in body:
        if not line.is_alone:
            line.phrases = [part for phrase in line.phrases for part in parted(phrase, bands)]
    return bands


def is_running_text(lines: list[Line], bands: list[Rect]) -> bool:
    """A prompt or an example may be captioned as a table. Its sentences run through whatever looks like columns."""
    crossing = sum(
        any(len(each.words) > 3 and touched(each.rect, bands)[1:] for each in line.phrases) for line in lines
    )
    return crossing > max(0.3 * len(lines), sum(line.phrases[-1].is_value for line in lines if not line.is_alone))


def touched(rect: Rect, bands: list[Rect]) -> list[int]:
    return [at for at, band in enumerate(bands) if rect.shared_width(band) > 0]


def nearest(rect: Rect, bands: list[Rect], walls: Sequence[float] = ()) -> int:
    """The column that shares most of the width, or lies closest, on this side of any vertical rule."""

    def closeness(at: int) -> tuple[bool, float]:
        left, right = sorted((rect.centre, bands[at].centre))
        return not any(left < wall < right for wall in walls), rect.shared_width(bands[at])

    return max(range(len(bands)), key=closeness)


def _bands(lines: list[Line]) -> list[Rect]:
    """The fullest lines say where columns are. Sparser ones widen them, unless they reach across two."""
    bands: list[Rect] = []
    for line in sorted((line for line in lines if not line.is_alone), key=lambda line: -len(line.phrases)):
        for phrase in line.phrases:
            places = touched(phrase.rect, bands)
            if len(places) == 1:
                if len(_centred_over(phrase, line, bands)) < 2:
                    bands[places[0]] = union([bands[places[0]], phrase.rect])
            elif not places and not _centred_over(phrase, line, bands):
                bands = sorted([*bands, phrase.rect])
    return bands


def _with_labels(lines: list[Line]) -> list[Line]:
    """Each line with what stands between it and the next in a column that it leaves free, as spanning cells do."""
    full = []
    for at, line in enumerate(lines):
        phrases = list(line.phrases)
        for other in lines[max(at - 1, 0) : at + 2]:
            if len(other.phrases) < len(line.phrases) and other.rect.shared_height(line.rect) > 1:
                phrases += [each for each in other.phrases if not touched(each.rect, [own.rect for own in phrases])]
        full.append(Line(sorted(phrases, key=lambda each: each.rect.x0), line.baseline))
    return full


def _centred_over(phrase: Phrase, line: Line, bands: list[Rect]) -> list[int]:
    """The two columns that a phrase is centred between, if its line leaves both of them free."""
    if any(is_aligned_with(phrase.rect, band, 0.15 * phrase.size) for band in bands):
        return []
    for at, (first, second) in enumerate(pairwise(bands)):
        off = abs((first.x0 + second.x1) / 2 - phrase.rect.centre)
        is_own = min(abs(first.centre - phrase.rect.centre), abs(second.centre - phrase.rect.centre)) < off
        is_inside = any(phrase.rect.shared_width(band) > 0.8 * phrase.rect.width for band in (first, second))
        if off < phrase.size and not is_own and not (is_inside and (not at or not phrase.is_number)):
            others = (other.rect for other in line.phrases if other is not phrase)
            if not any(touched(other, [first, second]) for other in others):
                return [at, at + 1]
    return []


def places_of(phrase: Phrase, line: Line, bands: list[Rect]) -> list[int]:
    places = touched(phrase.rect, bands)
    others = {at for other in line.phrases if other is not phrase for at in touched(other.rect, bands)}
    if len(places) < 3 and (both := _centred_over(phrase, line, bands)):
        first, last = both
        while first > 1 and last + 1 < len(bands) and not others & {first - 1, last + 1}:
            first, last = first - 1, last + 1
        return list(range(first, last + 1))
    home = nearest(phrase.rect, bands)
    return [at for at in places if at == home or at not in others] or [home]


def _is_one_column(bands: list[Rect], at: int, header: list[Line], body: list[Line], ruling: Ruling) -> bool:
    """Whether this band only holds the ends of the cells before it: their spreads, units or last words."""
    left, right = bands[at - 1 : at + 1]
    pairs, crossing, ends = [], 0, []
    for line in (line for line in body if not line.is_alone):
        homes = [(each, touched(each.rect, [left, right])) for each in line.phrases]
        before, after = ([each for each, home in homes if home == [side]] for side in (0, 1))
        crossing += any(home == [0, 1] for _, home in homes)
        ends += after[:1]
        if before and after:
            if any(before[-1].rect.x1 - 1 < wall < after[0].rect.x0 + 1 for wall in ruling.walls(line.baseline)):
                return False
            pairs.append((joined(before), joined(after)))
    if pairs and all(first.text.endswith("±") or second.text == "±" for first, second in pairs):
        return True
    if _are_named_apart(header, bands, at):
        return False
    if not pairs:
        return True
    if crossing >= len(pairs) == len(ends) and not any(second.is_number for _, second in pairs):
        return True
    has_name = any(_names(each, bands) == [at] for line in header for each in line.phrases)
    is_trailing = all(_trails(first, second) for first, second in pairs if second.is_number or not second.is_value)
    if (
        is_trailing
        and (header or not any(second.text[0] in "-−" for _, second in pairs))
        and any(_trails(first, second) for first, second in pairs)
    ):
        return True
    is_close = right.x0 - left.x1 < ruling.size and all(abs(a.baseline - b.baseline) < 1 for a, b in pairs)
    is_words = sum(each.is_value for each in ends) * 2 < len(ends) and not any(first.is_number for first, _ in pairs)
    return bool(header) and is_words and is_close and not has_name


def _trails(first: Phrase, second: Phrase) -> bool:
    if first.text.endswith("±") or TRAILING.match(second.text):
        return True
    is_unit = not second.is_value and len(second.text) < 8 and first.is_number
    return (is_unit and is_number(f"{first.text} {second.text}")) or second.size < 0.9 * first.size


def _names(phrase: Phrase, bands: list[Rect]) -> list[int]:
    return touched(phrase.rect, bands) or [nearest(phrase.rect, bands)]


def _are_named_apart(header: list[Line], bands: list[Rect], at: int) -> bool:
    """Whether this band and the one before it each have a name of their own."""
    names = [_names(part, bands) for line in header for each in line.phrases for part in parted(each, bands)]
    return [at] in names and ([at - 1] in names or at == 1)


def homes_of(phrase: Phrase, bands: list[Rect]) -> list[Rect]:
    return [band for band in bands if phrase.rect.shared_width(band) > 0.3 * min(band.width, 3 * phrase.size)]


def parted(phrase: Phrase, bands: list[Rect]) -> list[Phrase]:
    """Cells of a tight table can run together, with little more than a space between them."""
    homes = homes_of(phrase, bands)
    gaps = list(enumerate(pairwise(phrase.words), 1))
    cuts = []
    for left, right in pairwise(homes):
        near = [
            (b.rect.x0 - a.rect.x1, at)
            for at, (a, b) in gaps
            if left.centre < a.rect.x1 and b.rect.x0 < right.centre and not is_glued(a, b)
        ]
        cuts += [max(near)[1]] if near else []
    if not cuts or cuts != sorted(set(cuts)) or len(cuts) < len(homes) - 1:
        return [phrase]
    parts = [Phrase(phrase.words[start:end]) for start, end in pairwise([0, *cuts, len(phrase.words)])]
    spaces = [after.rect.x0 - before.rect.x1 for part in parts for before, after in pairwise(part.words)]
    space = max(SPACE_EMS * phrase.size, 1.1 * min(spaces, default=0))
    is_spaced = all(after.rect.x0 - before.rect.x1 > space for before, after in pairwise(parts))
    is_aligned = all(
        is_aligned_with(part.rect, home, 0.2 * phrase.size) for home, part in zip(homes, parts, strict=True)
    )
    return parts if is_spaced or is_aligned or all(part.is_value for part in parts) else [phrase]


def is_aligned_with(rect: Rect, band: Rect, slack: float) -> bool:
    return min(abs(rect.x0 - band.x0), abs(rect.centre - band.centre), abs(rect.x1 - band.x1)) < slack
