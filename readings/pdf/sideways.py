"""Reads a page turned by a quarter, for the figures and tables that are set sideways on it."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

import pypdfium2 as pdfium

from readings.pdf.captions import CAPTION, Caption
from readings.pdf.document import frame_of, turned_page
from readings.pdf.geometry import QUARTER_TURNS_DEGREES, Rect
from readings.pdf.identifiers import stamped_arxiv_id
from readings.pdf.layout import Page, is_just_below, is_wordy, mark_prose, reading_order
from readings.pdf.lines import Line, Style, read_lines

HEAD_RULE_REACH_POINTS = 6
STAMP_MARGIN_POINTS = 40


def read_turned(document: pdfium.PdfDocument, number: int, turn: int) -> Page:
    with turned_page(document, number, turn) as drawn:
        frame = frame_of(drawn)
        return Page(number, frame, *read_lines(drawn, number, frame), right=frame.size[0], turn=turn)


def turned_views(document: pdfium.PdfDocument, pages: list[Page], body: Style) -> list[Page]:
    """Each page that may have a sideways caption, as it is seen from either side."""
    views = []
    for page in pages:
        for turn in QUARTER_TURNS_DEGREES if CAPTION.search(page.sideways) else ():
            view = read_turned(document, page.number, turn)
            view.lines = reading_order(view)
            mark_prose(view, body)
            views.append(view)
    return views


MIN_RUNNING_LINES = 3  # fewer may be the labels of a turned plot's axes
MAX_LEADING_EMS = 1.6


def running_text(page: Page) -> list[Line]:
    """The prose, and small print such as references with the short lines that end them."""
    wordy = {line for line in page.lines if line.prose or is_wordy(line)}
    tails = {b for a, b in pairwise(page.lines) if a in wordy and is_just_below(b, a, MAX_LEADING_EMS)}
    return list(wordy | tails) if len(wordy) >= MIN_RUNNING_LINES else []


def crosswise_areas(view: Page, pages: list[Page]) -> list[Rect]:
    """Where a page has what runs the other way: arXiv's stamp or, if it is turned, running heads and upright prose."""
    page = pages[view.number - 1]
    areas = [page.frame.moved(line.rect, view.frame) for line in running_text(page)] if view.turn else []
    if stamped_arxiv_id(page.sideways):
        areas.append(page.frame.moved(Rect(0, 0, STAMP_MARGIN_POINTS, page.frame.size[1]), view.frame))
    alike = [
        other
        for other in pages[1:]
        if other.heads
        and other.frame != view.frame
        and replace(other.frame, rotation=view.frame.rotation) == view.frame
    ]
    if page.sideways and (view.turn or not page.heads) and alike:
        frame = alike[0].frame
        width, height = frame.size
        heads = [line.rect for other in alike if other.frame == frame for line in other.heads]
        if tops := [rect.y1 for rect in heads if rect.y1 < height / 2]:
            areas.append(frame.moved(Rect(0, 0, width, median(tops) + HEAD_RULE_REACH_POINTS), view.frame))
        if feet := [rect.y0 for rect in heads if rect.y1 >= height / 2]:
            areas.append(frame.moved(Rect(0, median(feet) - HEAD_RULE_REACH_POINTS, width, height), view.frame))
    return areas


MIN_TURNED_CHARACTERS = 60
MIN_TURNED_TO_UPRIGHT_RATIO = 9


def turn_of(document: pdfium.PdfDocument, caption: Caption, body: Rect) -> int:
    """An exhibit is turned as its caption is. A table may also lie on its side under an upright caption."""
    page = caption.page
    if page.turn or caption.kind != "table":
        return page.turn

    def characters(view: Page) -> int:
        area = page.frame.moved(body, view.frame)
        return sum(len(line.text) for line in view.lines if area.holds_centre_of(line.rect))

    enough = max(MIN_TURNED_CHARACTERS, MIN_TURNED_TO_UPRIGHT_RATIO * characters(page))
    turns = QUARTER_TURNS_DEGREES if len(page.sideways) >= enough else ()
    return next((turn for turn in turns if characters(read_turned(document, page.number, turn)) >= enough), 0)
