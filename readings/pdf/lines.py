"""Turns a page's characters into lines that know their type style and where each character stands."""

import ctypes
import math
import re
import sys
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from readings.pdf.geometry import HALF_TURN_DEGREES, Frame, Rect

BOLD = re.compile(
    r"(?i:bold|medi|demi|black|heavy|cmbx|cmb10|sfbx|cmssbx|cmmib|cmbsy|sfsx)|[-.]Bd?I?$|(Libertine|Biolinum)[TO][BZ]"
)
ITALIC = re.compile(r"(?i:ital|obli|cmti|sfti|cmbxti)|[-.]B?It?$|(Libertine|Biolinum)[TO]B?I")
# TeX's bitmap fonts have no names and no map to Unicode, so their ligatures, such as dashes, arrive as control codes.
T1_LIGATURES = {16: "“", 17: "”", 21: "–", 22: "—", 27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}
UNNAMED_LETTERS = {15: "ϵ", 63: "⋆", 96: "ℓ"}  # older PDFs give these by their places in TeX's font of maths
HYPHENS = (2, 0xAD, 0xFFFE, 0x2010, 0x2011)  # PDFium reports a hyphen at a line's end as 2
LATIN_LIGATURES = range(0xFB00, 0xFB07)
MATHEMATICAL_ALPHANUMERICS = range(0x1D400, 0x1D800)
# Older TeX sets an accent as a character of its own.
ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˚˙¯˝¸", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u0307\u0304\u030b\u0327", strict=True)
)


Accent = tuple[float, float, str]  # its centre, its baseline, and the combining mark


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
    restyled: tuple[tuple[int, Style], ...] = ()  # where another font of the same height takes over, as in "f(x)"


class Stretch(NamedTuple):
    """How a line is set from the character at `start` on. `right` is where the stretch before it ended."""

    start: int
    style: Style
    baseline: float
    right: float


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
    turn: int = 0  # its place in the order in which the page is drawn
    stretches: tuple[Stretch, ...] = ()
    accents: tuple[tuple[int, str], ...] = ()  # the index of each accented character, and the combining mark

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
    accents: list[Accent] = []
    for run in read_runs(page, frame, accents):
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
    lines = [make_line(runs, number) for runs in groups]
    for turn, line in enumerate(lines):
        line.turn = turn
    place_accents(lines, accents)
    return lines, "".join(sideways).strip()


LINE_NUMBER_GAP_EMS = 0.5
MAX_LINE_NUMBER_SIZE_RATIO = 0.8  # to the size of the text beside it
MAX_SCRIPT_SHIFT_EMS = 0.62
MAX_BACKSTEP_EMS = 2.5  # a subscript may start under its superscript
MAX_GAP_IN_LINE_EMS = 1.7


def continues(runs: list[Run], anchor: Run, run: Run) -> bool:
    em = max(anchor.style.size, run.style.size)
    gap = run.lefts[0] - runs[-1].right
    if gap > LINE_NUMBER_GAP_EMS * em and (
        is_line_number(run, anchor) or (len(runs) == 1 and is_line_number(anchor, run))
    ):
        return False
    is_level = abs(run.baseline - anchor.baseline) < MAX_SCRIPT_SHIFT_EMS * em
    return is_level and -MAX_BACKSTEP_EMS * em < gap < MAX_GAP_IN_LINE_EMS * em


def is_line_number(run: Run, text: Run) -> bool:
    return run.text.isdecimal() and run.style.size < MAX_LINE_NUMBER_SIZE_RATIO * text.style.size


MIN_SPACE_EMS = 0.17
MIN_STATED_SPACE_EMS = 0.04  # where PDFium reports a space too
WIDE_SPACE_EMS = 0.75
MIN_SUPERSCRIPT_RISE_EMS = 0.2
MAX_SUPERSCRIPT_SIZE_RATIO = 0.92  # to the line's size
ASCENT_EMS = 0.8
DESCENT_EMS = 0.24


