"""Writes TeX for a formula from its print alone. Only one row of characters with scripts can be read in this way."""

import re
import unicodedata
from itertools import groupby, pairwise

from readings.latex.katex import typesets
from readings.maths.atoms import MAX_SCRIPT_SIZE_RATIO, Atom
from readings.maths.english import listed
from readings.maths.fonts import Face
from readings.maths.printed import wraps

SIGNS = dict(
    entry.split(":")
    for entry in r"""
    ∈:\in ∉:\notin ≤:\leq ≥:\geq ⩽:\leq ⩾:\geq ≠:\neq ≈:\approx ∼:\sim ≃:\simeq ≡:\equiv ∝:\propto ≪:\ll ≫:\gg
    ⊂:\subset ⊆:\subseteq ⊃:\supset ∪:\cup ∩:\cap ∖:\setminus ∅:\emptyset ≜:\triangleq →:\to ←:\leftarrow ⇒:\Rightarrow
    ×:\times ·:\cdot ⋅:\cdot ±:\pm ∓:\mp ∗:* −:- ⊙:\odot ⊗:\otimes ⊕:\oplus ◦:\circ ∘:\circ ⋆:\star †:\dagger ∧:\wedge
    ∨:\vee ∞:\infty ∂:\partial ∇:\nabla ∀:\forall ∃:\exists ⊤:\top ⊺:\top ⊥:\perp ′:\prime ∥:\| ‖:\| ∣:| ⟨:\langle
    ⟩:\rangle ⌊:\lfloor ⌋:\rfloor ⌈:\lceil ⌉:\rceil {:\{ }:\} %:\% …:\ldots ⋯:\cdots ℓ:\ell ℏ:\hbar ℎ:h µ:\mu ∆:\Delta
    ϵ:\epsilon ε:\varepsilon ϕ:\phi φ:\varphi ϑ:\vartheta ϱ:\varrho ς:\varsigma λ:\lambda Λ:\Lambda
    """.split()  # noqa: SIM905
) | {"\u0338": r"\not"}
ACCENTS = {
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u030c": "check",
    "\u20d6": "overleftarrow",
    "\u20d7": "vec",
}
FACES = {
    Face.TEXT: "mathrm",
    Face.BOLD: "mathbf",
    Face.BOLD_ITALIC: "boldsymbol",
    Face.BOLD_MATHS: "boldsymbol",
    Face.TYPEWRITER: "mathtt",
    Face.CALLIGRAPHIC: "mathcal",
    Face.BLACKBOARD: "mathbb",
    Face.FRAKTUR: "mathfrak",
}
GREEK_CAPITALS = "ΓΔΘΞΠΣΥΦΨΩ"
FUNCTION_NAMES = listed("log ln exp sin cos tan tanh min max arg det dim sup inf lim")
TAKES_SCRIPTS = ")]}|∥⟩∇∂′"
MAX_SUBSCRIPT_DROP_EMS = 0.33  # a denominator lies lower
LEVEL_EMS = 0.1
MAX_GAP_EMS = 0.8
MIN_WORD_SPACE_EMS = 0.2


class Unreadable(Exception):
    """The print does not show what was written: it holds a fraction, a root, or a sign that the PDF does not name."""


def transcribe(atoms: list[Atom]) -> str | None:
    try:
        tex = row(atoms)
    except Unreadable:
        return None
    return tex if typesets(tex) else None


def row(atoms: list[Atom]) -> str:
    if not all(follows(*pair) for pair in pairwise(atoms)):
        raise Unreadable
    tex = ""
    for word in words(atoms):
        piece = lettered(word) + scripts(word[-1])
        spaced = re.search(r"\\[a-zA-Z]+$", tex) and piece[0].isalnum()
        tex += f" {piece}" if spaced else piece
    tex = tex.replace(r"\not=", r"\neq ")
    return tex.replace("...", r"\ldots ").replace(r"\cdot\cdot\cdot", r"\cdots").strip()


def follows(atom: Atom, following: Atom) -> bool:
    """Whether the two stand in one row. A wide gap between them is a sign that the PDF does not name."""
    first, second = atom.base, following.base
    if min(first.size, second.size) < MAX_SCRIPT_SIZE_RATIO * max(first.size, second.size):
        return False
    gap = second.left - max(glyph.right for glyph in atom.glyphs)
    is_close = gap < MAX_GAP_EMS * first.size or atom.char in ",;"
    return wraps(first, second) or (is_close and abs(first.baseline - second.baseline) < LEVEL_EMS * first.size)


def words(atoms: list[Atom]) -> list[list[Atom]]:
    """Each atom alone, except that upright letters side by side make a name."""
    found: list[list[Atom]] = []
    for face, group in groupby(atoms, key=lambda atom: atom.char.isascii() and atom.char.isalpha() and atom.base.face):
        for count, atom in enumerate(group):
            last = found[-1][-1] if count else None
            if last and face in (Face.TEXT, Face.TYPEWRITER) and len(last.glyphs) == 1 and touches(last, atom):
                found[-1].append(atom)
            else:
                found.append([atom])
    return found


def touches(atom: Atom, following: Atom) -> bool:
    return abs(following.base.left - atom.base.right) < MIN_WORD_SPACE_EMS * atom.base.size


def lettered(word: list[Atom]) -> str:
    text, face = "".join(atom.char for atom in word), word[0].base.face
    if text in FUNCTION_NAMES:
        return f"\\{text}"
    tex = text if len(word) > 1 else character(text)
    if face in FACES and text.isalpha() and (text.isascii() or FACES[face] == "boldsymbol"):
        tex = f"\\{FACES[face]}{{{tex}}}"
    if accent := word[0].accent:
        if accent not in ACCENTS:
            raise Unreadable
        tex = f"\\{ACCENTS[accent]}{{{tex}}}"
    return tex


def character(char: str) -> str:
    if char in SIGNS:
        return SIGNS[char]
    if (char.isascii() and char.isalnum()) or char in "()[]+-=<>/|,.;:!*'":
        return char
    name = unicodedata.name(char, "").split()
    if name[:3] == ["GREEK", "SMALL", "LETTER"] and "α" <= char <= "ω":
        return f"\\{name[3].lower()}"
    if char in GREEK_CAPITALS:
        return f"\\{name[3].title()}"
    if name[:2] in (["DOUBLE-STRUCK", "CAPITAL"], ["SCRIPT", "CAPITAL"]) and len(name[2]) == 1:
        return f"\\{'mathcal' if name[0] == 'SCRIPT' else 'mathbb'}{{{name[2]}}}"
    raise Unreadable


def scripts(atom: Atom) -> str:
    if len(atom.glyphs) == 1:
        return ""
    drop = atom.sub[0].base.baseline - atom.base.baseline if atom.sub and atom.sup else 0
    if not (atom.char.isalnum() or atom.char in TAKES_SCRIPTS) or drop > MAX_SUBSCRIPT_DROP_EMS * atom.base.size:
        raise Unreadable
    sub, sup = row(atom.sub), row(atom.sup)
    is_primed = not sup.replace(r"\prime", "")
    return ("'" * len(atom.sup) if is_primed else "") + script("_", sub) + ("" if is_primed else script("^", sup))


def script(mark: str, tex: str) -> str:
    return f"{mark}{{{tex}}}" if len(tex) > 1 else tex and mark + tex
