"""Text in the forms that it is compared by: without case, accents, ligatures or differences of width.

Keys, names and search terms are stored in these forms, so a change here needs a migration that makes them again.
"""

import re
import unicodedata

# Letters that Unicode does not decompose into a base letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
# Accents and vowel points; TeX's free-standing accents, as in "H¨older"; and invisible joiners.
_UNSEARCHED = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u3099\u309a¨´¸¯ˆˇ˘˙˚˜˝\xad\u200c\u200d\ufeff]")


def fold(text: str) -> str:
    """For titles and names. Every combining mark goes, in any script."""
    if text.isascii():
        return text.lower()
    return "".join(letter for letter in _in_plain_letters(text) if not unicodedata.combining(letter))


def fold_for_search(text: str) -> str:
    """For finding words. A Hangul syllable stays one character, and the marks that spell a Thai or Indic word stay."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text).translate(SEARCH_FOLDING)


def fold_case(text: str) -> str:
    """For names that an accent tells apart, as it does files. How the accent is encoded makes no difference."""
    return unicodedata.normalize("NFC", text).casefold()


def letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def decomposed(text: str) -> str:
    """In lower case, with each accent as a character of its own. Letters such as ł and æ stay."""
    return unicodedata.normalize("NFKD", text).casefold()


def _in_plain_letters(text: str) -> str:
    return decomposed(text).translate(_PLAIN_LETTERS)


class _SearchFolding(dict[int, str]):
    """A table for `str.translate` that fills itself as characters turn up."""

    def __missing__(self, code: int) -> str:
        # A free-standing accent goes first, since it would be taken apart into a space and a mark.
        parts = _in_plain_letters(_UNSEARCHED.sub("", chr(code)))
        self[code] = unicodedata.normalize("NFC", _UNSEARCHED.sub("", parts))
        return self[code]


SEARCH_FOLDING = _SearchFolding()
