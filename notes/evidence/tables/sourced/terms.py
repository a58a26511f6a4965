"""The words, numerals and signs by which a source and a page are compared."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from notes.evidence.tables.numbers import with_carets
from readings.pdf.typeset import Piece

TERM = re.compile(r"\d+(?:[, ]\d{3}(?![\d]))*(?:\.\d+)?|\.\d+|[^\W\d_]+|±|(?<![\w)])[-−–](?=\s?\.?\d)")
SPACE_EMS = 0.12
THIN_SPACE_EMS = 0.22


class Term(NamedTuple):
    """`pieces` are the positions of those that print it."""

    text: str
    pieces: range


def terms_of(text: str) -> list[str]:
    return [_folded(found[0]) for found in TERM.finditer(with_carets(text))]


def spelling(text: str) -> str:
    """The same for two texts that differ only in case, spaces and punctuation."""
    return "".join(terms_of(text))


def is_same_name(written: str, shown: str) -> bool:
    """A raised number in the source may be a citation that was typed by hand, which the page's reading drops."""
    return spelling(shown) in (spelling(written), spelling(re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", "", written)))


def terms_printed(pieces: Sequence[Piece]) -> list[Term]:
    text, owners = "", list[int]()
    for place, piece in enumerate(pieces):
        part = (_between(pieces[place - 1], piece) if place else "") + with_carets(piece.text)
        text += part
        owners += [place] * len(part)
    return [
        Term(_folded(found[0]), range(owners[found.start()], owners[found.end() - 1] + 1))
        for found in TERM.finditer(text)
    ]


def gap(left: Piece, right: Piece) -> float:
    """In ems; endless unless one follows the other on a line."""
    size = max(left.size, right.size, 1)
    follows = abs(left.baseline - right.baseline) < 0.7 * size and right.left > left.left
    return (right.left - left.right) / size if follows else float("inf")


def is_raised(before: Piece, piece: Piece) -> bool:
    return 0.2 * before.size < before.baseline - piece.baseline < 0.7 * before.size and piece.size < before.size


def leaves_a_number(before: Piece, piece: Piece) -> bool:
    """As a subscript does, whose digits are not those of the number before it."""
    return before.text[-1].isdigit() and abs(before.baseline - piece.baseline) > 0.1 * before.size


def _between(left: Piece, right: Piece) -> str:
    if is_raised(left, right) or leaves_a_number(left, right):
        return "^"
    if gap(left, right) < SPACE_EMS and not right.spaced:
        return ""
    # Only a thin space can stand inside a number.
    return " " if gap(left, right) < THIN_SPACE_EMS else "\n"


def _folded(term: str) -> str:
    plain = unicodedata.normalize("NFKD", term).casefold().replace("−", "-").replace("–", "-")
    return "".join(char for char in plain if char not in ", " and not unicodedata.combining(char))
