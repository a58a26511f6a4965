"""Groups a formula's printed characters into atoms: each a character with its accent and scripts."""

from dataclasses import dataclass

from readings.maths.fonts import Face
from readings.maths.printed import Glyph

MAX_SCRIPT_SIZE_RATIO = 0.9
MIN_SCRIPT_SHIFT_EMS = 0.06
MAX_SCRIPT_SHIFT_EMS = 0.85
MAX_GAP_BEFORE_SCRIPT_EMS = 0.4
MAX_SCRIPT_DEPTH = 3
LATE_ACCENTS = "ˆ˜\u20d7"
# Accents that arrive as characters of their own, before their letter.
DRAWN_ACCENTS = {"−→": "\u20d7", "←−": "\u20d6", "→": "\u20d7", "\u20d7": "\u20d7", "ˆ": "\u0302", "˜": "\u0303"}


@dataclass(slots=True)
class Atom:
    """`glyphs` are all of its characters, the base first."""

    glyphs: list[Glyph]
    accent: str
    sub: "list[Atom]"
    sup: "list[Atom]"

    @property
    def base(self) -> Glyph:
        return self.glyphs[0]

    @property
    def char(self) -> str:
        return self.glyphs[0].char


def atoms_of(glyphs: list[Glyph], depth: int = 0) -> list[Atom]:
    atoms, at = [], 0
    glyphs = glyphs if depth else with_late_accents(glyphs)
    while at < len(glyphs):
        accent, at = drawn_accent(glyphs, at)
        base = glyphs[at]
        end, right = at + 1, base.right
        while end < len(glyphs) and depth < MAX_SCRIPT_DEPTH and is_script(glyphs[end], base, right):
            end, right = end + 1, max(right, glyphs[end].right)
        atom = Atom(glyphs[at:end], accent or base.accent, [], [])
        if end > at + 1:
            atom.sub, atom.sup = (atoms_of(side, depth + 1) for side in below_and_above(base, glyphs[at + 1 : end]))
        atoms.append(atom)
        at = end
    return atoms


def text_of(atoms: list[Atom]) -> str:
    return "".join(glyph.char for atom in atoms for glyph in atom.glyphs)


def with_late_accents(glyphs: list[Glyph]) -> list[Glyph]:
    """An accent that starts to the right of its letter's left edge is reported after the letter."""
    kept: list[Glyph] = []
    for glyph in glyphs:
        if (
            glyph.char in LATE_ACCENTS
            and kept
            and kept[-1].char.isalpha()
            and kept[-1].left <= glyph.left < kept[-1].right - 1
        ):
            kept[-1] = kept[-1]._replace(accent=DRAWN_ACCENTS[glyph.char])
        else:
            kept.append(glyph)
    return kept


def drawn_accent(glyphs: list[Glyph], at: int) -> tuple[str, int]:
    """The accent that starts here, if any, and the index of the character under it."""
    if glyphs[at].char in "−←→\u20d7ˆ˜":
        for under in range(at + 1, min(at + 3, len(glyphs))):
            mark, letter = "".join(glyph.char for glyph in glyphs[at:under]), glyphs[under]
            is_over = (
                glyphs[at].left - letter.size / 2 < letter.left < max(glyphs[under - 1].right - 1, glyphs[at].left + 3)
            )
            if mark in DRAWN_ACCENTS and letter.char.isalpha() and is_over:
                return DRAWN_ACCENTS[mark], under
    return "", at


def is_script(glyph: Glyph, base: Glyph, right: float) -> bool:
    """`right` is where the base and its earlier scripts end."""
    shift = abs(glyph.baseline - base.baseline) / base.size
    is_shifted = MIN_SCRIPT_SHIFT_EMS < shift < MAX_SCRIPT_SHIFT_EMS or right > base.right or base.face is Face.LARGE
    return (
        glyph.size < MAX_SCRIPT_SIZE_RATIO * base.size
        and is_shifted
        and glyph.face is not Face.LARGE
        and shift < 2 * MAX_SCRIPT_SHIFT_EMS
        and base.left < glyph.left < right + MAX_GAP_BEFORE_SCRIPT_EMS * base.size
        and (shift < MAX_SCRIPT_SHIFT_EMS or base.face is Face.LARGE)
    )


def below_and_above(base: Glyph, scripts: list[Glyph]) -> tuple[list[Glyph], list[Glyph]]:
    sides: tuple[list[Glyph], list[Glyph]] = [], []
    size, is_above = max(glyph.size for glyph in scripts), scripts[0].baseline < base.baseline
    for glyph in scripts:
        if glyph.size > MAX_SCRIPT_SIZE_RATIO * size:  # a script's own script stays with it
            is_above = glyph.baseline < base.baseline
        sides[is_above].append(glyph)
    return sides
