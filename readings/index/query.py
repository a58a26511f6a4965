"""What someone typed into a search box, as phrases and filters. Any string is a valid query."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from readings.index.words import words

LONGEST_QUERY = 1000
MOST_PHRASES = 32
# One letter would start a tenth of all words.
SHORTEST_PREFIX = 2

_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"'))
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")
_PIECE = re.compile(r'(?P<minus>-(?=[^\W\d]|"))?(?:(?P<name>[A-Za-z]+):)?(?:"(?P<quoted>[^"]*)"?|(?P<bare>[^\s"]+))')


@dataclass(frozen=True)
class Phrase:
    """Words that stand next to each other. With `prefix`, the last may be only the start of a word."""

    words: tuple[str, ...]
    prefix: bool = False

    @cached_property
    def whole(self) -> str:
        """What stored terms contain where the phrase stands with its last word complete."""
        return f" {' '.join(self.words)} "

    @cached_property
    def needle(self) -> str:
        """What stored terms contain wherever the phrase matches."""
        return self.whole[:-1] if self.prefix else self.whole


@dataclass(frozen=True)
class Query:
    wanted: tuple[Phrase, ...] = ()
    unwanted: tuple[Phrase, ...] = ()
    filters: tuple[tuple[str, str], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.wanted or self.filters)


def parse(typed: str, filters: Collection[str] = ()) -> Query:
    """Bare words match the words that start with them, "quoted words" only themselves, and -word excludes.

    `name:value` is a filter where the name is among `filters`, and ordinary words otherwise.
    """
    wanted: list[Phrase] = []
    unwanted: list[Phrase] = []
    chosen: list[tuple[str, str]] = []
    for piece in _PIECE.finditer(_UNPRINTABLE.sub(" ", typed[:LONGEST_QUERY]).translate(_QUOTES)):
        name = (piece["name"] or "").lower()
        value = piece["bare"] or piece["quoted"]
        if name in filters and not piece["minus"]:
            if value.strip():
                chosen.append((name, value.strip()))
        elif value.endswith(":") and value[:-1].lower() in filters:
            continue  # the value is yet to be typed
        elif found := words(f"{name} {value}"):
            open_ended = value.endswith("*") or (piece["bare"] and not piece["minus"])
            phrase = Phrase(tuple(found), prefix=bool(open_ended) and len(found[-1]) >= SHORTEST_PREFIX)
            (unwanted if piece["minus"] else wanted).append(phrase)
    return Query(_distinct(wanted), _distinct(unwanted), tuple(dict.fromkeys(chosen))[:MOST_PHRASES])


def _distinct(phrases: list[Phrase]) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(phrases))[:MOST_PHRASES]
