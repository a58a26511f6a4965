"""The names of the numbers that share a column, as `86.7/85.9` do under "MNLI (m/mm)"."""

import re

from notes.evidence.tables.meaning import names_a_metric
from notes.evidence.tables.model import LEVELS
from notes.evidence.tables.pairs import names_a_pair


def part_names(heading: str, count: int) -> list[str]:
    """They are numbered where the heading does not name that many."""
    return named_parts(heading, count) or [f"{heading} ({number})" for number in range(1, count + 1)]


def named_parts(heading: str, count: int) -> list[str]:
    for found in re.finditer(r"[^\s()/]+(?:/[^\s()/]+)+", heading):
        if len(choices := found[0].split("/")) == count:
            return [f"{heading[: found.start()]}{each}{heading[found.end() :]}" for each in _with_stem(choices)]
    levels = heading.split(LEVELS)
    if len(levels) >= count and all(map(names_a_metric, levels[-count:])):
        return [LEVELS.join([*levels[:-count], level]) for level in levels[-count:]]
    bracket = re.fullmatch(r"([^()]+)\(([^()]+)\)(.*)", heading)
    if count == 2 and bracket and names_a_pair(heading):
        first, second = bracket[1].split(), bracket[2].split()
        return [" ".join(words) + bracket[3] for words in (first, first[: -len(second)] + second)]
    return []


def _with_stem(choices: list[str]) -> list[str]:
    """`ROUGE-1/2/L` spells out only its first name."""
    first, *others = choices
    stem = re.match(r".*[-@]", first)
    return [first, *(stem[0] + each if stem and not re.search("[-@]", each) else each for each in others)]
