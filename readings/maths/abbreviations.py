"""Finds where a paper spells out an abbreviation: "recurrent neural network (RNN)", or the other way round."""

import re

from readings.maths.english import FUNCTION_WORDS
from readings.maths.model import Abbreviation
from readings.maths.sentences import Sentences

SHORT = r"[A-Za-z][A-Za-z0-9]{0,9}(?:[-/&][A-Za-z0-9]{1,8}){0,2}"
BRACKETED = re.compile(
    rf"\((?:or |i\.e\.,? |a\.k\.a\.? |henceforth |abbreviated (?:as )?)?“?({SHORT})”?(?:\)|[,;] | for short\))"
)
EXPLAINED = re.compile(
    rf"(?<![\w-])({SHORT})(?: \(|,? (?:which )?(?:stands for|is short for|short for) )"
    r"([A-Za-z][A-Za-z ’'-]{5,90})(?=[),.;])"
)
WORD = re.compile(r"[^\W_]+(?:[’']s)?")
PLAIN = re.compile(r"[\w ,’'&/–-]+")
CITATION = re.compile(r" ?(?:\[[^\[\]]{1,20}\] ?|\([^()]{1,40}\d{4}[a-z]?\) ?)?$")
MAX_SHORT_CHARACTERS = 12
REACH_CHARACTERS = 140
MIN_SURE_LETTERS = 3
MAX_SKIPPED_WORDS = 1  # that give no letter, apart from words such as "of"


def find_abbreviations(sentences: Sentences) -> list[Abbreviation]:
    text, found = with_lone_letters(sentences), list[tuple[int, str, str]]()
    for match in BRACKETED.finditer(text):
        if is_short(match[1]):
            before = text[max(sentences.around(match.start())[0], match.start() - REACH_CHARACTERS) : match.start()]
            phrase = re.split(r"[.;:()\[\]]", CITATION.sub("", before, count=1))[-1].rstrip('”" ')
            found.append((match.start(), match[1], spelt_out(match[1], phrase)))
    for match in EXPLAINED.finditer(text):
        if is_short(match[1]) and spelt_out(match[1], match[2]) == re.sub("^(?:the|an?) ", "", match[2]):
            found.append((match.start(), match[1], spelt_out(match[1], match[2])))
    first: dict[str, Abbreviation] = {}
    for at, short, meaning in sorted(found):
        if short.endswith("s") and meaning.endswith("s"):
            short, meaning = short[:-1], singular(meaning)
        if PLAIN.fullmatch(meaning) and short.lower() not in first:
            extent = sentences.around(at)
            first[short.lower()] = Abbreviation(short, meaning, sentences.words(*extent), *sentences.place(*extent))
    return list(first.values())


def with_lone_letters(sentences: Sentences) -> str:
    """The text with each formula of one letter spelt out, as in "k-nearest neighbours"."""
    text = list(sentences.text)
    for at, span in sentences.formulas.items():
        if span.end - span.start == 1:
            text[at] = sentences.printed.text[span.start]
    return "".join(text)


def is_short(word: str) -> bool:
    return sum(map(str.isupper, word)) > 1 and len(word) <= MAX_SHORT_CHARACTERS and not re.fullmatch("[IVX]+", word)


def singular(words: str) -> str:
    return (
        re.sub(r"ies$", "y", words)
        if words.endswith("ies")
        else re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<![si])s$", "", words)
    )


def spelt_out(short: str, phrase: str) -> str:
    """The end of the phrase whose words give the short form's letters in order, or nothing.

    Each word gives its first letter and perhaps later ones. The reading that takes the most first letters wins.
    """
    letters = re.sub(r"(?<=[A-Z])s$|[^A-Za-z0-9]", "", short).lower()
    words = list(WORD.finditer(phrase))[-(len(letters) + 5) :]
    # For each count of letters still to be found and of words skipped, the fewest letters taken from within words.
    costs = {(len(letters), 0): 0}
    best: tuple[int, int] | None = None
    for word in reversed(words):
        lower, following = word[0].lower(), dict[tuple[int, int], int]()
        for (left, skipped), cost in costs.items():
            options = [
                ((left - count, skipped), cost + count - 1)
                for count in range(1, left + 1)
                if gives(lower, letters[left - count : left])
            ]
            is_minor = lower in FUNCTION_WORDS and left < len(letters)
            options.append(((left, skipped + (not is_minor)), cost + 2 * (not is_minor)))
            for state, total in options:
                if not state[0] and lower not in FUNCTION_WORDS and (not best or total < best[0]):
                    best = total, word.start()
                if state[0] and state[1] <= MAX_SKIPPED_WORDS and total < following.get(state, total + 1):
                    following[state] = total
        costs = following
    if not best:
        return ""
    meaning = phrase[best[1] :].strip()
    # Another abbreviation that lends a single letter, as in "English MMLU (EM)", agrees by chance.
    is_chance = len(letters) < MIN_SURE_LETTERS and any(is_short(word) for word in WORD.findall(meaning))
    is_chance = is_chance or meaning.split()[-1] in FUNCTION_WORDS
    return meaning if len(meaning) > len(short) + 2 and short not in meaning and not is_chance else ""


def gives(word: str, letters: str) -> bool:
    rest = iter(word[1:])
    return word[0] == letters[0] and all(letter in rest for letter in letters[1:])
