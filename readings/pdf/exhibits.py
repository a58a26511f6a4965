"""Finds the body that belongs to each caption: the ink between it and the nearest text, on the likelier side."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, pairwise

import pypdfium2 as pdfium

from readings.pdf.captions import Caption
from readings.pdf.geometry import Rect, union
from readings.pdf.layout import Page
from readings.pdf.lines import Line

ABOVE, BELOW = -1, 1
WIDEST_GAP = {"figure": 60, "table": 22, "algorithm": 16}  # points of white space that a body may hold


class Ink:
    """Where a page is not white. Drawn objects' own bounds would include what is clipped away or painted white."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.scale = min(0.75, 1500 / max(page.get_size()))
        picture = page.render(scale=self.scale, grayscale=True, draw_annots=False, may_draw_forms=False).to_pil()
        self.mask = picture.convert("L").point([255] * 248 + [0] * 8)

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


@dataclass(eq=False)
class Option:
    """The strips of ink on one side of a caption, nearest first."""

    bands: list[Rect]
    distance: float

    @property
    def rect(self) -> Rect:
        return union(self.bands)


def find_bodies(
    document: pdfium.PdfDocument, pages: list[Page], captions: list[Caption], headings: set[Line]
) -> dict[Caption, Rect]:
    by_page = defaultdict(list)
    for caption in captions:
        by_page[caption.lines[0].page].append(caption)
    options: dict[Caption, dict[int, Option]] = {}
    for number, here in by_page.items():
        drawn = document[number - 1]
        options |= options_on(pages[number - 1], Ink(drawn), here, headings)
        drawn.close()
    # Captions with ink on one side only show where this paper puts each kind.
    habit = Counter((caption.kind, *sides) for caption, sides in options.items() if len(sides) == 1)
    bodies = {}
    for here in by_page.values():
        chosen = {caption: choose(caption, options[caption], habit) for caption in here if options[caption]}
        for one, other in combinations(chosen.values(), 2):
            share_out(one, other)
        bodies |= {caption: chosen[caption].rect if caption in chosen else caption.rect for caption in here}
    return bodies


def choose(caption: Caption, sides: dict[int, Option], habit: Counter[tuple[object, ...]]) -> Option:
    if len(sides) == 1:
        return next(iter(sides.values()))
    lean = (
        habit[caption.kind, BELOW]
        - habit[caption.kind, ABOVE]
        + {"figure": -1.5, "table": 0, "algorithm": 9}[caption.kind]
    )
    nearer = sides[ABOVE].distance - sides[BELOW].distance
    if caption.kind == "table" and abs(nearer) > 7:
        lean = nearer
    return sides[BELOW if (lean or nearer) > 0 else ABOVE]


def share_out(one: Option, other: Option) -> None:
    """Two bodies stacked between their captions both claim all the ink there. Part them at the widest gap."""
    if one.rect.shared_height(other.rect) <= 0 or one.rect.shared_width(other.rect) <= 0:
        return
    upper, lower = sorted((one, other), key=lambda option: option.bands[0].y0)
    gaps = [
        (below.y0 - above.y1, above.y1 + 1) for above, below in pairwise(sorted(upper.bands, key=lambda band: band.y0))
    ]
    if gaps := [gap for gap in gaps if gap[1] > lower.rect.y0]:
        cut = max(gaps)[1]
        upper.bands = [band for band in upper.bands if band.y0 < cut]
        lower.bands = [band for band in lower.bands if band.y0 > cut] or lower.bands


def options_on(page: Page, ink: Ink, captions: list[Caption], headings: set[Line]) -> dict[Caption, dict[int, Option]]:
    in_captions = {line for caption in captions for line in caption.lines}
    fixed = [line.rect for line in page.furniture + [line for line in page.lines if line in headings]]
    prose = [line.rect for line in page.lines if line.prose and line not in in_captions]
    found = {}
    for caption in captions:
        rect = caption.rect
        others = [other.rect for other in captions if other is not caption]
        left, right = lane(page, rect, prose, others)
        sides = {}
        for side in ABOVE, BELOW:
            option = look(ink, page, caption, side, (left, right), fixed + prose + others)
            if option is None and side == (ABOVE if caption.kind == "figure" else BELOW) and not sides:
                # A body may itself be made of sentences. Its frame or rules then show how far it reaches.
                option = ruled(look(ink, page, caption, side, (left, right), fixed + others))
            if option:
                sides[side] = option
        if (beside := look_beside(ink, page, rect, fixed + prose + others)) and (left, right) == lane(
            page, rect, [], []
        ):
            sides = {0: beside}
        found[caption] = sides
    return found


