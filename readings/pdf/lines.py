"""Turns a page's characters into lines that know their type style and where each character stands."""

import ctypes
import math
import re
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from readings.pdf.geometry import Frame, Rect

BOLD = re.compile(r"(?i:bold|medi|demi|black|heavy|cmbx|cmb10|sfbx|cmssbx)|[-.]Bd?I?$|(Libertine|Biolinum)[TO][BZ]")
ITALIC = re.compile(r"(?i:ital|obli|cmti|sfti|cmbxti)|[-.]B?It?$|(Libertine|Biolinum)[TO]B?I")
# Older TeX sets an accent as a character of its own, before its letter.
ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˚˙¯˝¸", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u0307\u0304\u030b\u0327", strict=True)
)


class Style(NamedTuple):
    font: str
    size: float
    bold: bool
    italic: bool


@dataclass(slots=True)
class Run:
    """Characters in one style with no space between them."""

    text: str
    lefts: list[float]
    right: float
    baseline: float
    style: Style
    spaced: bool
    upright: bool


@dataclass(slots=True, eq=False)
class Line:
    """`edges[i]` is where character i starts; `raised` holds the indices of superscripts."""

    page: int
    text: str
    edges: "array[float]"
    rect: Rect
    baseline: float
    style: Style
    opening: Style
    raised: frozenset[int]
    gaps: dict[int, float] = field(default_factory=dict)  # index of a space -> its width in ems, if unusually wide
    column: int = 0  # -1 left, 1 right, 0 across the page
    prose: bool = False

    @property
    def size(self) -> float:
        return self.style.size

    def part(self, start: int, end: int) -> Rect:
        x0, x1 = sorted((self.edges[start], self.edges[end]))
        return Rect(x0, self.rect.y0, x1, self.rect.y1)


def read_lines(page: pdfium.PdfPage, number: int, frame: Frame) -> tuple[list[Line], str]:
    """The upright lines in the order in which the file draws them, and any text that is set sideways."""
    groups: list[list[Run]] = []
    sideways = []
    anchor = None  # the largest run of the line so far: scripts are measured against it
    width, height = frame.size
    for run in read_runs(page, frame):
        if not run.upright:
            sideways.append(" " * run.spaced + run.text)
        elif 0 <= run.lefts[0] <= width and 0 <= run.baseline <= height:
            if anchor and continues(groups[-1], anchor, run):
                groups[-1].append(run)
                if run.style.size > anchor.style.size:
                    anchor = run
            else:
                groups.append([run])
                anchor = run
    return [make_line(with_accents(runs), number) for runs in groups], "".join(sideways).strip()


def continues(runs: list[Run], anchor: Run, run: Run) -> bool:
    em = max(anchor.style.size, run.style.size)
    gap = run.lefts[0] - runs[-1].right
    return abs(run.baseline - anchor.baseline) < 0.62 * em and -2.5 * em < gap < 1.7 * em


def make_line(runs: list[Run], page: int) -> Line:
    weights: Counter[Style] = Counter()
    for run in runs:
        weights[run.style] += len(run.text)
    style = max(weights, key=weights.__getitem__)
    if len(weights) > 1 and all(run.text == run.text.upper() for run in runs):
        # Small capitals are faked with two sizes; the larger is the real one.
        style = max((other for other in weights if other.font == style.font), key=lambda other: other.size)
    baseline = next(run.baseline for run in runs if run.style == style)
    text, edges, raised, gaps = "", array("f"), set[int](), {}
    right = runs[0].lefts[0]
    for run in runs:
        gap = (run.lefts[0] - right) / style.size
        if text and (gap > 0.17 or (run.spaced and gap > 0.04)):
            if gap > 0.75:
                gaps[len(text)] = gap
            text += " "
            edges.append(right)
        if run.baseline < baseline - 0.2 * style.size and run.style.size < 0.92 * style.size:
            raised.update(range(len(text), len(text) + len(run.text)))
        text += run.text
        edges.extend(run.lefts)
        right = run.right
    edges.append(right)
    rect = Rect(min(edges), baseline - 0.8 * style.size, max(edges), baseline + 0.24 * style.size)
    return Line(page, text, edges, rect, baseline, style, runs[0].style, frozenset(raised), gaps)


