"""Finds where the pages print each defined symbol."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from readings.latex.glyphs import glyphs_in
from readings.maths.atoms import Atom, atoms_of, text_of
from readings.maths.fonts import Face
from readings.maths.heads import MAX_NAME_LETTERS, Head
from readings.maths.model import Use
from readings.maths.printed import Print, Span
from readings.maths.transcribing import touches

ALIKE = {Face.ITALIC: Face.MATHS, Face.BOLD_ITALIC: Face.BOLD_MATHS}
MAX_ARGUMENT_ATOMS = 24
MAX_COMPARED_SHAPES = 40  # of one letter
REST_OF_WORD = re.compile(r"(?<=[a-zμµ])(?!th|s\b)[a-z]")  # as in "μm"
INDEX = re.compile(r"(?!′$)[\dijklmnstℓτKLNT+−,:()<≤=′-]*")  # "t−1" and "ij" count things; "model" names another symbol
POWERS = {"T", "2", "−1"}
TRANSPOSES = "⊤⊺†"
ORDINALS = ("th", "st", "nd", "rd")
UNLIKE = 100
MIN_LABEL_LETTERS = 3
RANGING = (Face.LARGE, Face.BLACKBOARD)  # a "T" above these is a limit or a dimension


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
        fitting = [at for at in places if head.is_scripted_with(shapes[at].sub + shapes[at].sup)] or places
        if fitting:
            known[name_at(atoms, fitting[0], len(head.name))].setdefault(shapes[fitting[0]], head.tex)
    lengths: dict[str, set[int]] = defaultdict(set)
    for name in known:
        lengths[name.letters[0]].add(len(name.letters))
    finder = Finder(printed, known, {letter: sorted(each, reverse=True) for letter, each in lengths.items()})
    whole = (span for span in spans if not REST_OF_WORD.match(printed.text, span.end))
    return [use for span in whole for use in finder.uses_in(atoms_of(printed.glyphs(span.start, span.end)))]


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
    return Shape(text_of(last.sub), text_of(last.sup), around)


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
                is_transposed = text_of(scripted.sup) == "T" and not scripted.sub and scripted.base.face not in RANGING
                yield from self.uses_in(scripted.sub, are_scripts=True)
                if not is_transposed and text_of(scripted.sup) not in ORDINALS:
                    yield from self.uses_in(scripted.sup, are_scripts=True)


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
    if used in shapes:
        return shapes[used]
    best, least = None, UNLIKE
    for shape, tex in islice(shapes.items(), MAX_COMPARED_SHAPES):
        scripts = distance(shape.sub, used.sub), distance(shape.sup, used.sup, is_above=True)
        if shape.around.startswith("|") and shape.around != used.around:
            continue
        around = (shape.around != used.around) + 2 * (shape.around[:1] != used.around[:1])
        if (total := sum(scripts) + around) < least:
            best, least = tex, total
    return best


def distance(defined: str, used: str, *, is_above: bool = False) -> int:
    """Between two scripts. Without its subscript a letter is another symbol, as "t" and "t_i" are."""
    if defined == used:
        return 0
    if is_above and (defined == used.rstrip(TRANSPOSES) or (not defined and used in POWERS)):
        return 1
    used = used.rstrip(TRANSPOSES)
    is_label = is_above and any(script.isalpha() and script.isupper() for script in (defined, used))
    is_numbered = defined.isdecimal() and (used.isdecimal() or not used)
    if is_label or is_numbered or not (INDEX.fullmatch(defined) and INDEX.fullmatch(used)) or not (used or is_above):
        return UNLIKE
    return 2 if defined and defined in used else 4 if defined and used else 6
