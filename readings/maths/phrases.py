"""Cuts the name of a thing out of a sentence, in which each formula is one character."""

import re
from dataclasses import dataclass

from readings.maths.english import (
    AUXILIARIES,
    DETERMINERS,
    EMPTY_NOUNS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    VERBS_AND_NOUNS,
    Vocabulary,
    is_plural,
)
from readings.maths.sentences import DISPLAY
from readings.maths.sentences import FORMULA as F

Extent = tuple[int, int]
Piece = Extent | str  # of the text, or words of our own

WORD = re.compile(r"\S+")
PLAIN_WORD = re.compile(rf"[“\"]?[\w{F}][\w{F}’'/-]*[”\"]?")
AFTER_SUBJECT = "is|are|be|being|the|an?|its|as|to|for|[a-z]+s|denote|represent"
NEXT_SYMBOL = rf"{F}(?:(?:,|,? and) {F}){{0,6}}(?:,| (?:{AFTER_SUBJECT})\b)"
CLAUSE_END = re.compile(
    rf"[;:]|[.?!](?: |$)|,? (?:and|or|with) (?:let |by |use )?{NEXT_SYMBOL}"
    r"|,? and (?:we|let|it|is|are|can|has|then|thus|so|there|hence|assume|suppose|set|define|denote|consider|note)\b"
    r"|,? (?:where|while|whereas|such that|so that|so|because|since|but|then|when|respectively|i\.e|e\.g|as in"
    r"|as (?:shown|defined|described|follows|well)|given by|defined (?:as|by|in)|and defined)\b|(?<!one)(?<!\d),? if\b"
    rf"|,? and the (?:[\w-]+,? ){{1,4}}(?:{F}[ ,]|is\b|are\b)| [(\[]| ?[—–] |—"
)
EXPLAINING = re.compile(r"\b(?:where|here|let|letting|in which|suppose)\b", re.IGNORECASE)
DEFINING = re.compile(rf"{F} (?:is|are|be|denotes?|represents?|the) ")
CLAUSE_START = re.compile(r"[,;:(] ?|\b(?:and|where|that|which|then|while|if|when|so|[Tt]hen|[Hh]ence|[Tt]hus) ")
LOOSE_END = re.compile(r"(?:ed|given|chosen|\b(?:satisfying|occurring|involving|to ensure|to satisfy))$")
COLLECTIONS = {"set", "sequence", "vector", "matrix", "list", "batch", "collection", "family", "number"}
AMOUNTS = {"amount", "fraction", "degrees", "speed", "rate", "angle", "coefficient", "elasticity", "moment", "index"}
MAX_MEANING_WORDS = 18
MAX_NAME_WORDS = 5
MIN_CUT_WORDS = 2
PHRASE_REACH_CHARACTERS = 220