def lane(page: Page, caption: Rect, prose: list[Rect], captions: list[Rect]) -> tuple[float, float]:
    """The caption's column, less what text that wraps around it or a caption beside it takes."""
    column = page.column_of(caption)
    left, right = page.column(column)
    left = left - 2 if column > 0 else min(left, caption.x0) - 40
    right = right + 2 if column < 0 else max(right, caption.x1) + 40
    for rects, reach, share in (prose, 4, 0.9), (captions, 30, 0.5):
        for other in rects:
            if other.shared_height(caption) > -reach and other.x1 > left and other.x0 < right:
                if other.x1 <= caption.x0:
                    left = max(left, other.x1 + (1 - share) * (caption.x0 - other.x1) + 1)
                elif other.x0 >= caption.x1:
                    right = min(right, other.x0 - (1 - share) * (other.x0 - caption.x1) - 1)
    return left, right


def look(
    ink: Ink, page: Page, caption: Caption, side: int, across: tuple[float, float], walls: list[Rect]
) -> Option | None:
    rect, (left, right) = caption.rect, across
    walls = [wall for wall in walls if min(wall.x1, right) - max(wall.x0, left) > 4]
    if side == ABOVE:
        top = max((wall.y1 for wall in walls if wall.y1 < rect.y0 + 1), default=0)
        bands = ink.bands(Rect(left, top + 1.5, right, rect.y0 - 1))[::-1]
        limit = top
    else:
        limit = min((wall.y0 for wall in walls if wall.y0 > rect.y1 - 1), default=page.frame.size[1])
        bands = ink.bands(Rect(left, rect.y1 + 1, right, limit - 1.5))
    kept: list[Rect] = []
    for band in bands:
        if -band.shared_height(kept[-1] if kept else rect) > (WIDEST_GAP[caption.kind] if kept else 70):
            break
        kept.append(band)
    # What clings to the wall is a running head's rule, or the descenders of a formula.
    while (
        len(kept) > 1
        and kept[-1].height < 4
        and min(abs(kept[-1].y0 - limit), abs(kept[-1].y1 - limit)) < min(9, -kept[-1].shared_height(kept[-2]))
    ):
        kept.pop()
    if not kept or union(kept).height < 14:
        return None
    return Option(kept, -kept[0].shared_height(rect))


def ruled(option: Option | None) -> Option | None:
    """The part of an option that runs from a first rule or frame to the last one as wide."""
    if option is None or 4 < option.bands[0].height < 25:
        return None
    first = option.bands[0]
    ends = [
        at for at, band in enumerate(option.bands) if abs(band.width - first.width) < 3 and not 4 < band.height < 25
    ]
    bands = option.bands[: ends[-1] + 1]
    return Option(bands, option.distance) if union(bands).height > 14 else None


def look_beside(ink: Ink, page: Page, caption: Rect, walls: list[Rect]) -> Option | None:
    """The body of a narrow caption that stands at its side."""
    left, right = page.column(page.column_of(caption))
    if caption.width > 0.55 * (right - left) or caption.height < 20:
        return None
    x0, x1 = (left - 20, caption.x0 - 2) if caption.x0 - left > right - caption.x1 else (caption.x1 + 2, right + 20)
    walls = [wall for wall in walls if min(wall.x1, x1) - max(wall.x0, x0) > 25]
    if any(wall.shared_height(caption) > 0 for wall in walls):
        return None
    top = max((wall.y1 for wall in walls if wall.y1 <= caption.y0), default=0)
    bottom = min((wall.y0 for wall in walls if wall.y0 >= caption.y1), default=page.frame.size[1])
    bands = [band for band in ink.bands(Rect(x0, top + 1.5, x1, bottom - 1.5)) if band.height > 4 or band.y0 > top + 9]
    return Option(bands, 0) if any(band.shared_height(caption) > 0 for band in bands) else None
