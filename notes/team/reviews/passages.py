"""Finding a quoted passage again in a text that has been edited since."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from itertools import islice

from rapidfuzz import fuzz
from rapidfuzz.distance import Postfix, Prefix

CONTEXT = 40
NEIGHBOUR = 12
LONGEST_QUOTE = 2_000
# Out of 100. Between its old neighbours a passage may have changed more, and still be the same passage.
ALIKE, ALIKE_IN_PLACE = 80, 50
# Shorter ones resemble too much by chance.
SHORTEST_TO_GUESS = 15
MOST_CANDIDATES = 200

_TAG = re.compile(r'<(?:[^>"]|"[^"]*")*>')
_FORMULA = re.compile(r'<span class="math"[^>]*>([^<]*)</span>')


@dataclass(frozen=True)
class Passage:
    words: str
    # Which occurrence of these words in the text, from 0.
    occurrence: int
    start: int


def squeezed(words: str) -> str:
    return re.sub(r"[\s\x00]+", " ", words)


def words_of(html: str) -> str:
    """A rendered text's words as the browser has them, where a formula counts as its TeX."""
    return squeezed(unescape(_TAG.sub("", html)))


def formulas_of(html: str) -> list[str]:
    return [squeezed(unescape(tex)) for tex in _FORMULA.findall(html)]


def locate(text: str, *, quote: str, prefix: str = "", suffix: str = "") -> Passage | None:
    """The passage as it reads now; None when it is gone."""
    span = _unchanged(text, quote, prefix, suffix) or _between(text, quote, prefix, suffix) or _alike(text, quote)
    if span is None:
        return None
    words = text[slice(*span)].strip()
    start = text.find(words, span[0])
    return Passage(words, text.count(words, 0, start + len(words) - 1), start) if words else None


def _unchanged(text: str, quote: str, prefix: str, suffix: str) -> tuple[int, int] | None:
    def neighbours_kept(span: tuple[int, int]) -> int:
        before, after = text[max(0, span[0] - CONTEXT) : span[0]], text[span[1] : span[1] + CONTEXT]
        return Postfix.similarity(before, prefix) + Prefix.similarity(after, suffix)

    spans = list(islice(_occurrences(text, quote), MOST_CANDIDATES))
    best = max(spans, key=neighbours_kept, default=None)
    # A short phrase that now stands among other words altogether is another passage.
    if best and len(quote) < SHORTEST_TO_GUESS and neighbours_kept(best) < min(4, len(prefix + suffix)):
        return None
    return best


def _occurrences(text: str, quote: str) -> Iterator[tuple[int, int]]:
    start = text.find(quote)
    while start >= 0:
        yield start, start + len(quote)
        start = text.find(quote, start + len(quote))


def _between(text: str, quote: str, prefix: str, suffix: str) -> tuple[int, int] | None:
    """What stands between the nearest words on both sides, which may have been edited further out."""
    before, after, longest = prefix[-NEIGHBOUR:], suffix[:NEIGHBOUR].rstrip(), 3 * len(quote) + CONTEXT
    starts = [end for _, end in islice(_occurrences(text, before), MOST_CANDIDATES)] if before else [0]
    ends = (text.find(after, start, start + longest) if after else len(text.rstrip()) for start in starts)
    spans = [(start, end) for start, end in zip(starts, ends, strict=True) if start < end <= start + longest]
    likeness, best = max(((fuzz.ratio(quote, text[slice(*span)]), span) for span in spans), default=(0, None))
    return best if likeness >= ALIKE_IN_PLACE else None


def _alike(text: str, quote: str) -> tuple[int, int] | None:
    if len(quote) < SHORTEST_TO_GUESS or len(text) < len(quote) / 2:
        return None
    match = fuzz.partial_ratio_alignment(quote, text, score_cutoff=ALIKE)
    if match is None:
        return None
    start, end = match.dest_start, match.dest_end
    start = text.rfind(" ", 0, start + 1) + 1 if " " in text[max(0, start - 20) : start + 1] else start
    end = text.find(" ", end - 1) if " " in text[end - 1 : end + 20] else end
    return (start, end) if start < end else None
