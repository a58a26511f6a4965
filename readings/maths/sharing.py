"""Gives each symbol of a list its own part of "the lengths of the source and target sentences"."""

import re

from readings.maths.english import DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, is_plural
from readings.maths.phrases import WORD, Extent, Piece, Sentence
from readings.maths.sentences import FORMULA

JOINT = re.compile(r",? and |, ")
Words = list[re.Match[str]]


def shared_out(sentence: Sentence, extent: Extent, count: int) -> list[tuple[Piece, ...]] | None:
    """None unless the phrase lists `count` things."""
    text, (start, end) = sentence.text, extent
    joints = list(JOINT.finditer(text, start, end))[:count]
    if len(joints) < count - 1 or "and" not in joints[count - 2][0]:
        return None
    edges = [start, *(edge for joint in joints for edge in joint.span()), end][: 2 * count]
    parts = [list(WORD.finditer(text, since, until)) for since, until in zip(edges[::2], edges[1::2], strict=True)]
    if not all(parts) or any(part[-1][0].endswith("-") for part in parts):
        return None
    # "x and y are weights, and z is…" lists nothing.
    is_complete = is_plural(parts[0][-1][0]) and not any(word[0] in PREPOSITIONS for word in parts[0])
    if is_complete and (parts[-1][0][0] == FORMULA or (count == len(joints[:2]) + 1 and joints[0][0] == ", and ")):
        return None
    prefix = common_start(parts)
    parts[0] = parts[0][len(prefix) :]
    shared = [[*prefix, *article_for(part, parts[0]), *part, *common_end(part, parts[-1])] for part in parts]
    return [tuple(extents_of(words)) for words in shared]


def common_start(parts: list[Words]) -> Words:
    """What the first part has up to its last preposition, if the others have none so early."""
    first = parts[0]
    joint = max((at for at, word in enumerate(first[:-1]) if word[0] in PREPOSITIONS), default=0)
    has_article = first[joint + 1 :] and first[joint + 1][0] in DETERMINERS
    for part in parts[1:]:
        is_own_name = part[0][0] in DETERMINERS and not (has_article and is_plural(first[joint - 1][0]))
        if not joint or is_own_name or any(word[0] == first[joint][0] for word in part):
            return []
    return first[: joint + 1]


def article_for(part: Words, first: Words) -> Words:
    return first[:1] if first[0][0] == "the" and part[0][0] not in DETERMINERS | {FORMULA} else []


def common_end(part: Words, last: Words) -> Words:
    """The last part's noun, where the others lack one, and what follows that noun."""
    core = next((at for at, word in enumerate(last) if at and word[0] in FUNCTION_WORDS | {FORMULA}), len(last))
    own, named = ([word[0] for word in words if word[0] not in DETERMINERS] for words in (part, last[:core]))
    if part is last or not own or not named or any(word in PREPOSITIONS for word in own):
        return []
    lacks_noun = len(own) < len(named) and is_plural(named[-1]) and not is_plural(own[-1])
    if lacks_noun:
        return last[core - 1 :]
    stands_alone = last[0][0] in DETERMINERS and (len(own) > 1 or named[-1] == "number")
    return [] if stands_alone else last[core:]


def extents_of(words: Words) -> list[Extent]:
    extents: list[Extent] = []
    for word in words:
        is_next = extents and extents[-1][1] + 1 == word.start()
        extents.append((extents.pop()[0], word.end()) if is_next else word.span())
    return extents
