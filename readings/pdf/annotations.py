"""Reads the highlights that a file already has, and writes ours into a copy."""

import ctypes
import io
import re
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from pypdf import PdfWriter
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject, FloatObject, NameObject, TextStringObject

from readings.pdf.document import frame_of, open_document, open_page
from readings.pdf.geometry import Frame, Rect
from readings.pdf.layout import Page
from readings.pdf.model import Annotation
from readings.pdf.text import Joiner

ON_TEXT = (raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_SQUIGGLY)
NOTES = (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_FREETEXT)

Mark = tuple[list[Rect], str, bool]  # where it lies, its comment, and whether it marks the text there


def read_marks(page: pdfium.PdfPage, frame: Frame) -> list[Mark]:
    marks = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind in ON_TEXT or kind in NOTES:
            comment = comment_of(annotation)
            if kind in ON_TEXT or comment:
                marks.append((rects_of(annotation, frame), comment, kind in ON_TEXT))
        raw.FPDFPage_CloseAnnot(annotation)
    return marks


def comment_of(annotation: object) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, b"Contents", None, 0)
    buffer = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, b"Contents", ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return "\n".join(buffer.raw.decode("utf-16-le", errors="replace").replace("\0", "").splitlines()).strip()


def rects_of(annotation: object, frame: Frame) -> list[Rect]:
    rects, quad, whole = [], raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        rects.append(frame.shown_rect(min(xs), min(ys), max(xs), max(ys)))
    raw.FPDFAnnot_GetRect(annotation, whole)
    return rects or [frame.shown_rect(whole.left, whole.bottom, whole.right, whole.top)]


def quote(mark: Mark, page: Page, joiner: Joiner) -> Annotation:
    rects, comment, on_text = mark
    parts = []
    for line in page.lines if on_text else []:
        over = [rect for rect in rects if rect.y0 <= (line.rect.y0 + line.rect.y1) / 2 <= rect.y1]
        inside = [at for rect in over for at in range(len(line.text)) if rect.holds_centre_of(line.part(at, at + 1))]
        if inside and (part := line.text[min(inside) : max(inside) + 1].strip()):
            parts.append(part)
    return Annotation(joiner.join(parts), comment, page.number, tuple(page.frame.box(rect) for rect in rects))


def write_highlights(path: Path, marks: list[Annotation]) -> bytes:
    document = open_document(path)
    writer = PdfWriter(clone_from=path)
    for mark in marks:
        if not mark.boxes:
            continue
        frame = frame_of(open_page(document, mark.page))
        corners = [
            frame.stored(x, y) for x0, y0, x1, y1 in map(frame.rect, mark.boxes) for y in (y0, y1) for x in (x0, x1)
        ]
        xs, ys = zip(*corners, strict=True)
        colour = mark.colour.removeprefix("#")
        highlight = Highlight(
            rect=(min(xs), min(ys), max(xs), max(ys)),
            quad_points=ArrayObject(FloatObject(at) for corner in corners for at in corner),
            highlight_color=colour if re.fullmatch(r"[0-9a-fA-F]{6}", colour) else Annotation.colour,
            printing=True,
        )
        highlight[NameObject("/Contents")] = TextStringObject(mark.comment)
        writer.add_annotation(mark.page - 1, highlight)
    copy = io.BytesIO()
    writer.write(copy)
    return copy.getvalue()
