"""Users' words and formulas in a TeX file. Words print as typed, and a formula can do nothing but set maths."""

import re
from collections.abc import Container, Iterator
from textwrap import shorten

from pylatexenc.latexencode import unicode_to_latex

from notes.exchange.exports.tex_commands import COMMANDS, SHORTHANDS
from notes.exchange.exports.tex_grammar import TOKEN, WHOLE_DISPLAYS, well_formed
from notes.writing.markup.chemistry import as_plain_maths
from readings.sources.latex import escaped

_ENVIRONMENT = re.compile(
    rf"\{{(?:{WHOLE_DISPLAYS}|aligned|alignedat|gathered|split|cases|(?:sub)?array|(?:[pbBvV]|small)?matrix)\}}"
)
_KNOWN_SIGN = re.compile(r"""[\s\\{}|,;:!>/#%$&_'"`^~=.-]""")
# Words that were copied from a PDF can hold these, and TeX stops at them.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
# pdfTeX's Latin Modern has these.
_PRINTABLE = re.compile("[\x00-\x7f¡-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’‚“”„†‡•…‰‹›€™]")
_SYMBOLS = {raised: rf"\textsuperscript{{{plain}}}" for raised, plain in zip("⁰⁴⁵⁶⁷⁸⁹⁻", "0456789-", strict=True)} | {
    arrow: rf"\ensuremath{{\{way}arrow}}" for arrow, way in zip("↑↓←→", ("up", "down", "left", "right"), strict=True)
}


def words(text: str) -> str:
    return escaped(_CONTROL.sub(" ", text))


def formula(tex: str, also: Container[str] = ()) -> str | None:
    """The TeX as it was typed, with KaTeX's shorthands spelt out. None if it holds anything else than known maths.

    `also` has further commands, and environments in their braces, that the file's preamble provides.
    Take nothing out of the result: what stood on either side could join into another command.
    """
    spelt_out = "".join(_spelt_out(token, also) for token in TOKEN.findall(as_plain_maths(tex)))
    safe = well_formed(re.sub(r"\n\s*\n", "\n", _CONTROL.sub(" ", spelt_out).strip()))
    # TeX reads ^^69 as an "i" wherever it stands, even straight after a backslash.
    if safe is None or "^^" in safe or {"#", "%"} & set(TOKEN.findall(safe)):
        return None
    return safe if all(_is_known(name) or name in also for name in names_in(safe)) else None


def names_in(tex: str) -> Iterator[str]:
    """Of its commands, and in braces of its environments."""
    commands = (token for token in TOKEN.findall(tex) if token[0] == "\\")
    return (re.sub(r"^\\(?:(?:begin|end)(?=\{))?", "", command) for command in commands)


def _spelt_out(token: str, also: Container[str]) -> str:
    return SHORTHANDS.get(token[1:], token) if token[0] == "\\" and token[1:] not in also else token


def _is_known(name: str) -> bool:
    return name in COMMANDS or bool(_ENVIRONMENT.fullmatch(name) or _KNOWN_SIGN.fullmatch(name))


def printed_as_source(tex: str) -> str:
    """A line for the account of what an export leaves out."""
    return f"The typesetting of a formula, which is printed as its source: {shorten(tex, 100, placeholder=' …')}"


def declarations(text: str) -> list[str]:
    """pdfTeX stops at a character that it does not know. These give it a symbol, or else the code point, to print."""
    stand_ins = {f"{ord(character):04X}": _stand_in(character) for character in _unknown(text)}
    return [rf"\DeclareUnicodeCharacter{{{code}}}{{{each or f'[U+{code}]'}}}" for code, each in stand_ins.items()]


def unprintable(text: str) -> list[str]:
    return [character for character in _unknown(text) if not _stand_in(character)]


def _unknown(text: str) -> list[str]:
    return sorted(set(_PRINTABLE.sub("", text)))


def symbol(character: str) -> str:
    """The known maths that sets it, if there is any."""
    found = re.fullmatch(r"\\ensuremath\{(.+)\}", unicode_to_latex(character, unknown_char_warning=False))
    return (found and formula(found[1])) or ""


def _stand_in(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    if maths := symbol(character):
        return rf"\ensuremath{{{maths}}}"
    return " " if character.isspace() else ""