@dataclass(frozen=True)
class Sentence:
    """It stands from `start` to `end` of `text`, which is the whole paper's. So are all offsets."""

    text: str
    start: int
    end: int
    words: Vocabulary

    def __getitem__(self, extent: Extent) -> str:
        return self.text[extent[0] : extent[1]]

    def before(self, at: int, reach: int) -> str:
        return self.text[max(self.start, at - reach) : at]

    def after(self, at: int) -> str:
        return self.text[at : self.end]

    def match(self, pattern: re.Pattern[str], at: int) -> re.Match[str] | None:
        return pattern.match(self.text, at, self.end)

    def explains(self, at: int) -> bool:
        """Whether a word such as "where" has announced definitions by here."""
        return bool(EXPLAINING.search(self.text, self.start, at)) or self.text.startswith("with ", self.start)

    def defines(self, at: int) -> bool:
        """Whether something has been said of another symbol by here."""
        return bool(DEFINING.search(self.text, self.start, at))

    def phrase_after(self, start: int, limit: int | None = None, *, is_list: bool = False) -> Extent | None:
        """From `start` to the end of its clause. `is_list` lets it run on past commas."""
        limit = min(limit or self.end, start + PHRASE_REACH_CHARACTERS)
        stop = CLAUSE_END.search(self.text, start, limit)
        end = before_stray_bracket(self.text, start, stop.start() if stop else limit)
        found = list(WORD.finditer(self.text, start, end))
        if not is_list:
            found = found[: self._length_of_phrase([word[0] for word in found])]
        is_cut = bool(found) and self.text[found[-1].end() : found[-1].end() + 1] in (" ", DISPLAY)
        found = found[: length_without_loose_end([word[0].rstrip(",") for word in found], is_cut=is_cut)]
        return (start, found[-1].end() - found[-1][0].endswith(",")) if found else None

    def _length_of_phrase(self, found: list[str]) -> int:
        is_complete = False  # a comma between adjectives ends nothing
        for count, word in enumerate(found[:MAX_MEANING_WORDS], 1):
            is_complete = is_complete or count > MAX_NAME_WORDS or F in word or self.words.is_noun(word.rstrip(","))
            if word.endswith(",") and is_complete:
                return count
        if len(found) <= MAX_MEANING_WORDS:
            return len(found)
        joints = [at for at in range(MIN_CUT_WORDS, MAX_MEANING_WORDS + 1) if starts_part(found[at])]
        clauses = [at for at in joints if found[at] not in PREPOSITIONS]
        return clauses[0] if clauses else joints[-1] if joints else MAX_MEANING_WORDS

    def name_before(self, end: int, limit: int = 0) -> Extent | None:
        """The noun that ends at `end` with its adjectives and article, as in "the number of hidden units"."""
        name = self._noun_phrase_before(end, limit)
        if not name or self.before(name[0], len(" of ")) != " of " or self[name].split()[0] in DETERMINERS:
            return name
        owner = self._noun_phrase_before(name[0] - len(" of "), limit)
        holder = self[owner].split()[-1] if owner else ""
        is_one_name = holder in AMOUNTS or (holder in COLLECTIONS and is_plural(self[name]))
        return (owner[0], end) if owner and is_one_name else name

    def _noun_phrase_before(self, end: int, limit: int) -> Extent | None:
        found = list(WORD.finditer(self.text, max(limit, self.start, end - PHRASE_REACH_CHARACTERS), end))
        plain = [word[0].lstrip("(").lower() for word in found]
        if not found or not PLAIN_WORD.fullmatch(plain[-1]) or plain[-1] in EMPTY_NOUNS or plain[-1].endswith("’s"):
            return None
        last, previous = found[-1][0].strip('(“”"'), "".join(plain[-2:-1])
        if not self.words.is_noun(last) or self.words.is_verb(plain[-1], previous):
            return None
        first = len(found) - 1
        while first and len(found) - first < MAX_NAME_WORDS and found[first][0][0] != "(":
            if not self._describes(plain, first - 1):
                break
            first -= 1
        has_article = first > 0 and plain[first - 1] in DETERMINERS and found[first][0][0] != "("
        may_be_verb = first == len(found) - 1 and (plain[-1] in VERBS_AND_NOUNS or plain[-1].endswith("ing"))
        is_last_of_several = is_plural(last) and first < len(found) - 1  # as in "the second term contributes"
        if (is_last_of_several or not has_article) and not self.words.is_noun(last, surely=True):
            return None
        if previous == F and not has_article:
            return None
        if not has_article and may_be_verb and previous not in PREPOSITIONS - {"to", "by"} | {"given"}:
            return None
        first -= has_article
        return found[first].start() + found[first][0].startswith("("), end

    def _describes(self, plain: list[str], at: int) -> bool:
        """Whether this word can stand between an article and its noun."""
        word, previous = plain[at], plain[at - 1] if at else ""
        if word == F:  # as in "an n × n matrix"
            return previous in DETERMINERS or self.words.is_adjective(previous)
        if word in FUNCTION_WORDS or word.isdecimal() or not PLAIN_WORD.fullmatch(word):
            return False
        if previous in DETERMINERS or self.words.is_compound(word, plain[at + 1]):
            return True
        if word.endswith(("ed", "ing")) or word in ("learnt", "known", "chosen"):
            is_participle = word.endswith("ed") and (previous in PREPOSITIONS | {"and"} or previous.endswith("ed"))
            return self.words.is_adjective(previous) or is_participle or not self.words.is_verb(word, previous)
        is_verb = self.words.is_verb(word, previous) and not self.words.is_adjective(previous)
        return not (is_verb or (is_plural(word) and "-" not in word) or word.endswith("ly"))

    def subject_before(self, end: int, *, whole: bool = False) -> Extent | None:
        """A name with what prepositions add to it, as in "the output of the last layer", which ends at `end`.

        Unless it must be the `whole` subject of its clause, the last name alone will do.
        """
        clause = CLAUSE_START.split(self.before(end, PHRASE_REACH_CHARACTERS))[-1]
        start, found = end - len(clause), clause.lower().split()
        core = next((at for at, word in enumerate(found) if word in PREPOSITIONS or word == F), len(found))
        if core and len(found) <= MAX_MEANING_WORDS and not (AUXILIARIES | {"we", "it"}).intersection(found):
            name = self.name_before(start + len(" ".join(found[:core])), start)
            if name and name[0] == start:
                return start, end
        name = self.name_before(end)
        is_object = name and "".join(self.before(name[0], PHRASE_REACH_CHARACTERS).split()[-1:]) in PREPOSITIONS
        return None if whole and is_object else name


def starts_part(word: str) -> bool:
    return word in PREPOSITIONS - {"of", "than"} or word in ("that", "which", "and", "whose")


def before_stray_bracket(text: str, start: int, end: int) -> int:
    """Where the brackets close within which the phrase stands, or else `end`."""
    depth = 0
    for at in range(start, end):
        depth += (text[at] == "(") - (text[at] == ")")
        if depth < 0:
            return at
    return end


def length_without_loose_end(found: list[str], *, is_cut: bool) -> int:
    """How many words are left without an ending such as "which is computed by"."""
    length = len(found)
    while length and found[length - 1] in FUNCTION_WORDS - {"one", "it", "them", "itself"}:
        length -= 1
    is_open = length > 1 and (is_cut or length < len(found))
    if is_open and LOOSE_END.search(" ".join(found[:length])):
        return length_without_loose_end(found[: length - 1], is_cut=False)
    if AUXILIARIES.intersection(found[length:]):  # what is left of that clause has no verb
        return next((at for at in range(1, length) if found[at] in ("that", "which", "whose")), length)
    return length
