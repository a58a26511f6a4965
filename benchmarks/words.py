"""Seeded stand-in prose, in which a few words are very common and most are rare, as in real papers."""

from itertools import accumulate
from random import Random

COMMON = (  # noqa: SIM905
    "the of and a to in is we that for with on model by training data results learning network attention method "
    "layer performance task loss language baseline gradient accuracy representation transformer optimisation "
    "benchmark sparse convolution inference variance kernel retrieval memory scaling robust latent graph"
).split()
SYLLABLES = [onset + vowel for onset in "b c d f g l m n p qu r s st t tr v".split() for vowel in "aeiou"]  # noqa: SIM905

_random = Random(0)
VOCABULARY = COMMON + ["".join(_random.choices(SYLLABLES, k=_random.randint(2, 4))) for _ in range(40_000)]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))


def words(random: Random, count: int) -> str:
    return " ".join(random.choices(VOCABULARY, cum_weights=_ZIPF, k=count))


def sentence(random: Random, count: int = 18) -> str:
    return words(random, count).capitalize() + "."


def paragraph(random: Random, sentences: int) -> str:
    return " ".join(sentence(random, random.randint(10, 26)) for _ in range(sentences))


def title(random: Random) -> str:
    return f"{words(random, random.randint(3, 7))} {' '.join(random.sample(VOCABULARY, 2))}".title()


def person(random: Random) -> str:
    return " ".join(random.choices(VOCABULARY[len(COMMON) : 8_000], k=2)).title()
