"""Chooses the definitions that are worth showing, and puts each symbol's likeliest first."""

import re
from collections import defaultdict
from collections.abc import Iterable

from readings.maths.definitions import Definition
from readings.maths.meanings import Force
from readings.maths.sentences import Sentences

MAX_DEFINITIONS = 3  # of one symbol
FIRST_USE_BONUS = 0.7
GENERIC_PENALTY = 0.9
LATENESS_PER_PAGE = 0.15
MAX_LATENESS = 1.2


def by_symbol(definitions: Iterable[Definition], sentences: Sentences) -> list[list[Definition]]:
    """The symbols come in the order in which they are first defined."""
    found: dict[str, list[Definition]] = defaultdict(list)
    for definition in definitions:
        found[definition.head.key].append(definition)
    return [likeliest(each, sentences) for each in found.values()]


def likeliest(definitions: list[Definition], sentences: Sentences) -> list[Definition]:
    """The plainest, with an early one preferred; then the earliest; then any other that says something new."""
    first_page = sentences.page(definitions[0].at)

    def likelihood(definition: Definition) -> tuple[bool, float]:
        meaning, pages = definition.meaning, max(sentences.page(definition.at) - first_page, 0)
        doubts = min(pages * LATENESS_PER_PAGE, MAX_LATENESS) + GENERIC_PENALTY * meaning.is_generic(sentences.text)
        return bool(meaning.pieces), meaning.force + FIRST_USE_BONUS * definition.is_first - doubts

    best, *others = sorted(definitions, key=likelihood, reverse=True)
    telling = [each for each in others if each.meaning.pieces and not each.meaning.is_generic(sentences.text)]
    stated = [each for each in telling if each.meaning.force is Force.STATED]
    rivals = [each for each in telling[:1] if best.meaning.force is not Force.STATED or each.at < best.at]
    kept: dict[str, Definition] = {}
    for definition in best, *(each for each in definitions[:1] if each.meaning.pieces), *stated, *rivals:
        if all(sentences.around(other.at) != sentences.around(definition.at) for other in kept.values()):
            kept.setdefault(re.sub(r"^(?:the|an?) ", "", definition.meaning.line(sentences).lower()), definition)
        if len(kept) == MAX_DEFINITIONS:
            break
    return list(kept.values())
