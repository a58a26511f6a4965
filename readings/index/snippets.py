"""The stretch of a text that shows best why it matched."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from readings.index.query import Phrase, Query
from readings.index.words import LETTER, LINE_END_HYPHEN, UNSPACED, words
from readings.sources.folding import SEARCH_FOLDING

WIDTH = 200
MOST_MATCHES = 50
# Holds the place of a line-end hyphen while matches are sought across it.
_BREAK = "\x02"


class Piece(NamedTuple):
    text: str
    marked: bool = False


class _Match(NamedTuple):
    start: int
    end: int
    phrase: int


def snippet(text: str, query: Query, width: int = WIDTH, whole: re.Pattern[str] | None = None) -> list[Piece]:
    """About `width` characters around the most matches, or the text's beginning if it has none.

    What `whole` matches is never cut or partly marked, and nothing is sought in its group `hidden`.
    """
    text = " ".join(LINE_END_HYPHEN.sub(_BREAK, unicodedata.normalize("NFC", text)).split())
    matches = _matches(text, query)
    reach = (matches[-1].end if matches else 0) + width
    units = list(takewhile(lambda unit: unit.start() <= reach, whole.finditer(text))) if whole else []
    if units:
        matches = [
            _Match(*_widened(units, start, end), phrase) for start, end, phrase in matches if _is_seen(units, start)
        ]
    start, end = _widened(units, *_window(text, matches, width))
    if broken := _BREAK in text:
        text = _restore_hyphens(text, start, end, query)
    pieces = [Piece("… ")] if start else []
    at = start
    for match in matches:
        if at <= match.start < end:
            pieces += [Piece(text[at : match.start]), Piece(text[match.start : match.end], marked=True)]
            at = match.end
    pieces += [Piece(text[at:end]), Piece(" …" if max(at, end) < len(text) else "")]
    return [Piece(piece.text.replace(_BREAK, ""), piece.marked) if broken else piece for piece in pieces if piece.text]


@lru_cache(maxsize=256)
def _pattern(phrase: Phrase) -> re.Pattern[str]:
    body = r"[\W_]*".join(f"{_BREAK}?".join(map(re.escape, word)) for word in phrase.words)
    before = "" if re.match(f"[{UNSPACED}]", phrase.words[0]) else f"(?<!{LETTER})"
    if not re.match(LETTER, phrase.words[-1]):
        return re.compile(before + body)
    return re.compile(before + body + (f"{LETTER}*" if phrase.prefix else f"(?!{LETTER})"))


def _matches(text: str, query: Query) -> list[_Match]:
    folded = text.lower() if text.isascii() else text.translate(SEARCH_FOLDING)
    found = sorted(
        _Match(*match.span(), number)
        for number, phrase in enumerate(query.wanted)
        for match in islice(_pattern(phrase).finditer(folded), MOST_MATCHES)
    )
    if not found or text.isascii():
        return found
    # Folding changes lengths ("ﬃ" becomes three letters), so places are carried back to the text as written.
    ends = list(accumulate(map(len, map(SEARCH_FOLDING.__getitem__, map(ord, text)))))
    return [_Match(bisect_right(ends, start), bisect_left(ends, end) + 1, phrase) for start, end, phrase in found]


def _unit_at(units: list[re.Match[str]], position: int) -> re.Match[str] | None:
    index = bisect_right(units, position, key=re.Match.start) - 1
    return units[index] if index >= 0 and position < units[index].end() else None


def _is_seen(units: list[re.Match[str]], position: int) -> bool:
    unit = _unit_at(units, position)
    return unit is None or position >= unit.end("hidden")


def _widened(units: list[re.Match[str]], start: int, end: int) -> tuple[int, int]:
    first, last = _unit_at(units, start), _unit_at(units, end - 1)
    return first.start() if first else start, last.end() if last else end


def _window(text: str, matches: list[_Match], width: int) -> tuple[int, int]:
    lead = width // 4
    starts = [match.start for match in matches]

    def phrases_in_view(first: int) -> int:
        return len({match.phrase for match in matches[first : bisect_left(starts, starts[first] + width - lead)]})

    start = 0
    if matches and len(text) > width:
        anchor = starts[max(range(len(matches)), key=phrases_in_view)]
        if anchor > lead:
            start = text.find(" ", anchor - lead, anchor) + 1 or anchor - lead
    end = start + width
    if end < len(text) and (space := text.rfind(" ", end - lead, end + 1)) > 0:
        end = space
    return start, end


def _restore_hyphens(text: str, start: int, end: int, query: Query) -> str:
    """A line-end hyphen is dropped, unless the query shows that it stands between two words."""
    typed = {word for phrase in query.wanted for word in phrase.words}

    def restore(match: re.Match[str]) -> str:
        return f"{match[1]}-{match[2]}" if typed.issuperset(words(match[0])) else match[0]

    return text[:start] + re.sub(rf"(\w+){_BREAK}(\w+)", restore, text[start:end]) + text[end:]
