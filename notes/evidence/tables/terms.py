"""The names that a paper gives to its own work."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise, takewhile

Name = tuple[str, ...]

LONGEST_TEXT = 20_000
# "BERTLARGE" is BERT, whose subscript was read with it, and "LSTMs" is LSTM.
ENDING = re.compile(r"(?<=[A-Z]{2})(?:(?=BASE|LARGE|SMALL|base|large|small)|s\b)")
COINING = re.compile(
    r"\b(?:we (?:\w+ )?(?:propose|introduce|present)|(?:our|the) proposed|we (?:call|name|dub|term) (?:it|our))\b",
    re.IGNORECASE,
)
NAME = r"[A-Za-z][\w-]*[A-Z\d][\w+]*|[A-Z][a-z][\w-]*"
# Where a sentence that coins a name puts it.
COINED = (
    re.compile(
        rf"(?:called|named|dubbed|termed|namely|refer(?:red)?(?: to)?(?: it)? as|call it|, or)(?: as)? ({NAME})"
    ),
    re.compile(rf"^ (?:[\w-]+ ){{1,8}}\(({NAME})\)"),
    re.compile(rf"^ (?:(?:[a-z-]+ ){{1,6}}[a-z-]+, )?(?:the |method |model |algorithm )?({NAME})(?=[,.:]| [a-z]|$)"),
)
# What follows in a title is the field, as in "... for Large Language Models".
FIELD_FOLLOWS = ("for", "in", "of", "on", "to")
SMALL_WORD = re.compile(
    r"all|an?d?|are|as|at|by|for|from|in|is|of|on|or|ours?|the|to|via|we|with|without|"
    r"base|data|large|methods?|models?|networks?|single|small|system|training"
)


def about_paper(title: str, abstract: str, sentences: Iterable[str] = ()) -> str:
    """What `Terms` reads: the title, the abstract and the sentences that propose something, each on a line."""
    return "\n".join(" ".join(text.split()) for text in (title, abstract, *filter(COINING.search, sentences)))


def words_of(text: str) -> Name:
    return tuple(re.findall(r"[^\W\d_]+|\d+", ENDING.sub(" ", text).casefold()))


def contains(words: Name, name: Name) -> bool:
    return any(words[start : start + len(name)] == name for start in range(len(words)))


class Terms:
    def __init__(self, about: str) -> None:
        self._title, self._abstract, self._body = (*about[:LONGEST_TEXT].split("\n", 2), "", "")[:3]

    def naming(self, labels: list[str], *, from_the_body: bool = True) -> list[int]:
        """Which labels hold the paper's own name for its work. The surest name that any of them holds counts."""
        words = [words_of(label) for label in labels]
        for names in (self.announced, self._short_forms(labels), _coined(self._body if from_the_body else "")):
            for name in names:
                if places := [place for place, each in enumerate(words) if contains(each, name)]:
                    return places
        return []

    def weight(self, word: str) -> float:
        """How much the title and the abstract dwell on a word."""
        if SMALL_WORD.fullmatch(word):
            return 0
        return 2 * (word in words_of(self._title)) + min(self._mentions[word], 4) / 2

    @cached_property
    def _mentions(self) -> Counter[str]:
        return Counter(words_of(self._abstract))

    @cached_property
    def announced(self) -> list[Name]:
        """The names that the title and the abstract coin."""
        before_colon = re.match(r"(\S+(?: \S+)?):", self._title)
        return [*([words_of(before_colon[1])] if before_colon else ()), *_coined(self._abstract)]

    def _short_forms(self, labels: list[str]) -> Iterator[Name]:
        """LN for the title's "Layer Normalization", and ResNet for "residual nets" if the title has "residual"."""
        title = words_of(self._title)
        initials = "".join(word[0] for word in takewhile(lambda word: word not in FIELD_FOLLOWS, title))
        phrases = [pair for pair in pairwise(words_of(f"{self._title} {self._abstract}")) if pair[0] in title]
        for word in dict.fromkeys(re.findall(r"[A-Za-z]{2,}", " ".join(labels))):
            # Two letters are too easily found in the middle of a title.
            if word.isupper() and initials.find(word.lower()) in range(len(initials) if len(word) > 2 else 1):
                yield (word.lower(),)
            elif blend := re.fullmatch(r"([A-Z][a-z]{2,})([A-Z][a-z]{2,})s?", word):
                start, end = blend[1].lower(), blend[2].lower()
                if any(first.startswith(start) and second.startswith(end) for first, second in phrases):
                    yield (word.lower(),)


def _coined(text: str) -> Iterator[Name]:
    for sentence in re.split(r"\n|(?<=[a-z)]\.) (?=[A-Z])", text):
        if coining := COINING.search(sentence):
            for pattern in COINED:
                if found := pattern.search(sentence[coining.end() :]):
                    yield words_of(found[1])
