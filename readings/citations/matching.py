"""When two descriptions are of the same work. A false match misleads, so doubt means no."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Generic, TypeVar

from rapidfuzz.distance import OSA

from readings.sources.folding import fold
from readings.sources.names import family_key, title_key

# A preprint and its published form lie this far apart at most.
YEARS_APART = 2
# With no author to compare, a shorter title ("Deep learning") could be anyone's.
TELLING_TITLE = 24
MOST_RESPELT_WORDS = 2
SHORTEST_RESPELT_WORD = 5
BLOCK_LENGTH = 10
KEY_LENGTH = 200

_FILLERS = frozenset({"a", "an", "the", "and"})
_SURVEY_TITLE = re.compile(
    r"(?:^|[:.–—-] )(?:(?:a|an) (?:[\w-]+ ){0,3})?(?:survey|review|overview|tutorial|primer)"
    r"(?:$|[.:,]| (?:of|on|and)\b)"
    r"|\b(?:systematic|literature) (?:review|survey)\b"
)
_SURVEY_VENUE = re.compile(
    r"comput(?:ing|\.) surv|annu(?:al|\.) rev|foundations and trends|surveys (?:&|and) tutorials"
)


class Likeness(IntEnum):
    NONE = 0
    RESPELT = 1
    TITLE = 2
    IDENTIFIER = 3
    IDENTIFIER_AND_TITLE = 4  # Chapters may share their book's DOI.


@dataclass(frozen=True)
class Identity:
    title: str
    first_author: str = ""
    year: int | None = None
    arxiv_id: str = ""
    doi: str = ""

    @classmethod
    def of(
        cls, title: str, authors: Sequence[str], year: int | None, arxiv_id: str | None, doi: str | None
    ) -> "Identity":
        return cls(title, family_key(authors[0]) if authors else "", year, arxiv_id or "", (doi or "").lower())

    @cached_property
    def key(self) -> str:
        return title_key(self.title)

    @cached_property
    def words(self) -> list[str]:
        return [word for word in re.findall(r"[^\W_]+|[+#]+", fold(self.title)) if word not in _FILLERS]

    @cached_property
    def keys(self) -> dict[str, str]:
        """Short strings of which any two matching descriptions share one, so that candidates come from an index.

        A respelt word leaves either the title's head or its tail as it was.
        """
        letters = "".join(self.words) if self.first_author else ""
        keys = {
            "arxiv_id": self.arxiv_id,
            "doi": self.doi,
            "title_key": self.key[:KEY_LENGTH],
            "head_key": letters and f"{letters[:BLOCK_LENGTH]} {self.first_author}"[:KEY_LENGTH],
            "tail_key": letters and f"{letters[-BLOCK_LENGTH:]} {self.first_author}"[:KEY_LENGTH],
        }
        return {name: key for name, key in keys.items() if key}


def likeness(one: Identity, other: Identity) -> Likeness:
    identifiers = [pair for pair in ((one.arxiv_id, other.arxiv_id), (one.doi, other.doi)) if all(pair)]
    if any(mine == theirs for mine, theirs in identifiers) and not _are_other_chapters(one, other):
        return Likeness.IDENTIFIER_AND_TITLE if one.key and one.key == other.key else Likeness.IDENTIFIER
    if not (one.key and other.key) or (one.year and other.year and abs(one.year - other.year) > YEARS_APART):
        return Likeness.NONE
    if not (one.first_author and other.first_author):
        return Likeness.TITLE if one.key == other.key and len(one.key) >= TELLING_TITLE else Likeness.NONE
    if not _same_person(one.first_author, other.first_author):
        return Likeness.NONE
    if one.key == other.key:
        return Likeness.TITLE
    return Likeness.RESPELT if not identifiers and _respelt(one.words, other.words) else Likeness.NONE


def _are_other_chapters(one: Identity, other: Identity) -> bool:
    """They share only a DOI. A reference's title or author may be misread, so both must differ."""
    if (one.arxiv_id and one.arxiv_id == other.arxiv_id) or not (one.first_author and other.first_author):
        return False
    titles_differ = one.key and other.key and one.key not in other.key and other.key not in one.key
    return bool(titles_differ) and not _same_person(one.first_author, other.first_author)


def _same_person(one: str, other: str) -> bool:
    """Müller is also printed as Mueller."""
    return one == other or _one_slip(one, other)


def _respelt(one: list[str], other: list[str]) -> bool:
    """Normalisation and normalization, network and networks; but not I and II, or fast and faster."""
    if "".join(one) == "".join(other):
        return True
    if len(one) != len(other) or len(one) < 3:
        return False
    differing = [(mine, theirs) for mine, theirs in zip(one, other, strict=True) if mine != theirs]
    return len(differing) <= MOST_RESPELT_WORDS and all(_one_slip(*pair) for pair in differing)


def _one_slip(one: str, other: str) -> bool:
    return (
        min(len(one), len(other)) >= SHORTEST_RESPELT_WORD
        and (one + other).isalpha()
        and one[:2] == other[:2]
        and OSA.distance(one, other, score_cutoff=1) <= 1
    )


def is_survey(title: str, venue: str = "") -> bool:
    return bool(_SURVEY_TITLE.search(title.lower()) or _SURVEY_VENUE.search(venue.lower()))


Item = TypeVar("Item")


class Catalogue(Generic[Item]):
    """Things by their identity, found without comparing each with all."""

    def __init__(self) -> None:
        self._by_key: dict[tuple[str, str], list[tuple[Identity, Item]]] = defaultdict(list)

    def add(self, identity: Identity, item: Item) -> None:
        for key in identity.keys.items():
            self._by_key[key].append((identity, item))

    def matches(self, identity: Identity) -> Iterator[tuple[Likeness, Item]]:
        seen: set[int] = set()
        for key in identity.keys.items():
            for known, item in self._by_key.get(key, ()):
                if id(item) not in seen and (degree := likeness(identity, known)):
                    seen.add(id(item))
                    yield degree, item
