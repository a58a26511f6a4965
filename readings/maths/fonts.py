"""What a font's name says about the maths that is set in it."""

import re
from enum import Enum
from functools import cache

from readings.pdf.lines import Style

UNKNOWN = "\N{REPLACEMENT CHARACTER}"


class Face(Enum):
    TEXT = "text"
    ITALIC = "italic"
    BOLD = "bold"
    BOLD_ITALIC = "bold italic"
    TYPEWRITER = "typewriter"
    MATHS = "maths"
    BOLD_MATHS = "bold maths"
    CALLIGRAPHIC = "calligraphic"  # TeX keeps these capitals in its font of signs
    BLACKBOARD = "blackboard"
    FRAKTUR = "fraktur"
    LARGE = "large"  # sums, roots, tall brackets and wide accents


MATHS_FACES = {Face.MATHS, Face.BOLD_MATHS, Face.CALLIGRAPHIC, Face.BLACKBOARD, Face.FRAKTUR, Face.LARGE}
LIKE_CMEX = r"cmex|Math.*Extension|[tp]xex|-M-Ex"
FACES_BY_NAME = (
    (Face.LARGE, rf"{LIKE_CMEX}|mtex|euex|esint"),
    (Face.BLACKBOARD, r"msbm|bbm|bbold|dsrom|dsss|[tp]xsyb|Blackboard"),
    (Face.FRAKTUR, r"euf[mb]|Fraktur"),
    (Face.CALLIGRAPHIC, r"cmb?sy|Math.*Symbol|-M-Sy|[tp]xb?sy|mtsy|rsfs|eus[mb]|MathScript|MathCal"),
    (Face.BOLD_MATHS, r"cmmib|[tp]xbmi|mtmib|MathBMI|Math.*Bold|eurb"),
    (Face.MATHS, r"cmmi|[tp]xmi|mtmi|msam|eurm|Math|-M-Italic|NewTXMI|stmary|wasy"),
    (Face.TYPEWRITER, r"cm(?:sl|i)?tt|sf[tsi]t|Mono|MonL|Courier|Consol|txtt"),
)
# Where a PDF maps no Unicode to one of TeX's signs, the sign arrives as its position in the font.
SIGNS = str.maketrans("hijk0126789>?fgbcdenprt-", f"⟨⟩|∥′∞∈\u0338↦∀∃⊤⊥{{}}⌊⌋⌈⌉∖√∇⊔{UNKNOWN}")
LARGE_SIGNS = dict.fromkeys(range(0x21, 0x7F), UNKNOWN) | str.maketrans("PXQYRZSpqrsbcdefg", "∑∑∏∏∫∫⋃√√√√ˆˆˆ˜˜˜")
MISPLACED = (
    (r"cmb?sy|MathSymbols|MathDesign.*Symbol", SIGNS),
    (LIKE_CMEX, LARGE_SIGNS),
    (r"cmmi|LMMathItalic", str.maketrans("~?@-", f"\u20d7⋆∂{UNKNOWN}")),
    (r"msam|MathematicalPi|MathPi|stmary|wasy", dict.fromkeys(range(0x21, 0x7F), UNKNOWN)),
)
COMPUTER_MODERN = re.compile(r"CM(?:R|BX|SS)\d|LMRoman\d+-(?:Regular|Bold)$|rtxr", re.IGNORECASE)
SLANTED = re.compile(r"Slant|CMSL|LibertineI")


@cache
def face_of(style: Style) -> Face:
    for face, names in FACES_BY_NAME:
        if re.search(names, style.font, re.IGNORECASE):
            return face
    if style.italic or SLANTED.search(style.font):
        return Face.BOLD_ITALIC if style.bold else Face.ITALIC
    return Face.BOLD if style.bold else Face.TEXT


@cache
def corrections(font: str) -> dict[int, str | int]:
    """A table for `str.translate` that gives the signs which a font's characters stand for, one for one."""
    return next((dict(table) for names, table in MISPLACED if re.search(names, font, re.IGNORECASE)), {})


@cache
def is_computer_modern(font: str) -> bool:
    """A paper whose prose is in another family uses these fonts for the digits and upright words of its maths."""
    return bool(COMPUTER_MODERN.match(font))
