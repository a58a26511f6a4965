"""Cuts the name of a thing out of a sentence, in which each formula is one character."""

import re

from readings.maths.english import (
    ADJECTIVES,
    AUXILIARIES,
    DETERMINERS,
    EMPTY_NOUNS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    VERBS_AND_NOUNS,
    Vocabulary,
    is_plural,
)
from readings.maths.sentences import FORMULA as F

Extent = tuple[int, int]

WORD = re.compile(r"\S+")
PLAIN_WORD = re.compile(rf"[“\"]?[\w{F}][\w{F}’'/-]*[”\"]?")
NEXT_SYMBOL = rf"{F}(?:(?:,|,? and) {F}){{0,6}}(?:,| (?:is|are|be|the|an?|its|as|to|for|[a-z]+s|denote|represent)\b)"
CLAUSE_END = re.compile(
    rf"[;:]|[.?!](?: |$)|,? (?:and|or|with) (?:let |by |use )?{NEXT_SYMBOL}|,? and (?:we|let|it|is|are|can|has|then|thus|so|there|hence)\b"
    r"|,? (?:where|while|whereas|such that|so that|so|because|since|but|then|if|when|respectively|i\.e|e\.g|as in"
    r"|as (?:shown|defined|described|follows|well)|given by|defined (?:as|by|in)|and defined)\b"
    rf"|,? and the (?:[\w-]+ ){{1,4}}(?:{F} )?(?:is|are)\b| [(\[]| ?[—–] |—|\)(?<![\w{F}]\w\))"
)
MAX_MEANING_WORDS = 16
MAX_NAME_WORDS = 5
MIN_CUT_WORDS = 2
PHRASE_REACH_CHARACTERS = 220


def phrase_after(text: str, start: int, limit: int, words: Vocabulary, *, is_list: bool = False) -> Extent | None:
    """From `start` to the end of its clause. `is_list` lets it run on past commas."""
    limit = min(limit, start + PHRASE_REACH_CHARACTERS)
    end = stop.start() if (stop := CLAUSE_END.search(text, start, limit)) else limit
    found = list(WORD.finditer(text, start, end))
    for count, word in enumerate(found, 1):
        # A comma between adjectives ends nothing.
        is_complete = any(words.is_noun(each[0].rstrip(",")) or F in each[0] for each in found[:count])
        if word[0].endswith(",") and not is_list and (is_complete or count > MAX_NAME_WORDS):
            found = found[:count]
            break
    if len(found) > MAX_MEANING_WORDS and not is_list:
        joints = [at for at in range(MIN_CUT_WORDS, MAX_MEANING_WORDS + 1) if starts_part(found[at][0])]
        found = found[: joints[-1] if joints else MAX_MEANING_WORDS]
    while found and found[-1][0].rstrip(",") in FUNCTION_WORDS - {"one", "it", "them"}:
        found.pop()
    return (start, found[-1].end() - found[-1][0].endswith(",")) if found else None


def starts_part(word: str) -> bool:
    return word in PREPOSITIONS - {"of"} or word in ("that", "which", "and", "whose")


def name_before(text: str, limit: int, end: int, words: Vocabulary, *, with_of: bool = True) -> Extent | None:
    """The noun that ends at `end` with its adjectives and article, as in "the number of hidden units"."""
    found = list(WORD.finditer(text, max(limit, end - PHRASE_REACH_CHARACTERS), end))
    plain = [word[0].lstrip("(").lower() for word in found]
    if not found or not PLAIN_WORD.fullmatch(found[-1][0].lstrip("(")) or plain[-1] in EMPTY_NOUNS:
        return None
    last, previous = found[-1][0].strip('(“”"'), plain[-2] if plain[1:] else ""
    is_order = not previous and plain[-1] in VERBS_AND_NOUNS
    if is_order or not words.is_noun(last) or words.is_verb(plain[-1], previous):
        return None
    first = len(found) - 1
    while (
        first
        and len(found) - first < MAX_NAME_WORDS
        and found[first][0][0] != "("
        and describes(plain, first - 1, words)
    ):
        first -= 1
    has_article = first > 0 and plain[first - 1] in DETERMINERS and found[first][0][0] != "("
    if not has_article and not words.is_noun(last, surely=True):
        return None
    first -= has_article
    start = found[first].start() + found[first][0].startswith("(")
    if with_of and first > 1 and plain[first - 1] == "of" and not has_article:
        owner = name_before(text, limit, found[first - 2].end(), words, with_of=False)
        if owner and re.fullmatch(
            r"number|set|sequence|vector|matrix|list|pair|batch|amount|fraction", plain[first - 2]
        ):
            start = owner[0]
    return start, end