def read_runs(page: pdfium.PdfPage, frame: Frame) -> Iterator[Run]:
    """This loop sees every character, so it asks PDFium for a style only where a word starts or the height changes."""
    textpage = page.get_textpage()
    handle, box = textpage.raw, raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    styles: dict[int, tuple[Style, bool]] = {}
    run, spaced, last_top, last_bottom = None, False, 0.0, 0.0
    for index in range(textpage.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if 0xD800 <= code < 0xDC00:
            code = 0x10000 + ((code - 0xD800) << 10) + (raw.FPDFText_GetUnicode(handle, index + 1) & 0x3FF)
        text = printable(code)
        if text == " ":
            spaced = True
            continue
        if not text:
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        if frame.rotation:
            left, top, right, bottom = frame.shown_rect(box.left, box.bottom, box.right, box.top)
        else:
            left, top, right, bottom = box.left - frame.left, box.top, box.right - frame.left, box.bottom
        level = abs(top - last_top) < 0.2 or abs(bottom - last_bottom) < 0.2
        last_top, last_bottom = top, bottom
        if run is None or spaced or not level or not -12 < left - run.right < 1.5:
            if run:
                yield run
            drawn = raw.FPDFText_GetTextObject(handle, index)
            key = ctypes.addressof(drawn.contents) if drawn else 0
            if key not in styles:
                styles[key] = read_style(handle, index, frame, abs(top - bottom))
            style, upright = styles[key]
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            run = Run("", [], right, frame.shown(x.value, y.value)[1], style, spaced, upright)
            spaced = False
        run.text += text
        run.lefts += [left] * len(text)
        run.right = right
    if run:
        yield run
    textpage.close()


def read_style(handle: object, index: int, frame: Frame, height: float) -> tuple[Style, bool]:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    size = abs(raw.FPDFText_GetFontSize(handle, index) * matrix.d)
    if frame.rotation % 180 or not size:
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    if size < 1.5:  # bitmap fonts state no usable size
        size = max(height, 1)
    turn = (math.degrees(math.atan2(matrix.b, matrix.a)) - frame.rotation + 180) % 360 - 180
    return make_style(name.value, round(size, 1)), abs(turn) < 10


@cache
def make_style(name: bytes, size: float) -> Style:
    font = name.decode("latin-1").rpartition("+")[2]
    return Style(font, size, bool(BOLD.search(font)), bool(ITALIC.search(font)))


@cache
def printable(code: int) -> str:
    """A character as text: ligatures spelt out, any space as " ", and nothing for what cannot be shown."""
    if code in (2, 0xAD, 0xFFFE, 0x2010, 0x2011):  # PDFium reports a hyphen at a line's end as 2
        return "-"
    if code > 0x10FFFF:
        return ""
    char = chr(code)
    if char.isspace():
        return " "
    if 0xFB00 <= code <= 0xFB06 or 0x1D400 <= code <= 0x1D7FF:
        return unicodedata.normalize("NFKC", char)
    return "" if unicodedata.category(char) in ("Cc", "Cs", "Cf", "Cn") else char


def accent_letter(before: Run, run: Run) -> None:
    """Move an accent that ends one run onto the letter that starts the next, if it is drawn over that letter."""
    if before.text[-1:] in ACCENTS and run.lefts[0] < before.right - 1:
        run.text, before.text = before.text[-1] + run.text, before.text[:-1]
        run.lefts.insert(0, min(before.lefts.pop(), run.lefts[0]))
        run.spaced = before.spaced and not before.text
        before.right = run.lefts[0]


def with_accents(runs: list[Run]) -> list[Run]:
    for before, run in pairwise(runs):
        accent_letter(before, run)
    for run in runs:
        for at in range(0 if run.text.isascii() else len(run.text) - 1)[::-1]:
            if mark := ACCENTS.get(run.text[at]):
                letter = unicodedata.normalize("NFC", run.text[at + 1].replace("ı", "i") + mark)
                if len(letter) == 1:
                    run.text = run.text[:at] + letter + run.text[at + 2 :]
                    del run.lefts[at + 1]
    return [run for run in runs if run.text]
