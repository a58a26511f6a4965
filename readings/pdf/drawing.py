"""What is drawn in one part of a page besides upright text: rules, shading, and text at an angle."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from readings.pdf.document import frame_of
from readings.pdf.geometry import FULL_TURN_DEGREES, Frame, Rect, union
from readings.pdf.lines import MAX_UPRIGHT_TILT_DEGREES, printable

MAX_RULE_POINTS = 2.6  # thick
MIN_RULE_POINTS = 3  # long
MAX_BREAK_POINTS = 1.2  # in a rule that is drawn cell by cell
SAME_LEVEL_POINTS = 0.5
MAX_SEGMENTS = 2000
MAX_FORM_DEPTH = 8
MAX_OVERPRINTED_PARTS = 16  # each change of font begins another
WHITE_LEVEL = 252  # of 255


class Slanted(NamedTuple):
    """Text that runs `angle` degrees anticlockwise from the horizontal."""

    text: str
    rect: Rect
    angle: float
    size: float


@dataclass
class Drawing:
    """Rules have no thickness: those `across` are as high, and those `down` as wide, as their middle line."""

    across: list[Rect] = field(default_factory=list)
    down: list[Rect] = field(default_factory=list)
    shades: list[Rect] = field(default_factory=list)
    strokes: list[Rect] = field(default_factory=list)  # the rules across, in the pieces that they were drawn in
    slanted: list[Slanted] = field(default_factory=list)
    overprinted: list[Rect] = field(default_factory=list)  # text that is made bold by printing it again, a hair higher


def read_drawing(page: pdfium.PdfPage, area: Rect) -> Drawing:
    frame, found, text_page = frame_of(page), Drawing(), None
    kinds = {raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_TEXT}
    upright = []
    drawn = (raw.FPDFPage_GetObject(page, at) for at in range(raw.FPDFPage_CountObjects(page)))
    for kind, each, rect, outer in objects_in(drawn, kinds, frame, area, pdfium.PdfMatrix()):
        matrix = matrix_of(each).multiply(outer)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            for shape in shapes(each, matrix, frame):
                add_shape(found, shape)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:  # dvips draws its rules as pictures of one pixel
            if min(rect.width, rect.height) <= MAX_RULE_POINTS:
                add_shape(found, rect)
        else:
            angle = math.remainder(math.degrees(math.atan2(matrix.b, matrix.a)) - frame.rotation, FULL_TURN_DEGREES)
            if abs(angle) >= MAX_UPRIGHT_TILT_DEGREES and area.holds_centre_of(rect):
                text_page = text_page or page.get_textpage()
                size = ctypes.c_float()
                raw.FPDFTextObj_GetFontSize(each, size)
                scale = math.hypot(matrix.c, matrix.d)
                found.slanted.append(Slanted(text_of(each, text_page), rect, angle, abs(size.value) * scale))
            elif abs(angle) < MAX_UPRIGHT_TILT_DEGREES:
                upright.append((rect, frame.shown(matrix.e, matrix.f)[1]))
    found.overprinted = overprinted(upright)
    found.across = mended(found.strokes)
    found.down = [flipped(rule) for rule in mended([flipped(rule) for rule in found.down])]
    return found


MIN_LIFT_POINTS, MAX_LIFT_POINTS = 0.05, 0.7


def overprinted(texts: list[tuple[Rect, float]]) -> list[Rect]:
    """Of texts with their baselines, those that lie on one drawn just before, as TeX's `\\pmb` sets them."""
    return [
        rect
        for at, (rect, baseline) in enumerate(texts)
        if any(
            MIN_LIFT_POINTS < lower - baseline < MAX_LIFT_POINTS and rect.shared_width(under) > 0.7 * rect.width > 0
            for under, lower in texts[max(at - MAX_OVERPRINTED_PARTS, 0) : at]
        )
    ]


