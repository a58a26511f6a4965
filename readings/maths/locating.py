"""Finds each of the source's formulas in the print: by the letters around it, and then by its own.

The source may be another version of the paper, so a place counts only if it prints just what the formula would.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from operator import eq

from readings.latex.glyphs import glyphs_in, glyphs_of
from readings.latex.katex import typesets
from readings.latex.source import Source
from readings.latex.tokens import Stream, tokens_of
from readings.maths.atoms import LATE_ACCENTS, Atom, atoms_of, text_of
from readings.maths.fonts import MATHS_FACES, UNKNOWN, Face
from readings.maths.heads import script_from
from readings.maths.printed import Print, Span
from readings.maths.transcribing import transcribe

UNPRINTED = re.compile(
    r"\\(?:cite[a-z]{0,9}|[a-zA-Z]{0,6}ref|label|begin|end|includegraphics|[vh]space|(?:text)?color)\*?"
    r"(?:\[[^\[\]]{0,200}\]){0,2}\{[^{}]{0,300}\}|\\[a-zA-Z@]+"
)
EQUATION_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,3})?[a-z]?\)$")
KEY_LETTERS = 8
CONTEXT_LETTERS = 40
MIN_AGREEING_LETTERS = 14  # of the formula and the text on both sides of it
MIN_SURE_EDGE_LETTERS = 3
NEAREST_PLACES = 4  # on either side of the last formula
MAX_FORMULA_LETTERS = 2000
MAX_EDGE_CHARACTERS = 24


@cache
def letters_of(character: str) -> str:
    return "".join(filter(str.isalnum, glyphs_in(character)))


def letters_in(text: str) -> str:
    return "".join(map(letters_of, text))


class Letters:
    """The print's letters and digits alone, less the numbers of equations. `places` has the offset of each."""

    def __init__(self, printed: Print) -> None:
        folded = list(map(letters_of, printed.text))
        for line, offset in printed.offsets.items():
            if not line.prose and (number := EQUATION_NUMBER.search(line.text)):
                before = line.text[: number.start()]
                if not before or before.endswith(" "):
                    folded[offset + number.start() : offset + number.end()] = [""] * len(number[0])
        self.text = "".join(folded)
        self.places = [at for at, letters in enumerate(folded) for _ in letters]

    def index(self, keys: set[str]) -> dict[str, list[int]]:
        found, text = defaultdict(list), self.text
        for at in range(len(text)):
            if (key := text[at : at + KEY_LETTERS]) in keys:
                found[key].append(at)
        return found


def locate(source: Source, printed: Print) -> list[Span]:
    written_letters, extents = source_letters(source)
    letters = Letters(printed)
    index = letters.index({key for start, end, _ in extents for key, _ in keys_of(written_letters, start, end)})
    spans, taken, shift = [], bytearray(len(printed.text) + 1), 0
    for formula, (start, end, tex) in zip(source.formulas, extents, strict=True):
        if end - start > MAX_FORMULA_LETTERS or not typesets(tex):
            continue
        places = {start + shift}
        for key, offset in keys_of(written_letters, start, end):
            hits = index.get(key, [])
            nearest = bisect_left(hits, start + shift + offset)
            places.update(hit - offset for hit in hits[max(nearest - NEAREST_PLACES, 0) : nearest + NEAREST_PLACES])
        for at, before, after in best_first(places, written_letters, start, end, letters.text, start + shift):
            extent = extent_of(tex, printed, letters.places, at, end - start, displayed=formula.displayed)
            if extent and not any(taken[extent[0] : extent[1]]) and confirms(printed, *extent, tex, before, after):
                taken[extent[0] : extent[1]] = b"\1" * (extent[1] - extent[0])
                spans.append(Span(*extent, formula.displayed, tex, formula.source))
                shift = at - start
                break
    return sorted(spans, key=lambda span: span.start)


def source_letters(source: Source) -> tuple[str, list[tuple[int, int, str]]]:
    """The letters and digits that the source should print, and each formula's extent among them with its TeX."""
    parts, extents, length, done = [], [], 0, 0
    for formula in source.formulas:
        tex = source.tex_of(formula)
        prose, own = letters_in(UNPRINTED.sub("", source.body[done : formula.start])), letters_in(glyphs_of(tex))
        parts += [prose, own]
        length += len(prose) + len(own)
        extents.append((length - len(own), length, tex))
        done = formula.end
    return "".join(parts) + letters_in(UNPRINTED.sub("", source.body[done : done + 10 * CONTEXT_LETTERS])), extents


def keys_of(text: str, start: int, end: int) -> Iterator[tuple[str, int]]:
    """Runs of letters at the formula's edges, each with its distance from the formula's start."""
    for at in {start - KEY_LETTERS, start, end - KEY_LETTERS, end}:
        if at >= 0:
            yield text[at : at + KEY_LETTERS], at - start


def best_first(
    places: set[int], wanted: str, start: int, end: int, text: str, expected: int
) -> list[tuple[int, int, int]]:
    """The places that have the formula's letters, each with how many letters agree before and after it."""
    found, own, length = [], sorted(wanted[start:end]), end - start
    earlier, later = wanted[max(start - CONTEXT_LETTERS, 0) : start][::-1], wanted[end : end + CONTEXT_LETTERS]
    for at in places:
        if 0 <= at <= len(text) - length and sorted(text[at : at + length]) == own:
            before = agreeing(earlier, text[max(at - CONTEXT_LETTERS, 0) : at][::-1])
            after = agreeing(later, text[at + length : at + length + CONTEXT_LETTERS])
            if before + length + after >= MIN_AGREEING_LETTERS:
                found.append((at, before, after))
    return sorted(found, key=lambda place: (-place[1] - place[2], abs(place[0] - expected), place[0]))


