"""Words and names as the values of BibTeX's fields, which pdfLaTeX can set and which can do nothing else."""

import re
import unicodedata
from functools import lru_cache
from urllib.parse import quote

from pylatexenc.latexencode import unicode_to_latex

from notes.exchange.exports import tex
from notes.writing import markup
from readings.sources.bibtex_fields import field_text
from readings.sources.latex import STYLES, verbatim
from readings.sources.names import SUFFIX
from readings.sources.people import OTHERS, Name, whole_name

# Accents, letters and signs that LaTeX knows with no package.
TEXT_COMMANDS = (STYLES - {"enquote", "ensuremath", "mkbibemph", "mkbibitalic", "mkbibquote", "text"}) | frozenset(
    """b c d H k r t u v aa AA ae AE dh DH dj DJ i j l L ng NG o O oe OE ss th TH S P dag ddag dots ldots copyright
    pounds slash TeX LaTeX textasciicircum textasciitilde textbackslash textbar textbraceleft textbraceright
    textbullet textcopyright textdegree textellipsis textemdash textendash textgreater textless textperiodcentered
    textquotedblleft textquotedblright textquoteleft textquoteright textquotesingle textregistered texttimes
    texttrademark textunderscore""".split()  # noqa: SIM905
)
ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327", "`'^~=u.\"rHvdc", strict=True)
)
SIGNS = {"−": "-", "′": "'", "″": "''", "µ": r"\mu", "∆": r"\Delta", "⋅": r"\cdot", "∗": "*", "⁻": "^-", "⁺": "^+"}
SIGNS |= {"₋": "_-", "₊": "_+", "⁽": "^(", "⁾": "^)", "₍": "_(", "₎": "_)"}
SIGNS |= {raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹") if digit not in (1, 2, 3)}
SIGNS |= {lowered: f"_{digit}" for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")}
_PIECE = re.compile(
    r"\\url\{(?P<address>[^{}]*)\}|\$(?P<maths>(?:\\.|[^$\\])+)\$|\\\((?P<parenthesised>.+?)\\\)"
    r"|\\(?P<command>[a-zA-Z]+)|\\(?P<sign>.?)|(?P<bare>[%&#_^$])"
)
_BEYOND_LATIN = re.compile("[^\x00-\x7f¡-ÿĀ-ž–—‘’“”†‡•…‰€™]")


def plain(text: str) -> str:
    return _BEYOND_LATIN.sub(lambda found: _in_text(found[0]), tex.words(text))


def with_maths(text: str, *, keep_capitals: bool = False) -> str:
    """Styles put titles into lower case, except for what stands in braces."""
    if "$" not in text and "\\" not in text:
        return _protected(text) if keep_capitals else plain(text)
    pieces = []
    for span in markup.segments(text):
        is_formula = span.kind == "math" and not span.display
        if is_formula and (safe := _formula(span.content)):
            pieces.append(f"{{${safe}$}}" if keep_capitals else f"${safe}$")
        else:
            pieces.append((_protected if keep_capitals else plain)(text[span.start : span.end]))
    return "".join(pieces)


def as_it_came(written: str) -> str:
    """A bibliography's own spelling, with its braces and its maths; or its words, if it holds an unknown command."""
    try:
        spelt = _PIECE.sub(_checked, written)
    except LookupError:
        return with_maths(field_text(written))
    if not _is_balanced(spelt) or not _is_balanced(re.sub(r"\\[\\{}]", "", spelt)):
        return with_maths(field_text(written))
    return _BEYOND_LATIN.sub(lambda found: _in_text(found[0]), spelt)


def address(text: str, also_safe: str = "") -> str:
    """Styles print these fields as they are, so what could be a command is percent-encoded."""
    return quote(text, safe=f"/:;,()+@!*'{also_safe}")


def name(person: Name, *, with_prefix: bool) -> str:
    """`with_prefix` says that the entry's options have every particle begin its name."""
    if person == OTHERS:
        return "others"
    if "family" not in person:
        whole = whole_name(person)
        if "unsplit" in person and (suffix := SUFFIX.search(whole)) and "," not in whole:
            *given, family = whole[: suffix.start()].split()
            return name({"family": family, "given": " ".join(given), "suffix": suffix[1]}, with_prefix=False)
        return f"{{{_letters(whole)}}}" if "literal" in person else _part(whole)
    family, particle = person["family"], person.get("particle", "")
    if person.get("particle_leads") and not with_prefix:
        family, particle = f"{particle} {family}", ""
    # BibTeX takes any word in lower case for a particle, and a name with no comma for given and family.
    is_unclear = " " in family and (not person.get("given") or any(word[0].islower() for word in family.split()[:-1]))
    last = " ".join(filter(None, [_part(particle), f"{{{_letters(family)}}}" if is_unclear else _part(family)]))
    rest = [person["suffix"], person.get("given", "")] if person.get("suffix") else filter(None, [person.get("given")])
    return ", ".join([last, *(_part(part) or "{}" for part in rest)])


def one_item(spelt: str) -> str:
    """In a list of people, publishers or places, "and" would begin another."""
    return re.sub(r"(?i)(?<!\S)and(?!\S)", r"{\g<0>}", spelt)


def _part(words: str) -> str:
    """BibTeX would take some for a name that is turned round."""
    return f"{{{_letters(words)}}}" if re.search("[,;=]", words) else one_item(_letters(words))


def _letters(words: str) -> str:
    """BibTeX cuts names into initials and labels byte by byte, which would tear a UTF-8 letter apart."""
    return re.sub(r"[^\x00-\x7f]", lambda found: _in_text(found[0]), tex.words(words))


def _protected(text: str) -> str:
    def braced(word: re.Match[str]) -> str:
        is_kept = word[0] != word[0].lower() or _BEYOND_LATIN.search(word[0])
        spelt = plain(word[0])
        # To BibTeX, a brace before a backslash opens a letter, whose case it may change.
        return (f"{{{{{spelt}}}}}" if spelt.startswith("\\") else f"{{{spelt}}}") if is_kept else spelt

    return re.sub(r"\w+(?:['’]\w+)*|\W+", braced, text)


def _checked(piece: re.Match[str]) -> str:
    text = piece[str(piece.lastgroup)]
    match piece.lastgroup:
        case "address":
            return rf"\url{{{address(verbatim(text), '%#?=&')}}}"
        case "maths" | "parenthesised" if safe := _formula(text):
            return f"${safe}$"
        case "command" if text in TEXT_COMMANDS:
            # A letter that is yet to be respelt must not become part of the command's name.
            return piece[0] + " " * bool(_BEYOND_LATIN.match(piece.string, piece.end()))
        case "sign" if text and text in "`'^\"~=. ,;/-@%&#_${}":
            return piece[0]
        case "bare":
            return tex.words(text)
    raise LookupError(text)


