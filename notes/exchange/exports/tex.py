"""Users' words and formulas in a TeX file. Words print as typed, and a formula can do nothing but set maths."""

import re
from collections.abc import Container
from textwrap import shorten

from pylatexenc.latexencode import unicode_to_latex

from notes.exchange.exports.tex_commands import COMMANDS, SHORTHANDS
from notes.exchange.exports.tex_grammar import well_formed
from notes.writing.markup.chemistry import as_plain_maths
from readings.sources.latex import escaped

WHOLE_DISPLAYS = r"(?:equation|align|alignat|gather)\*?"
_ENVIRONMENT = re.compile(
    rf"\{{(?:{WHOLE_DISPLAYS}|aligned|alignedat|gathered|split|cases|(?:sub)?array|(?:[pbBvV]|small)?matrix)\}}"
)
_ENVIRONMENT_NAME = re.compile(r"\{[A-Za-z]+\*?\}")
_TOKEN = re.compile(r"\\([A-Za-z]+)|\\.|\^\^|[#%]|\\$", re.S)
_KNOWN_SIGN = re.compile(r"""[\s\\{}|,;:!>/#%$&_'"`^~=.-]""")
# pdfTeX's Latin Modern has these.
_PRINTABLE = re.compile("[\x00-\x7f¡-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’‚“”„†‡•…‰‹›€™]")
_SYMBOLS = {raised: rf"\textsuperscript{{{plain}}}" for raised, plain in zip("⁰⁴⁵⁶⁷⁸⁹⁻", "0456789-", strict=True)} | {
    arrow: rf"\ensuremath{{\{way}arrow}}" for arrow, way in zip("↑↓←→", ("up", "down", "left", "right"), strict=True)
}


def words(text: str) -> str:
    return escaped(text)


def formula(tex: str, also: Container[str] = ()) -> str | None:
    """The TeX as it was typed, with KaTeX's shorthands spelt out. None if it holds anything else than known maths.

    `also` has further commands, and environments in their braces, that the file's preamble provides.
    """
    tex = as_plain_maths(tex)
    if not all(_is_known(token, also) for token in _TOKEN.finditer(tex)):
        return None
    spelt_out = _TOKEN.sub(lambda token: token[0] if token[1] in also else SHORTHANDS.get(token[1], token[0]), tex)
    return well_formed(re.sub(r"\n\s*\n", "\n", spelt_out))


def _is_known(token: re.Match[str], also: Container[str]) -> bool:
    if (name := token[1]) in ("begin", "end"):
        environment = _ENVIRONMENT_NAME.match(token.string, token.end())
        return bool(environment and (_ENVIRONMENT.fullmatch(environment[0]) or environment[0] in also))
    if name:
        return name in COMMANDS or name in SHORTHANDS or name in also
    return token[0][0] == "\\" and bool(_KNOWN_SIGN.fullmatch(token[0][1:]))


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
