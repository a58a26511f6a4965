"""Finds the body that belongs to each caption: the ink between it and the nearest text, on the likelier side."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, pairwise

import pypdfium2 as pdfium

from readings.pdf.captions import Caption
from readings.pdf.geometry import Rect, union
from readings.pdf.ink import Ink
from readings.pdf.layout import Page, is_wordy
from readings.pdf.lines import Line
from readings.pdf.model import ExhibitKind

ABOVE, BELOW = -1, 1
WIDEST_GAP = {"figure": 60, "table": 22, "algorithm": 16}  # points of white space that a body may hold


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
    habit = Counter((caption.kind, min(sides)) for caption, sides in options.items() if len(sides) == 1)
    bodies: dict[Caption, Rect] = {}
    for here in by_page.values():
        chosen = {caption: choose(caption, options[caption], habit) for caption in here if options[caption]}
        for one, other in combinations(chosen.values(), 2):
            share_out(one, other)
        bodies |= {caption: chosen[caption].rect if caption in chosen else caption.rect for caption in here}
    return bodies


def padded(body: Rect, caption: Rect) -> Rect:
    """A body with a little room around it, short of its caption's letters."""
    rect = body.grown(2)
    if body.y0 > caption.y1 - 1.5:
        return rect._replace(y0=max(rect.y0, caption.y1))
    return rect._replace(y1=min(rect.y1, caption.y0)) if body.y1 < caption.y0 + 1.5 else rect


def choose(caption: Caption, sides: dict[int, Option], habit: Counter[tuple[ExhibitKind, int]]) -> Option:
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
    lines = [line for line in page.lines if line not in in_captions]
    fixed = [line.rect for line in page.furniture + [line for line in lines if line in headings]]
    prose = [line.rect for line in lines if line.prose]
    if page.number == 1:
        fixed += byline_walls(page, headings)
    found = {}
    for caption in captions:
        rect = caption.rect
        others = [other.rect for other in captions if other is not caption]
        across = lane(page, rect, prose, others)
        is_narrowed = across != lane(page, rect, [], [])
        crossing = [
            line.rect for line in lines if is_narrowed and is_wordy(line) and line.rect.width > across[1] - across[0]
        ]
        sides = {}
        for side in ABOVE, BELOW:
            # A body may itself be made of sentences. Its frame or rules then show how far it reaches.
            options = (
                look(ink, caption, side, across, fixed + prose + crossing + others),
                ruled(ink, rect, side, across, fixed + others),
            )
            if any(options):
                sides[side] = max(filter(None, options), key=lambda option: option.rect.height)
        beside = None if is_narrowed or len(caption.lines) < 3 else look_beside(ink, page, rect, fixed + prose + others)
        found[caption] = {0: beside} if beside else sides
    return found


def byline_walls(page: Page, headings: set[Line]) -> list[Rect]:
    """What keeps a figure on the first page from taking in the authors above it."""
    width = page.frame.size[0]
    walls = [Rect(0, line.rect.y0, width, line.rect.y1) for line in page.lines if "@" in line.text and line.column == 0]
    tops = [line.rect.y0 for line in page.lines if line in headings and line.column < 0]
    return walls + [Rect(0, top - 14, width, top - 12) for top in tops[:1]]


