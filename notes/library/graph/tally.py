"""The arithmetic of a survey: what several reference lists have in common, and the order to read it in."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from readings.sources.folding import fold
from readings.sources.names import family_key, family_name

# Venues that reference lists print now by their initials and now in full.
KNOWN_VENUES = {
    "NeurIPS": r"\bneurips\b|\bnips\b|neural information processing",
    "ICML": r"\bicml\b|international conference on machine learning",
    "ICLR": r"\biclr\b|learning representations",
    "JMLR": r"\bjmlr\b|journal of machine learning research",
    "AISTATS": r"\baistats\b|artificial intelligence and statistics",
    "CVPR": r"\bcvpr\b|computer vision and pattern recognition",
    "ICCV": r"\biccv\b|international conference on computer vision",
    "ECCV": r"\beccv\b|european conference on computer vision",
    "EMNLP": r"\bemnlp\b|empirical methods in natural language",
    "NAACL": r"\bnaacl\b|north american chapter",
    "ACL": r"\bacl\b|meeting (?:of the|on) association for computational linguistics",
}
# A preprint server is no place to look next.
_NO_VENUE = re.compile(r"arxiv|\bcorr\b|preprint|technical report|thesis")
_EDITION = re.compile(r"\(.*?\)|\b\d+(?:st|nd|rd|th)?\b|^in\b|\bproc(?:eedings|\.)?(?: of)?(?: the)?", re.IGNORECASE)


@dataclass(frozen=True)
class Cited:
    """A work in the reference lists, and the surveyed papers that cite it."""

    key: int
    authors: Sequence[str]
    year: int | None
    venue: str
    is_survey: bool
    cited_by: frozenset[int]


@dataclass(frozen=True)
class Recurring:
    name: str
    works: int
    lists: int


def shared(works: Iterable[Cited]) -> list[Cited]:
    """The works in two lists or more: the most shared first, then the oldest."""
    return sorted(
        (work for work in works if len(work.cited_by) > 1), key=lambda work: (-len(work.cited_by), _age(work))
    )


def recurring_authors(works: Iterable[Cited]) -> list[Recurring]:
    return _recurring(works, lambda work: [(_person(name), name) for name in work.authors], label=_fullest)


def recurring_venues(works: Iterable[Cited]) -> list[Recurring]:
    def venues(work: Cited) -> list[tuple[str, str]]:
        name = venue_name(work.venue)
        return [(fold(name), name)]

    return _recurring(works, venues, label=lambda names: names.most_common(1)[0][0])


def venue_name(printed: str) -> str:
    """A venue without its year and edition, or nothing if it is no venue."""
    lowered = printed.lower()
    if _NO_VENUE.search(lowered):
        return ""
    known = (name for name, pattern in KNOWN_VENUES.items() if re.search(pattern, lowered))
    return next(known, "") or " ".join(_EDITION.sub(" ", printed).split()).strip(" ,.:;'’-–")


def reading_order(works: Collection[Cited], cites: Mapping[int, Collection[int]]) -> list[Cited]:
    """Surveys first; then the oldest first, except that a work follows those that it cites."""
    surveys = sorted((work for work in works if work.is_survey), key=lambda work: (-(work.year or 0), work.key))
    left = {work.key: work for work in works if not work.is_survey}
    waits_for = {key: set(cites.get(key, ())) & left.keys() - {key} for key in left}
    ready = sorted(_age(work) for key, work in left.items() if not waits_for[key])
    order = []
    while left:
        # Papers can cite each other; then the oldest goes first.
        _, key = heapq.heappop(ready) if ready else min(map(_age, left.values()))
        order.append(left.pop(key))
        for other, work in left.items():
            if key in waits_for[other]:
                waits_for[other].remove(key)
                if not waits_for[other]:
                    heapq.heappush(ready, _age(work))
    return surveys + order


def _age(work: Cited) -> tuple[int, int]:
    return work.year or 9999, work.key


def _person(name: str) -> str:
    """Family name and first initial, which is all that many lists print."""
    initial = re.search(r"[^\W\d_]", fold(name.replace(family_name(name), "", 1)))
    return f"{family_key(name)} {initial[0] if initial else ''}".strip()


def _fullest(names: Counter[str]) -> str:
    return max(names, key=lambda name: (len(name.split()[0].strip(".")) > 2, names[name], name))


def _recurring(
    works: Iterable[Cited],
    names_in: Callable[[Cited], list[tuple[str, str]]],
    label: Callable[[Counter[str]], str],
) -> list[Recurring]:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    lists: dict[str, set[int]] = defaultdict(set)
    for work in works:
        for key, name in dict(names_in(work)).items():
            if key:
                spellings[key][name] += 1
                lists[key] |= work.cited_by
    found = (Recurring(label(names), names.total(), len(lists[key])) for key, names in spellings.items())
    return sorted(
        (each for each in found if each.works > 1 and each.lists > 1),
        key=lambda each: (-each.lists, -each.works, each.name),
    )