def describes(plain: list[str], at: int, words: Vocabulary) -> bool:
    """Whether this word can stand between an article and its noun."""
    word, previous = plain[at], plain[at - 1] if at else ""
    if word in FUNCTION_WORDS or word == F or word.isdecimal() or not PLAIN_WORD.fullmatch(word):
        return False
    if word.endswith(("ed", "ing")) or word in ("learnt", "known", "chosen"):
        return (
            previous in DETERMINERS
            or previous in ADJECTIVES
            or not words.is_verb(word, previous)
            or (word.endswith("ed") and previous in PREPOSITIONS)
        )
    return not (
        words.is_verb(word, previous)
        or (is_plural(word) and "-" not in word)
        or (word.endswith("ly") and previous not in DETERMINERS)
    )


def subject_before(text: str, limit: int, end: int, words: Vocabulary) -> Extent | None:
    """A name with what prepositions add to it, as in "the output of the last layer", which ends at `end`."""
    limit = max(limit, end - PHRASE_REACH_CHARACTERS)
    clause = re.split(r"[,;:(] ?|\b(?:and|where|that|which|then|while|if|when|so) ", text[limit:end])[-1]
    start, found = end - len(clause), clause.split()
    if not found or len(found) > MAX_MEANING_WORDS or any(word.lower() in AUXILIARIES | {"we", "it"} for word in found):
        return name_before(text, limit, end, words)
    core = next((at for at, word in enumerate(found) if word.lower() in PREPOSITIONS or word == F), len(found))
    if core and (name := name_before(text, start, start + len(" ".join(found[:core])), words)) and name[0] == start:
        return start, end
    return name_before(text, limit, end, words)


def shared_out(text: str, extent: Extent, count: int) -> list[list[Extent]] | None:
    """The pieces of each one's name in a list, as "the input | vectors" and "the | output vectors"."""
    start, end = extent
    joints = list(re.compile(r",? and |, ").finditer(text, start, end))[:count]
    if len(joints) < count - 1 or "and" not in joints[count - 2][0]:
        return None
    end = joints[count - 1].start() if len(joints) == count else end
    edges = [start, *(edge for joint in joints[: count - 1] for edge in joint.span()), end]
    parts = list(zip(edges[::2], edges[1::2], strict=True))
    last = list(WORD.finditer(text, *parts[-1]))
    if not last:
        return None
    core = next((at for at, word in enumerate(last) if at and (word[0] in FUNCTION_WORDS or word[0] == F)), len(last))
    named = [word for word in last[:core] if word[0] not in DETERMINERS]
    article = [(start, start + 3)] if text.startswith("the ", start) else []
    shared = []
    for since, until in parts:
        own = [word for word in text[since:until].split() if word not in DETERMINERS]
        pieces = [*(article if text[since:until].split()[:1] == own[:1] else []), (since, until)]
        if own and until != end and not any(word in PREPOSITIONS for word in own):
            shares_noun = len(own) < len(named) and is_plural(named[-1][0]) and not is_plural(own[-1])
            if shares_noun or core < len(last):
                pieces.append((last[core - shares_noun].start(), end))
        shared.append(pieces)
    return shared
