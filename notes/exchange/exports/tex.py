"""Users' words and formulas in a TeX file. Words print as typed, and a formula can do nothing but set maths."""

import re
from collections.abc import Container
from textwrap import shorten

from pylatexenc.latexencode import unicode_to_latex

from notes.exchange.exports.tex_commands import COMMANDS, SHORTHANDS
from notes.writing.markup.chemistry import as_plain_maths
from readings.sources.latex import escaped

WHOLE_DISPLAYS = r"(?:equation|align|alignat|gather)\*?"
_ENVIRONMENT = re.compile(
    rf"\{{(?:{WHOLE_DISPLAYS}|aligned|alignedat|gathered|split|cases|(?:sub)?array|(?:[pbBvV]|small)?matrix)\}}"
)
_ENVIRONMENT_NAME = re.compile(r"\{[A-Za-z]+\*?\}")
# KaTeX takes these as a script without braces, and TeX does not.
_BARE_SCRIPT = re.compile(r"(?<!\\)([_^])\s*(\\(?:boldsymbol|bm|operatorname)\s*\{(?:[^{}]|\{[^{}]*\})*\})")
_TOKEN = re.compile(r"\\([A-Za-z]+)|\\.|\^\^|[{}#%$&]|\\$", re.S)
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
    tex = _BARE_SCRIPT.sub(r"\1{\2}", as_plain_maths(tex))
    depth = 0
    environments: list[str] = []
    for token in _TOKEN.finditer(tex):
        name = token[1]
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if (
            depth < 0
            or token[0] in ("^^", "#", "%", "\\", r"\(", r"\)", r"\[", r"\]")
            or (token[0] == "$" and not depth)
            or (token[0] == "&" and not environments)
        ):
            return None
        if name and name not in COMMANDS and name not in SHORTHANDS and name not in also:
            return None
        if name in ("begin", "end"):
            environment = _ENVIRONMENT_NAME.match(tex, token.end())
            if not environment or not (_ENVIRONMENT.fullmatch(environment[0]) or environment[0] in also):
                return None
            if name == "begin":
                environments.append(environment[0])
            elif not environments or environments.pop() != environment[0]:
                return None
    if depth or environments:
        return None
    spelt_out = _TOKEN.sub(lambda token: token[0] if token[1] in also else SHORTHANDS.get(token[1], token[0]), tex)
    return re.sub(r"\n\s*\n", "\n", spelt_out)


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