def lane(page: Page, caption: Rect, prose: list[Rect], captions: list[Rect]) -> tuple[float, float]:
    """The caption's column, less what text that wraps around it or a caption beside it takes."""
    column = page.column_of(caption)
    left, right = page.column(column)
    left = left - 2 if column > 0 else min(left, caption.x0) - 40
    right = right + 2 if column < 0 else max(right, caption.x1) + 40
    for number in (line.rect for line in page.furniture if line.text.isdecimal()):  # line numbers in the margins
        if number.x1 < min(page.left, caption.x0) - 2:
            left = max(left, number.x1 + 2)
        elif number.x0 > max(page.right, caption.x1) + 2:
            right = min(right, number.x0 - 2)
    near = [rect for rect in prose if rect.shared_height(caption) > -60]
    wrapping = [
        rect
        for rect in near
        if rect.shared_height(caption) > -4
        or any(other != rect and abs(other.x1 - rect.x1) + abs(other.x0 - rect.x0) < 1 for other in near)
    ]
    for rects, share in (wrapping, 0.9), ([rect for rect in captions if rect.shared_height(caption) > -30], 0.5):
        for other in rects:
            if left < other.x1 <= caption.x0:
                left = max(left, other.x1 + (1 - share) * (caption.x0 - other.x1) + 1)
            elif right > other.x0 >= caption.x1:
                right = min(right, other.x0 - (1 - share) * (other.x0 - caption.x1) - 1)
    return left, right


def room(page: Rect, caption: Rect, side: int, across: tuple[float, float], walls: list[Rect]) -> Rect:
    """The space from a caption to the nearest wall on one side."""
    left, right = across
    walls = [wall for wall in walls if min(wall.x1, right) - max(wall.x0, left) > 4]
    if side == ABOVE:
        return Rect(
            left, max((wall.y1 for wall in walls if wall.y1 < caption.y0 + 1), default=0) + 1.5, right, caption.y0 - 1
        )
    bottom = min((wall.y0 for wall in walls if wall.y0 > caption.y1 - 1), default=page.y1)
    return Rect(left, caption.y1 + 0.5, right, bottom - 1.5)


def look(ink: Ink, caption: Caption, side: int, across: tuple[float, float], walls: list[Rect]) -> Option | None:
    """All the ink up to a wall or a wide gap."""
    rect = caption.rect
    area = room(ink.page, rect, side, across, walls)
    bands, limit = ink.bands(area)[::side], area.y0 if side == ABOVE else area.y1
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


def ruled(ink: Ink, caption: Rect, side: int, across: tuple[float, float], walls: list[Rect]) -> Option | None:
    """From a rule next to the caption to the first as wide that has clear space after it."""
    area = room(ink.page, caption, side, across, walls)
    rules = ink.rules(area)[::side]
    if not rules or rules[0].shared_height(caption) < -16:
        return None
    for rule in rules:
        beyond = (
            Rect(rule.x0, rule.y1 + 3, rule.x1, rule.y1 + 9)
            if side == BELOW
            else Rect(rule.x0, rule.y0 - 9, rule.x1, rule.y0 - 3)
        )
        as_wide = abs(rule.x0 - rules[0].x0) + abs(rule.x1 - rules[0].x1) < 6
        whole = union([rules[0], rule])
        # A frame at the top of a page has the running head's rule just beyond it, at the very edge of the room.
        is_clear = all(band.height < 3 and band.y0 <= area.y0 + 1 for band in ink.bands(beyond))
        if as_wide and whole.height > 14 and is_clear:
            return Option(ink.bands(whole)[::side], -rules[0].shared_height(caption))
    return None


def look_beside(ink: Ink, page: Page, caption: Rect, walls: list[Rect]) -> Option | None:
    """The body of a narrow caption that stands at its side."""
    left, right = page.column(page.column_of(caption))
    if caption.width > 0.55 * (right - left):
        return None
    x0, x1 = (left - 6, caption.x0 - 2) if caption.x0 - left > right - caption.x1 else (caption.x1 + 2, right + 6)
    walls = [wall for wall in walls if min(wall.x1, x1) - max(wall.x0, x0) > 25]
    if any(wall.shared_height(caption) > 0 for wall in walls):
        return None
    top = max((wall.y1 for wall in walls if wall.y1 <= caption.y0), default=0)
    bottom = min((wall.y0 for wall in walls if wall.y0 >= caption.y1), default=page.frame.size[1])
    bands = [band for band in ink.bands(Rect(x0, top + 1.5, x1, bottom - 1.5)) if band.height > 4 or band.y0 > top + 9]
    return Option(bands, 0) if any(band.shared_height(caption) > 0 for band in bands) else None
