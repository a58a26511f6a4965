"""Finds where the pages print each defined symbol."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from readings.latex.glyphs import glyphs_in
from readings.maths.atoms import Atom, atoms_of
from readings.maths.fonts import Face
from readings.maths.heads import MAX_NAME_LETTERS, Head
from readings.maths.model import Use
from readings.maths.printed import Print, Span
from readings.maths.transcribing import touches

ALIKE = {Face.ITALIC: Face.MATHS, Face.BOLD_ITALIC: Face.BOLD_MATHS}
MAX_ARGUMENT_ATOMS = 24
INDEX_SIGNS = set("+−-,:()<≤=′")
TRANSPOSES = {"T", "⊤", "⊺", "†", "2", "−1"}


class Name(NamedTuple):
    """What all uses of a symbol share."""

    letters: str
    face: Face
    accent: str


class Shape(NamedTuple):
    """What may differ between the uses of a symbol. `around` is its arguments, or the bars on both its sides."""

    sub: str
    sup: str
    around: str


def find_uses(printed: Print, spans: list[Span], defined: list[tuple[Head, Span]]) -> list[Use]:
    """`defined` has each symbol with a formula that prints it."""
    known: dict[Name, dict[Shape, str]] = defaultdict(dict)
    for head, span in defined:
        atoms = atoms_of(printed.glyphs(span.start, span.end))
        places = [at for at in range(len(atoms)) if name_at(atoms, at, len(head.name)).letters == head.name]
        shapes = {at: shape_at(atoms, at, len(head.name)) for at in places}
        # "W_1, W_2" holds the letter twice.
        if fitting := [at for at in places if head.is_scripted_with(shapes[at].sub + shapes[at].sup)] or places:
            known[name_at(atoms, fitting[0], len(head.name))].setdefault(shapes[fitting[0]], head.tex)
    lengths: dict[str, set[int]] = defaultdict(set)
    for name in known:
        lengths[name.letters[0]].add(len(name.letters))
    finder = Finder(printed, known, {letter: sorted(each, reverse=True) for letter, each in lengths.items()})
    return [use for span in spans for use in finder.uses_in(atoms_of(printed.glyphs(span.start, span.end)))]


def name_at(atoms: list[Atom], at: int, length: int) -> Name:
    word, face = atoms[at : at + length], atoms[at].base.face
    is_whole = all(len(atom.glyphs) == 1 for atom in word[:-1])
    letters = glyphs_in("".join(atom.char for atom in word)) if is_whole else ""
    return Name(letters, ALIKE.get(face, face), word[0].accent)


def shape_at(atoms: list[Atom], at: int, length: int) -> Shape:
    last, following = atoms[min(at + length, len(atoms)) - 1], atoms[at + length : at + length + MAX_ARGUMENT_ATOMS]
    after, around = "".join(atom.char for atom in following), ""
    if after.startswith("("):
        around = after.partition(")")[0]
    elif at and atoms[at - 1].char == "|" and after[:1] in ("|", "⟩"):
        around = "|" + after[0]
    return Shape(
        *("".join(glyph.char for atom in side for glyph in atom.glyphs) for side in (last.sub, last.sup)), around
    )


class Finder(NamedTuple):
    """`lengths` are those of the names that start with each letter, longest first."""

    printed: Print
    known: dict[Name, dict[Shape, str]]
    lengths: dict[str, list[int]]

    def uses_in(self, atoms: list[Atom], *, are_scripts: bool = False) -> Iterator[Use]:
        at = 0
        while at < len(atoms):
            word = word_length(atoms, at, are_scripts=are_scripts)
            for length in self.lengths.get(glyphs_in(atoms[at].char), []):
                shapes = self.known.get(name_at(atoms, at, length)) if word in (1, length) else None
                if shapes and (tex := closest(shapes, shape_at(atoms, at, length))):
                    glyphs = [glyph for atom in atoms[at : at + length] for glyph in atom.glyphs]
                    yield Use(tex, glyphs[0].line.page, self.printed.box(glyphs))
                    at += length
                    break
            else:
                at += word
                scripted = atoms[at - 1]
                is_transposed = [atom.char for atom in scripted.sup] == ["T"] and scripted.base.face not in (
                    Face.LARGE,
                    Face.BLACKBOARD,
                )
                yield from self.uses_in(scripted.sub, are_scripts=True)
                yield from self.uses_in([] if is_transposed and not scripted.sub else scripted.sup, are_scripts=True)


MIN_LABEL_LETTERS = 3


def word_length(atoms: list[Atom], at: int, *, are_scripts: bool) -> int:
    """How many atoms make one word here: upright letters do, and so do the many letters of a label in a script."""
    end, face = at + 1, atoms[at].base.face
    if atoms[at].char.isalpha() and (are_scripts or face in (Face.TEXT, Face.TYPEWRITER)):
        for atom in atoms[end : end + 2 * MAX_NAME_LETTERS]:
            if not (
                atom.char.isalpha()
                and atom.base.face is face
                and len(atoms[end - 1].glyphs) == 1
                and touches(atoms[end - 1], atom)
            ):
                break
            end += 1
    return end - at if face is not Face.MATHS or end - at >= MIN_LABEL_LETTERS else 1


def closest(shapes: dict[Shape, str], used: Shape) -> str | None:
    """The symbol that differs least from the use, and only in its indices."""
    best, least = None, 100
    for shape, tex in shapes.items():
        scripts = distance(shape.sub, used.sub), distance(shape.sup, used.sup, is_above=True)
        if shape.around.startswith("|") and shape.around != used.around:
            continue
        around = (shape.around != used.around) + 2 * (shape.around[:1] != used.around[:1])
        if (total := sum(scripts) + around) < least:
            best, least = tex, total
    return best


def distance(defined: str, used: str, *, is_above: bool = False) -> int:
    if defined == used:
        return 0
    if not defined and is_above and used in TRANSPOSES:
        return 1
    if not (is_index(defined, is_above=is_above) and is_index(used, is_above=is_above)) or (
        defined.isdecimal() and (used.isdecimal() or not used)
    ):
        return 100
    return 2 if defined and defined in used else 4 if defined and used else 6


def is_index(script: str, *, is_above: bool) -> bool:
    """ "t−1" and "ij" count things. "model", the "Q" of "W^Q" and a prime make another symbol."""
    letters = [char for char in script if char.isalpha()]
    is_plain = all(char.isalnum() or char in INDEX_SIGNS for char in script) and script != "′"
    is_word = len(letters) >= MIN_LABEL_LETTERS and script.isalpha() and not set(letters) <= set("ijklmn")
    return is_plain and not is_word and not (is_above and script.isupper() and script.isalpha())