def _formula(source: str) -> str | None:
    if re.search(r"\\tag|\\begin", source) or not _is_balanced(source):  # BibTeX counts escaped braces too.
        return None
    return tex.formula(re.sub(r"[^\x00-\x7f]", lambda found: f"{_symbol(found[0]) or found[0]} ", source))


def _is_balanced(text: str) -> bool:
    depth = 0
    for brace in re.findall("[{}]", text):
        if (depth := depth + (1 if brace == "{" else -1)) < 0:
            return False
    return depth == 0


@lru_cache(maxsize=4096)
def _in_text(character: str) -> str:
    """As TeX, where it has a spelling for it. Chinese and Cyrillic stay, for the engines that can set them."""
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if marks and letter.isascii() and letter.isalpha() and all(mark in ACCENTS for mark in marks):
        for mark in marks:
            letter = f"\\{ACCENTS[mark]}{{{letter}}}"
        return f"{{{letter}}}"
    if character > "ÿ" and (symbol := _symbol(character)):
        return f"{{${symbol}$}}"
    spelt = str(unicode_to_latex(character, unknown_char_warning=False, replacement_latex_protection="none"))
    if character.isalpha() and spelt[1:] in TEXT_COMMANDS:
        return f"{{{spelt}}}"
    usual = unicodedata.normalize("NFKC", character)  # of a ligature, a thin space or a full-width colon
    return tex.words(usual) if character > "ÿ" and usual.isascii() else "-" if character in "‐‑‒" else character


def _symbol(character: str) -> str:
    return SIGNS.get(character) or tex.symbol(character)