def least_space(before: str, style: Style) -> float:
    """An italic "f" leans over the space after it."""
    return -MIN_SPACE_EMS if style.italic and before.endswith("f") else MIN_STATED_SPACE_EMS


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
    stretches: list[Stretch] = []
    right = runs[0].lefts[0]
    for run in runs:
        gap = (run.lefts[0] - right) / style.size
        if text and (gap > MIN_SPACE_EMS or (run.spaced and gap > least_space(text, stretches[-1].style))):
            if gap > WIDE_SPACE_EMS:
                gaps[len(text)] = gap
            text += " "
            edges.append(right)
        if (
            run.baseline < baseline - MIN_SUPERSCRIPT_RISE_EMS * style.size
            and run.style.size < MAX_SUPERSCRIPT_SIZE_RATIO * style.size
        ):
            raised.update(range(len(text), len(text) + len(run.text)))
        if not stretches or (stretches[-1].style, stretches[-1].baseline) != (run.style, run.baseline):
            stretches.append(Stretch(len(text), run.style, run.baseline, right))
        for at, other in run.restyled:
            stretches.append(Stretch(len(text) + at, other, run.baseline, run.lefts[at]))
        text += run.text
        edges.extend(run.lefts)
        right = run.right
    edges.append(right)
    rect = Rect(min(edges), baseline - ASCENT_EMS * style.size, max(edges), baseline + DESCENT_EMS * style.size)
    return Line(
        page, text, edges, rect, baseline, style, runs[0].style, frozenset(raised), gaps, stretches=tuple(stretches)
    )


FIRST_HIGH_SURROGATE, FIRST_LOW_SURROGATE = 0xD800, 0xDC00
SAME_HEIGHT_POINTS = 0.2
MAX_OVERLAP_IN_RUN_POINTS = 9
MAX_GAP_IN_RUN_POINTS = 1.5


def read_runs(page: pdfium.PdfPage, frame: Frame, accents: list[Accent]) -> Iterator[Run]:
    """This loop sees every character, so it asks PDFium for no style within a word of small letters."""
    textpage = page.get_textpage()
    handle, box = textpage.raw, raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    styles: dict[int, tuple[Style, bool]] = {}

    def style_at(index: int, height: float) -> tuple[Style, bool]:
        drawn = raw.FPDFText_GetTextObject(handle, index)
        key = ctypes.addressof(drawn.contents) if drawn else 0
        if key not in styles:
            styles[key] = read_style(handle, index, frame, height)
        return styles[key]

    run, spaced, last_top, last_bottom = None, False, 0.0, 0.0
    for index in range(textpage.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if FIRST_HIGH_SURROGATE <= code < FIRST_LOW_SURROGATE:
            code = from_surrogates(code, raw.FPDFText_GetUnicode(handle, index + 1))
        text = printable(code)
        if code in UNNAMED_LETTERS and style_at(index, 0)[0].font.startswith("CMMI"):
            text = UNNAMED_LETTERS[code]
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
        if text in ACCENTS:
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            accents.append(((left + right) / 2, frame.shown(x.value, y.value)[1], ACCENTS[text]))
            continue
        level = abs(top - last_top) < SAME_HEIGHT_POINTS or abs(bottom - last_bottom) < SAME_HEIGHT_POINTS
        if level and run and abs(abs(top - bottom) - abs(last_top - last_bottom)) > SAME_HEIGHT_POINTS:
            # A superscript's top may be level with that of the word that it follows.
            level = style_at(index, abs(top - bottom))[0].size > MAX_SUPERSCRIPT_SIZE_RATIO * run.style.size
        last_top, last_bottom = top, bottom
        if (
            run is None
            or spaced
            or not level
            or not -MAX_OVERLAP_IN_RUN_POINTS < left - run.right < MAX_GAP_IN_RUN_POINTS
        ):
            if run:
                yield run
            style, upright = style_at(index, abs(top - bottom))
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            run = Run("", [], right, frame.shown(x.value, y.value)[1], style, spaced, upright)
            spaced = False
        elif run.restyled or "SY" in run.style.font or not (text.islower() and run.text[-1].islower() and run.text[1:]):
            style = style_at(index, abs(top - bottom))[0]
            if style.font != (run.restyled[-1][1] if run.restyled else run.style).font:
                run.restyled += ((len(run.text), style),)
        if code in T1_LIGATURES and run.style.font:
            text = "\N{REPLACEMENT CHARACTER}"
        run.text += text
        run.lefts += [left] * len(text)
        run.right = right
    if run:
        yield run
    textpage.close()


def from_surrogates(high: int, low: int) -> int:
    """The code point that UTF-16 writes as this pair."""
    return 0x10000 + ((high - FIRST_HIGH_SURROGATE) << 10) + (low & 0x3FF)


FONT_NAME_BYTES = 128
MIN_USABLE_SIZE_POINTS = 1.5
MAX_UPRIGHT_TILT_DEGREES = 10


def read_style(handle: object, index: int, frame: Frame, height: float) -> tuple[Style, bool]:
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(FONT_NAME_BYTES)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    size = abs(raw.FPDFText_GetFontSize(handle, index) * matrix.d)
    if frame.rotation % HALF_TURN_DEGREES or not size:
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    if size < MIN_USABLE_SIZE_POINTS:  # bitmap fonts state no usable size
        size = max(height, 1)
    turn = math.remainder(math.degrees(math.atan2(matrix.b, matrix.a)) - frame.rotation, 2 * HALF_TURN_DEGREES)
    # A font with no bold of its own is made bold by stroking its outlines.
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, index))
    is_stroked = mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    return make_style(name.value, round(size, 1), is_stroked), abs(turn) < MAX_UPRIGHT_TILT_DEGREES


