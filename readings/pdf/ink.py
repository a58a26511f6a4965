"""A page seen from afar: where it is not white."""

import re
from itertools import pairwise

import pypdfium2 as pdfium

from readings.pdf.geometry import Rect

MIN_RULE_POINTS = 90  # longer than any word
PIXELS_PER_POINT = 0.75
MAX_RENDERING_PIXELS = 1500  # on the longer side
PAPER_GREY_LEVEL = 248  # of 255; anything darker is ink
MASK_BY_GREY_LEVEL = [255 if level < PAPER_GREY_LEVEL else 0 for level in range(256)]


class Ink:
    """A coarse rendering. The bounds of the page's objects would include what is clipped away or painted white."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = Rect(0, 0, *page.get_size())
        self.scale = min(PIXELS_PER_POINT, MAX_RENDERING_PIXELS / max(page.get_size()))
        picture = page.render(scale=self.scale, grayscale=True, draw_annots=False, may_draw_forms=False).to_pil()
        self.mask = picture.convert("L").point(MASK_BY_GREY_LEVEL)

    def erase(self, area: Rect) -> None:
        x0, y0, x1, y1 = (round(at * self.scale) for at in area)
        self.mask.paste(0, (x0, y0, x1, y1))

    def bands(self, area: Rect) -> list[Rect]:
        """The horizontal strips of an area that hold ink, from the top, each trimmed at its sides."""
        x0, y0, x1, y1 = (round(at * self.scale) for at in area)
        if x1 <= x0 or y1 <= y0:
            return []
        part = self.mask.crop((x0, y0, x1, y1))
        inked = [0, *part.getprojection()[1], 0]
        edges = [at for at, (before, after) in enumerate(pairwise(inked)) if before != after]
        found = []
        for top, bottom in zip(edges[::2], edges[1::2], strict=True):
            left, _, right, _ = part.crop((0, top, part.width, bottom)).getbbox()
            found.append(Rect(*(at / self.scale for at in (x0 + left, y0 + top, x0 + right, y0 + bottom))))
        return found

    def rules(self, area: Rect) -> list[Rect]:
        """The unbroken horizontal lines in an area, from the top."""
        x0, y0, x1, y1 = (round(at * self.scale) for at in area)
        if x1 <= x0 or y1 <= y0:
            return []
        pixels, width = self.mask.crop((x0, y0, x1, y1)).tobytes(), x1 - x0
        unbroken = re.compile(rb"\xff{%d,}" % max(MIN_RULE_POINTS * self.scale, 1))
        found = []
        for row in range(y1 - y0):
            if rule := unbroken.search(pixels[row * width : (row + 1) * width]):
                found.append(
                    Rect(*(at / self.scale for at in (x0 + rule.start(), y0 + row, x0 + rule.end(), y0 + row + 1)))
                )
        return found