def agreeing(one: str, other: str) -> int:
    """How many letters the two share at their starts."""
    return sum(takewhile(bool, map(eq, one, other)))


def extent_of(
    tex: str, printed: Print, places: list[int], at: int, length: int, *, displayed: bool
) -> tuple[int, int] | None:
    """The formula's letters with the signs and brackets that it has before and after them."""
    low = places[at - 1] + 1 if at else 0
    high = places[at + length] if at + length < len(places) else len(printed.text)
    if not length:
        signs = [i for i in range(low, min(high, low + MAX_EDGE_CHARACTERS)) if glyphs_in(printed.text[i])]
        fits = signs and glyphs_in(printed.text[signs[0] : signs[-1] + 1]) == glyphs_of(tex)
        return (signs[0], signs[-1] + 1) if fits else None
    first, last = places[at], places[at + length - 1]
    leading, trailing = edge_signs(tex)
    start = reach(printed, first, range(first - 1, max(low, first - MAX_EDGE_CHARACTERS) - 1, -1), leading, displayed)
    end = reach(printed, last, range(last + 1, min(high, last + MAX_EDGE_CHARACTERS)), trailing, displayed)
    return start, end + 1


SILENT = re.compile(r"\s+|[{}_^~&$]|\\(?:[ ,;:!\\]|left|right|[bB]ig+[lr]?|math\w+|text\w*|bold\w+|bm|q?quad|\w+style)")


@cache
def edge_signs(tex: str) -> tuple[str, str]:
    """What the formula has before its first letter and after its last: a character for each, or "?" for a command."""
    signs = "".join(
        "a" if letters_in(glyphs_of(token)) else sign_of(token)
        for token in tokens_of(re.sub(r"\\(?:begin|end)\{\w*\}", "", tex))
        if not SILENT.fullmatch(token)
    )
    return signs.partition("a")[0], signs.rpartition("a")[2]


def sign_of(token: str) -> str:
    return "???" if "dots" in token else token[-1] if token[-1] in "()[]{}.,;:/!%" else "?"


def reach(printed: Print, letter: int, outwards: range, signs: str, displayed: bool) -> int:
    """How far from its outermost letter the formula goes."""
    left, furthest = len(signs), letter
    for at in outwards:
        char, setting = printed.text[at], printed.setting_at(at)
        if char.isspace():
            continue
        if char in LATE_ACCENTS and at == furthest + 1:
            furthest = at
            continue
        is_written = char in signs or (setting.face is Face.LARGE and bool(set(signs) & set("()[]{}")))
        is_its_own = is_written or ("?" in signs and (setting.face in MATHS_FACES or char not in ",.;:()-“”"))
        if displayed and (is_its_own or setting.face in MATHS_FACES) and not EQUATION_NUMBER.match(setting.line.text):
            furthest = at
        elif left > 0 and is_its_own:
            furthest = at
            left -= not (setting.face is Face.LARGE or printed.text[at - 1 : at + 1] in ("−→", "←−"))
        else:
            break
    return furthest


SURE_SIGNS = "=+<≤≥∈"  # every font names these
STACKING = re.compile(r"\\(?:[dt]?frac|binom|over|under|stackrel|substack|begin|choose|atop|x[a-z]+arrow)|\{\}|^[_^]")
ACCENTING = re.compile(r"\\(?:wide|over|hat|tilde|h?bar|d?dot|check|vec|breve|acute|grave|mathring|text|[^a-zA-Z])")


def confirms(printed: Print, start: int, end: int, tex: str, before: int, after: int) -> bool:
    """`before` and `after` count the letters on each side that agree with the source."""
    glyphs, text = printed.glyphs(start, end), printed.text
    for outside, inside, agreed in (start - 1, start, before), (end, end - 1, after):
        if text[outside : outside + 1].isalnum() and text[inside].isalnum():
            setting = printed.setting_at(outside)
            is_one_word = setting is printed.setting_at(inside) and setting.face not in MATHS_FACES
            if agreed < MIN_SURE_EDGE_LETTERS and (is_one_word or setting.face in MATHS_FACES):
                return False
    wanted, shown = glyphs_of(tex), glyphs_in(text[start:end])
    if UNKNOWN not in text[start:end] and any(wanted.count(sign) != shown.count(sign) for sign in SURE_SIGNS):
        return False
    if any(glyph.accent for glyph in glyphs) and not ACCENTING.search(tex):
        return False
    if STACKING.search(tex):
        return True
    atoms = atoms_of(glyphs)
    return printed_scripts(atoms) == written_scripts(tex) or transcribe(atoms) is None


def printed_scripts(atoms: list[Atom]) -> list[list[str]]:
    sides = "".join(text_of(atom.sub) for atom in atoms), "".join(text_of(atom.sup) for atom in atoms)
    return [sorted(letters_in(side)) for side in sides]


@cache
def written_scripts(tex: str) -> list[list[str]]:
    """The letters of all subscripts, and those of all superscripts."""
    stream, sides = Stream(tokens_of(tex)), {"_": "", "^": ""}
    while stream:
        if (token := stream.pop()) in sides:
            sides[token] += glyphs_of(script_from(stream))
    return [sorted(letters_in(side)) for side in sides.values()]
