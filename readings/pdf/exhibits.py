"""Finds the body that belongs to each caption: the ink between it and the nearest text, on the likelier side."""

import re
from collections import Counter, defaultdict
from itertools import combinations, pairwise

import pypdfium2 as pdfium

from readings.pdf.bodies import (
    ABOVE,
    BELOW,
    Option,
    Walls,
    is_ruled_in,
    look_beside,
    look_widely,
)
from readings.pdf.captions import Caption
from readings.pdf.document import turned_page
from readings.pdf.geometry import Rect
from readings.pdf.ink import Ink
from readings.pdf.lanes import (
    EDGE_SLACK_POINTS,
    MARGIN_OVERHANG_POINTS,
    MAX_GAP_TO_RULE_POINTS,
    SIDE_CLEARANCE_POINTS,
    lane,
    ruled_lane,
)
from readings.pdf.layout import Page, is_wordy
from readings.pdf.lines import Line
from readings.pdf.model import ExhibitKind
from readings.pdf.sideways import crosswise_areas


def find_bodies(
    document: pdfium.PdfDocument, pages: list[Page], captions: list[Caption], headings: set[Line]
) -> dict[Caption, Rect]:
    by_page = defaultdict(list)
    for caption in captions:
        by_page[caption.page].append(caption)
    options: dict[Caption, dict[int, Option]] = {}
    for page, here in by_page.items():
        with turned_page(document, page.number, page.turn) as drawn:
            ink = Ink(drawn)
        for area in crosswise_areas(page, pages):
            ink.erase(area.grown(EDGE_SLACK_POINTS))
        for caption in here:
            end_at_rule(caption, ink)
        options |= options_on(page, ink, here, headings)
    # Captions with ink on one side only show where this paper puts each kind.
    habit = Counter((caption.kind, min(sides)) for caption, sides in options.items() if len(sides) == 1)
    bodies: dict[Caption, Rect] = {}
    for here in by_page.values():
        chosen = {caption: choose(caption, options[caption], habit) for caption in here if options[caption]}
        for first, second in combinations(chosen, 2):
            if first.page.column_of(first.rect) * first.page.column_of(second.rect) < 0:
                leave_overflow(chosen[first], chosen[second])
        for caption in chosen:
            chosen[caption] = unclaimed(caption, chosen, options[caption])
        for one, other in combinations(chosen.values(), 2):
            share_out(one, other)
        bodies |= {caption: chosen[caption].rect if caption in chosen else caption.rect for caption in here}
    return bodies


BODY_PADDING_POINTS = 2
MAX_CAPTION_OVERLAP_POINTS = 1.5


def padded(body: Rect, caption: Rect) -> Rect:
    """A body with a little room around it, short of its caption's letters."""
    rect = body.grown(BODY_PADDING_POINTS)
    if body.y0 > caption.y1 - MAX_CAPTION_OVERLAP_POINTS:
        return rect._replace(y0=max(rect.y0, caption.y1))
    return rect._replace(y1=min(rect.y1, caption.y0)) if body.y1 < caption.y0 + MAX_CAPTION_OVERLAP_POINTS else rect


USUAL_VOTES_FOR_BELOW = {"figure": -1.5, "table": 0, "algorithm": 9}  # each of the paper's own captions has one vote
CLEARLY_NEARER_POINTS = 7


def choose(caption: Caption, sides: dict[int, Option], habit: Counter[tuple[ExhibitKind, int]]) -> Option:
    if len(sides) == 1:
        return next(iter(sides.values()))
    lean = habit[caption.kind, BELOW] - habit[caption.kind, ABOVE] + USUAL_VOTES_FOR_BELOW[caption.kind]
    nearer = sides[ABOVE].distance - sides[BELOW].distance
    if caption.kind == "table" and abs(nearer) > CLEARLY_NEARER_POINTS:
        lean = nearer
    return sides[BELOW if (lean or nearer) > 0 else ABOVE]


def unclaimed(caption: Caption, chosen: dict[Caption, Option], sides: dict[int, Option]) -> Option:
    """Of two tables in a stack, each has its caption on the same side. So neither takes ink that the other has."""
    others = {other: option for other, option in chosen.items() if other is not caption}
    if not any(other.kind == caption.kind and option.meets(chosen[caption]) for other, option in others.items()):
        return chosen[caption]
    return next((side for side in sides.values() if not any(map(side.meets, others.values()))), chosen[caption])


def leave_overflow(one: Option, other: Option) -> None:
    """What a body in the left column sticks out into the right one is no part of the body that stands there."""
    left, right = sorted((one, other), key=lambda option: option.rect.x0)
    edge = left.rect.x1 + SIDE_CLEARANCE_POINTS
    if one.meets(other) and one.rect.shared_width(other.rect) < MARGIN_OVERHANG_POINTS and right.rect.x1 > edge:
        right.bands = [band._replace(x0=max(band.x0, edge)) for band in right.bands if band.x1 > edge]