def objects_in(
    drawn: Iterator[Any], kinds: set[int], frame: Frame, area: Rect, outer: pdfium.PdfMatrix, depth: int = 0
) -> Iterator[tuple[int, Any, Rect, pdfium.PdfMatrix]]:
    """Each object that touches the area, with its kind, its bounds and the matrix of the forms around it."""
    bounds = [ctypes.c_float() for _ in range(4)]
    for each in drawn:
        kind = raw.FPDFPageObj_GetType(each)
        if (kind not in kinds and kind != raw.FPDF_PAGEOBJ_FORM) or not raw.FPDFPageObj_GetBounds(each, *bounds):
            continue
        edges = [edge.value for edge in bounds]
        rect = frame.shown_rect(*(outer.on_rect(*edges) if depth else edges))
        if rect.shared_width(area) < 0 or rect.shared_height(area) < 0:
            continue
        if kind in kinds:
            yield kind, each, rect, outer
        # The bounds of a figure beside the area may reach into it, with thousands of objects that are clipped away.
        elif depth < MAX_FORM_DEPTH and (area.holds_centre_of(rect) or rect.holds_centre_of(area)):
            inner = (raw.FPDFFormObj_GetObject(each, at) for at in range(raw.FPDFFormObj_CountObjects(each)))
            yield from objects_in(inner, kinds, frame, area, matrix_of(each).multiply(outer), depth + 1)


def matrix_of(drawn: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(drawn, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def text_of(drawn: Any, text_page: pdfium.PdfTextPage) -> str:
    length = raw.FPDFTextObj_GetText(drawn, text_page, None, 0)
    buffer = ctypes.create_string_buffer(length)
    raw.FPDFTextObj_GetText(drawn, text_page, ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort)), length)
    return "".join(printable(ord(letter)) for letter in buffer.raw.decode("utf-16-le", "ignore"))


def shapes(path: Any, matrix: pdfium.PdfMatrix, frame: Frame) -> Iterator[Rect]:
    """The bounds of each straight stroke, and of each filled part. What is painted white is not there."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    is_filled = fill.value and is_visible(path, raw.FPDFPageObj_GetFillColor)
    is_stroked = stroke.value and is_visible(path, raw.FPDFPageObj_GetStrokeColor)
    parts: list[list[Rect]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for at in range(min(raw.FPDFPath_CountSegments(path), MAX_SEGMENTS) if is_filled or is_stroked else 0):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return
        if kind == raw.FPDF_SEGMENT_MOVETO or not parts:
            parts.append([])
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        parts[-1].append(Rect(*frame.shown(*matrix.on_point(x.value, y.value)) * 2))
    for points in parts:
        if is_filled:
            yield union(points)
        if is_stroked:
            sides = map(union, pairwise(points))
            yield from (side for side in sides if min(side.width, side.height) < SAME_LEVEL_POINTS)


def is_visible(path: Any, read_colour: Any) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not read_colour(path, red, green, blue, alpha):
        return True
    return alpha.value > 0 and min(red.value, green.value, blue.value) < WHITE_LEVEL


def add_shape(found: Drawing, shape: Rect) -> None:
    if min(shape.width, shape.height) > MAX_RULE_POINTS:
        found.shades.append(shape)
    elif shape.width >= shape.height:
        found.strokes.append(Rect(shape.x0, shape.middle, shape.x1, shape.middle))
    else:
        found.down.append(Rect(shape.centre, shape.y0, shape.centre, shape.y1))


MAX_DASH_POINTS = 5  # and so long may the gaps of a dashed rule be


def mended(pieces: list[Rect]) -> list[Rect]:
    """Level pieces that touch are one rule, and so are the dashes of a dashed one."""
    levels: list[list[Rect]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y0):
        if levels and piece.y0 - levels[-1][0].y0 < SAME_LEVEL_POINTS:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules: list[Rect] = []
    for first, *rest in map(sorted, levels):
        rules.append(first)
        for before, piece in pairwise([first, *rest]):
            is_dashed = max(before.width, piece.width) < MAX_DASH_POINTS
            if piece.x0 - rules[-1].x1 < (MAX_DASH_POINTS if is_dashed else MAX_BREAK_POINTS):
                rules[-1] = rules[-1]._replace(x1=max(rules[-1].x1, piece.x1))
            else:
                rules.append(piece)
    return [rule for rule in rules if rule.width >= MIN_RULE_POINTS]


def flipped(rect: Rect) -> Rect:
    return Rect(rect.y0, rect.x0, rect.y1, rect.x1)