@cache
def make_style(name: bytes, size: float, is_stroked: bool) -> Style:
    font = name.decode("latin-1").rpartition("+")[2].partition("~")[0]
    return Style(font, size, is_stroked or bool(BOLD.search(font)), bool(ITALIC.search(font)))


@cache
def printable(code: int) -> str:
    """A character as text: ligatures spelt out, any space as " ", and nothing for what cannot be shown."""
    if code in HYPHENS:
        return "-"
    if code in T1_LIGATURES:
        return T1_LIGATURES[code]
    if code > sys.maxunicode:
        return ""
    char = chr(code)
    if char.isspace():
        return " "
    if code in LATIN_LIGATURES or code in MATHEMATICAL_ALPHANUMERICS:
        return unicodedata.normalize("NFKC", char)
    return "" if unicodedata.category(char) in ("Cc", "Cs", "Cf", "Cn") else char


# How far an accent's baseline may lie from its letter's.
MAX_ACCENT_DROP_POINTS = 1
MAX_ACCENT_RISE_POINTS = 4


def place_accents(lines: list[Line], accents: list[Accent]) -> None:
    """Put each accent on the letter that it is drawn over. PDFium often reports it far from that letter."""
    lines = sorted(lines, key=lambda line: line.baseline)
    baselines = [line.baseline for line in lines]
    for x, y, mark in accents:
        start = bisect_left(baselines, y - MAX_ACCENT_DROP_POINTS)
        end = bisect_left(baselines, y + MAX_ACCENT_RISE_POINTS)
        for line in lines[start:end]:
            if line.rect.x0 <= x < line.rect.x1 and (at := bisect_right(line.edges, x) - 1) < len(line.text):
                line.accents += ((at, mark),)
                letter = unicodedata.normalize("NFC", line.text[at].replace("ı", "i") + mark)
                if len(letter) == 1 and at >= 0:
                    line.text = line.text[:at] + letter + line.text[at + 1 :]