def share_out(one: Option, other: Option) -> None:
    """Two bodies stacked between their captions both claim all the ink there. Part them at the widest gap."""
    if not one.meets(other):
        return
    upper, lower = sorted((one, other), key=lambda option: option.bands[0].y0)
    # The upper body may have stopped at the very gap that parts them.
    beyond = [band for band in lower.bands if band.y0 > upper.rect.y1]
    bands = sorted(upper.bands + beyond, key=lambda band: band.y0)[: len(upper.bands) + 1]
    gaps = [(below.y0 - above.y1, above.y1 + EDGE_SLACK_POINTS) for above, below in pairwise(bands)]
    if gaps := [gap for gap in gaps if gap[1] > lower.rect.y0]:
        cut = max(gaps)[1]
        upper.bands = [band for band in upper.bands if band.y0 < cut]
        lower.bands = [band for band in lower.bands if band.y0 > cut] or lower.bands


def end_at_rule(caption: Caption, ink: Ink) -> None:
    """A table's header may stand as close under its caption as one more line would, but a rule parts the two."""
    first = caption.lines[0]
    is_shaded = ink.rules(first.rect._replace(y1=first.rect.y0 + first.size / 2))
    for at, (above, below) in enumerate(pairwise(caption.lines), 1):
        between = below.rect._replace(y0=above.baseline + EDGE_SLACK_POINTS, y1=below.baseline - below.size / 2)
        across = between._replace(x0=0, x1=ink.page.x1)
        is_parted = any(rule.x0 < between.x0 and rule.x1 > between.x1 for rule in ink.rules(across))
        if caption.kind == "table" and is_parted and not is_shaded:
            del caption.lines[at:]
            return


MIN_SIDE_CAPTION_LINES = 3


def options_on(page: Page, ink: Ink, captions: list[Caption], headings: set[Line]) -> dict[Caption, dict[int, Option]]:
    in_captions = {line for caption in captions for line in caption.lines}
    lines = [line for line in page.lines if line not in in_captions]
    titles = [line.rect for line in lines if line in headings]
    fixed = [line.rect for line in page.furniture]
    prose = [line.rect for line in lines if line.prose]
    fixed += [line.rect._replace(x0=0, x1=ink.page.x1) for line in page.heads]
    if page.number == 1:
        fixed += byline_walls(page, headings)
    found = {}
    for caption in captions:
        rect = caption.rect
        others = [other.rect for other in captions if other is not caption]
        across = lane(page, rect, prose, others)
        if caption.kind == "table" and across == lane(page, rect, [], []):
            across = ruled_lane(ink, page, rect) or across
        is_narrowed = across != lane(page, rect, [], [])
        crossing = [
            line.rect for line in lines if is_narrowed and is_wordy(line) and line.rect.width > across[1] - across[0]
        ]
        # A table's bold row may have been taken for a heading. Its rules show that it goes on.
        is_table = caption.kind == "table"
        firm, text = ([], [each for each in titles if not is_ruled_in(ink, each)]) if is_table else (titles, [])
        # So may a packed header have been taken for prose.
        near = (each for each in prose if is_table and each.shared_height(rect) > -2 * MAX_GAP_TO_RULE_POINTS)
        headers = {each for each in near if is_ruled_in(ink, each)}
        walls = Walls(fixed + others + firm, [each for each in prose if each not in headers] + crossing + text)
        sides = {}
        for side in ABOVE, BELOW:
            if option := look_widely(ink, caption, side, across, walls):
                sides[side] = option
        may_stand_beside = not is_narrowed and len(caption.lines) >= MIN_SIDE_CAPTION_LINES
        beside = look_beside(ink, page, rect, fixed + titles + prose + others) if may_stand_beside else None
        found[caption] = {0: beside} if beside else sides
    return found


BYLINE_WALL_TOP_POINTS = 14
BYLINE_WALL_BOTTOM_POINTS = 12
MAIL_DOMAIN = re.compile(r"@ ?(?:[{(\[]|[\w-]+ ?\. ?[A-Za-z])")  # not the "Pass@1" of a plot


def byline_walls(page: Page, headings: set[Line]) -> list[Rect]:
    """What keeps a figure on the first page from taking in the authors above it."""
    width = page.frame.size[0]
    addresses = [line for line in page.lines if line.column == 0 and MAIL_DOMAIN.search(line.text)]
    walls = [line.rect._replace(x0=0, x1=width) for line in addresses]
    openers = (line for line in page.lines if line in headings or line.text.startswith("Abstract"))
    tops = [line.rect.y0 for line in openers if line.column < 0]
    return walls + [Rect(0, top - BYLINE_WALL_TOP_POINTS, width, top - BYLINE_WALL_BOTTOM_POINTS) for top in tops[:1]]
