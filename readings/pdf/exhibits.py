"""Finds the body that belongs to each caption: the ink between it and the nearest text, on the likelier side."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

import pypdfium2 as pdfium

from readings.pdf.captions import Caption
from readings.pdf.document import turned_page
from readings.pdf.geometry import Rect, union
from readings.pdf.ink import Ink
from readings.pdf.layout import Page, is_wordy
from readings.pdf.lines import Line
from readings.pdf.model import ExhibitKind
from readings.pdf.sideways import crosswise_areas

ABOVE, BELOW = -1, 1
MAX_GAP_IN_BODY_POINTS = {"figure": 60, "table": 22, "algorithm": 16}
MIN_BODY_HEIGHT_POINTS = 14
EDGE_SLACK_POINTS = 1  # edges this near count as one
SIDE_CLEARANCE_POINTS = 2  # kept between a body and what stands beside it
WALL_CLEARANCE_POINTS = 1.5  # kept between a body and the text above or below it
# What clings to a wall, such as a running head's rule, is this thin and this near.
MAX_SLIVER_HEIGHT_POINTS = 4
SLIVER_REACH_POINTS = 9


@dataclass(eq=False)
class Option:
    """The strips of ink on one side of a caption, nearest first."""

    bands: list[Rect]
    distance: float

    @property
    def rect(self) -> Rect:
        return union(self.bands)

    def meets(self, other: "Option") -> bool:
        return self.rect.shared_height(other.rect) > 0 and self.rect.shared_width(other.rect) > 0


class Walls(NamedTuple):
    """What a body stops at. Rules may take it past text, but not past running heads or other captions."""

    firm: list[Rect]
    text: list[Rect]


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


def is_ruled_in(ink: Ink, line: Rect) -> bool:
    """Rules of one length stand close above and below it, as they do around a table's last row."""
    reach = line._replace(x0=0, x1=ink.page.x1)
    above = ink.rules(reach._replace(y0=max(line.y0 - line.height, 0), y1=line.y0))
    below = ink.rules(reach._replace(y0=line.y1, y1=line.y1 + line.height))
    return any(is_as_wide(one, other) and one.shared_width(line) > 0 for one in above for other in below)


def is_as_wide(rule: Rect, other: Rect) -> bool:
    return abs(rule.x0 - other.x0) + abs(rule.x1 - other.x1) < SAME_RULE_ENDS_POINTS


MIN_OFF_CENTRE_SHARE = 0.15  # of the column


def ruled_lane(ink: Ink, page: Page, caption: Rect) -> tuple[float, float] | None:
    """A table and its caption may stand to one side of a figure. Its rule, next to the caption, says how wide it is."""
    left, right = page.column(page.column_of(caption))
    is_aside = abs(caption.centre - (left + right) / 2) > MIN_OFF_CENTRE_SHARE * (right - left)
    reach = caption.grown(MAX_GAP_TO_RULE_POINTS)
    for y0, y1 in ((caption.y1, reach.y1), (reach.y0, caption.y0)) if is_aside else ():
        for rule in ink.rules(Rect(left - MARGIN_OVERHANG_POINTS, y0, right + MARGIN_OVERHANG_POINTS, y1)):
            if abs(rule.centre - caption.centre) < SAME_RULE_ENDS_POINTS:
                both = union([rule, caption]).grown(SIDE_BODY_OVERHANG_POINTS)
                return both.x0, both.x1
    return None


def look_in_lane(ink: Ink, caption: Caption, side: int, across: tuple[float, float], walls: Walls) -> Option | None:
    # A body may itself be made of sentences. Its frame or rules then show how far it reaches.
    options = (
        look(ink, caption, side, across, walls.firm + walls.text),
        ruled(ink, caption.rect, side, across, walls.firm),
    )
    return max(filter(None, options), key=lambda option: option.rect.height, default=None)


CUT_REACH_POINTS = 3  # on either side of a lane's edge
MIN_WIDENED_HEIGHT_SHARE = 0.9


def look_widely(ink: Ink, caption: Caption, side: int, across: tuple[float, float], walls: Walls) -> Option | None:
    """A body may be wider than its caption's lane: it spans both columns under a short caption, or fills a margin."""
    page = caption.page
    option = look_in_lane(ink, caption, side, across, walls)
    if not option:
        return None
    body, (left, right) = option.rect, across
    own_left, own_right = lane(page, caption.rect, [], [])

    def goes_on(edge: float, outwards: int) -> bool:
        x0, x1 = sorted((edge, edge + outwards * CUT_REACH_POINTS))
        return bool(ink.bands(body._replace(x0=x0, x1=x1)))

    if left == own_left and body.x0 < left + CUT_REACH_POINTS and goes_on(left, -1):
        left = min(page.left - MARGIN_OVERHANG_POINTS, left) if page.column_of(caption.rect) > 0 else 0
    if right == own_right and body.x1 > right - CUT_REACH_POINTS and goes_on(right, 1):
        right = page.right + MARGIN_OVERHANG_POINTS if page.column_of(caption.rect) < 0 else ink.page.x1
    # A body that only overflows its column has text or another caption beside it. A table's rules say how far it does.
    whole = body._replace(x0=left, x1=right)
    beside = (wall for wall in walls.firm + walls.text if wall.shared_width(body) < 0 < wall.shared_width(whole))
    if (left, right) != across and any(wall.shared_height(union([body, caption.rect])) > 0 for wall in beside):
        overflow = body._replace(x1=min(right, across[1] + MARGIN_OVERHANG_POINTS))
        ends = [rule.x1 for rule in ink.rules(overflow) if rule.x1 < overflow.x1 - CUT_REACH_POINTS]
        left, right = across[0], max([across[1], *ends]) if caption.kind == "table" else across[1]
    if (left, right) == across:
        return option
    wider = look_in_lane(ink, caption, side, (left, right), walls)
    return wider if wider and wider.rect.height >= MIN_WIDENED_HEIGHT_SHARE * body.height else option


# Above the left column's first heading, or an abstract that runs on from its name.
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


MARGIN_OVERHANG_POINTS = 40  # a wide body may stick out into the margin
# How far above or below a caption these may lie and still narrow its lane.
LEVEL_PROSE_REACH_POINTS = 4
WRAPPING_PROSE_REACH_POINTS = 60
NEIGHBOUR_CAPTION_REACH_POINTS = 30
# How much of the space up to each of them goes to the body.
SHARE_BESIDE_PROSE = 0.9
SHARE_BESIDE_CAPTION = 0.5


def lane(page: Page, caption: Rect, prose: list[Rect], captions: list[Rect]) -> tuple[float, float]:
    """The caption's column, less what text that wraps around it or a caption beside it takes."""
    column = page.column_of(caption)
    left, right = page.column(column)
    left = left - SIDE_CLEARANCE_POINTS if column > 0 else min(left, caption.x0) - MARGIN_OVERHANG_POINTS
    right = right + SIDE_CLEARANCE_POINTS if column < 0 else max(right, caption.x1) + MARGIN_OVERHANG_POINTS
    for number in (line.rect for line in page.furniture if line.text.isdecimal()):  # line numbers in the margins
        if number.x1 < min(page.left, caption.x0) - SIDE_CLEARANCE_POINTS:
            left = max(left, number.x1 + SIDE_CLEARANCE_POINTS)
        elif number.x0 > max(page.right, caption.x1) + SIDE_CLEARANCE_POINTS:
            right = min(right, number.x0 - SIDE_CLEARANCE_POINTS)
    near = [rect for rect in prose if rect.shared_height(caption) > -WRAPPING_PROSE_REACH_POINTS]
    wrapping = [
        rect
        for rect in near
        if rect.shared_height(caption) > -LEVEL_PROSE_REACH_POINTS
        or any(
            other != rect and abs(other.x1 - rect.x1) + abs(other.x0 - rect.x0) < EDGE_SLACK_POINTS for other in near
        )
    ]
    neighbours = [rect for rect in captions if rect.shared_height(caption) > -NEIGHBOUR_CAPTION_REACH_POINTS]
    for rects, share in (wrapping, SHARE_BESIDE_PROSE), (neighbours, SHARE_BESIDE_CAPTION):
        for other in rects:
            if left < other.x1 <= caption.x0:
                left = max(left, other.x1 + (1 - share) * (caption.x0 - other.x1) + EDGE_SLACK_POINTS)
            elif right > other.x0 >= caption.x1:
                right = min(right, other.x0 - (1 - share) * (other.x0 - caption.x1) - EDGE_SLACK_POINTS)
    return left, right


MIN_WALL_WIDTH_POINTS = 4  # inside the lane
CLEARANCE_ABOVE_CAPTION_POINTS = 1
CLEARANCE_BELOW_CAPTION_POINTS = 0.5


def room(page: Rect, caption: Rect, side: int, across: tuple[float, float], walls: list[Rect]) -> Rect:
    """The space from a caption to the nearest wall on one side."""
    left, right = across
    walls = [wall for wall in walls if min(wall.x1, right) - max(wall.x0, left) > MIN_WALL_WIDTH_POINTS]
    if side == ABOVE:
        top = max((wall.y1 for wall in walls if wall.y1 < caption.y0 + EDGE_SLACK_POINTS), default=0)
        return Rect(left, top + WALL_CLEARANCE_POINTS, right, caption.y0 - CLEARANCE_ABOVE_CAPTION_POINTS)
    bottom = min((wall.y0 for wall in walls if wall.y0 > caption.y1 - EDGE_SLACK_POINTS), default=page.y1)
    return Rect(left, caption.y1 + CLEARANCE_BELOW_CAPTION_POINTS, right, bottom - WALL_CLEARANCE_POINTS)


MAX_GAP_TO_CAPTION_POINTS = 70


def look(ink: Ink, caption: Caption, side: int, across: tuple[float, float], walls: list[Rect]) -> Option | None:
    """All the ink up to a wall or a wide gap."""
    rect = caption.rect
    area = room(ink.page, rect, side, across, walls)
    bands, limit = ink.bands(area)[::side], area.y0 if side == ABOVE else area.y1
    kept: list[Rect] = []
    for band in bands:
        widest = MAX_GAP_IN_BODY_POINTS[caption.kind] if kept else MAX_GAP_TO_CAPTION_POINTS
        if -band.shared_height(kept[-1] if kept else rect) > widest:
            break
        kept.append(band)
    # What clings to the wall is a running head's rule, or the descenders of a formula.
    while (
        len(kept) > 1
        and kept[-1].height < MAX_SLIVER_HEIGHT_POINTS
        and min(abs(kept[-1].y0 - limit), abs(kept[-1].y1 - limit))
        < min(SLIVER_REACH_POINTS, -kept[-1].shared_height(kept[-2]))
    ):
        kept.pop()
    if not kept or union(kept).height < MIN_BODY_HEIGHT_POINTS:
        return None
    return Option(kept, -kept[0].shared_height(rect))


MAX_GAP_TO_RULE_POINTS = 16
SAME_RULE_ENDS_POINTS = 6  # both ends together
MAX_RULE_HEIGHT_POINTS = 3
CLEAR_FROM_POINTS, CLEAR_TO_POINTS = 3, 9  # beyond the closing rule


def ruled(ink: Ink, caption: Rect, side: int, across: tuple[float, float], walls: list[Rect]) -> Option | None:
    """From a rule next to the caption to the first as wide that has clear space after it."""
    area = room(ink.page, caption, side, across, walls)
    rules = ink.rules(area)[::side]
    if not rules or rules[0].shared_height(caption) < -MAX_GAP_TO_RULE_POINTS:
        return None
    for rule in rules:
        beyond = (
            Rect(rule.x0, rule.y1 + CLEAR_FROM_POINTS, rule.x1, rule.y1 + CLEAR_TO_POINTS)
            if side == BELOW
            else Rect(rule.x0, rule.y0 - CLEAR_TO_POINTS, rule.x1, rule.y0 - CLEAR_FROM_POINTS)
        )
        whole = union([rules[0], rule])
        # A frame at the top of a page has the running head's rule just beyond it, at the very edge of the room.
        is_clear = all(
            band.height < MAX_RULE_HEIGHT_POINTS and band.y0 <= area.y0 + EDGE_SLACK_POINTS
            for band in ink.bands(beyond)
        )
        if is_as_wide(rule, rules[0]) and whole.height > MIN_BODY_HEIGHT_POINTS and is_clear:
            return Option(ink.bands(whole)[::side], -rules[0].shared_height(caption))
    return None


MAX_SIDE_CAPTION_WIDTH_SHARE = 0.55  # of the column
SIDE_BODY_OVERHANG_POINTS = 6
MIN_SIDE_WALL_WIDTH_POINTS = 25


def look_beside(ink: Ink, page: Page, caption: Rect, walls: list[Rect]) -> Option | None:
    """The body of a narrow caption that stands at its side."""
    left, right = page.column(page.column_of(caption))
    if caption.width > MAX_SIDE_CAPTION_WIDTH_SHARE * (right - left):
        return None
    if caption.x0 - left > right - caption.x1:
        x0, x1 = left - SIDE_BODY_OVERHANG_POINTS, caption.x0 - SIDE_CLEARANCE_POINTS
    else:
        x0, x1 = caption.x1 + SIDE_CLEARANCE_POINTS, right + SIDE_BODY_OVERHANG_POINTS
    walls = [wall for wall in walls if min(wall.x1, x1) - max(wall.x0, x0) > MIN_SIDE_WALL_WIDTH_POINTS]
    if any(wall.shared_height(caption) > 0 for wall in walls):
        return None
    top = max((wall.y1 for wall in walls if wall.y1 <= caption.y0), default=0)
    bottom = min((wall.y0 for wall in walls if wall.y0 >= caption.y1), default=page.frame.size[1])
    bands = ink.bands(Rect(x0, top + WALL_CLEARANCE_POINTS, x1, bottom - WALL_CLEARANCE_POINTS))
    bands = [band for band in bands if band.height > MAX_SLIVER_HEIGHT_POINTS or band.y0 > top + SLIVER_REACH_POINTS]
    return Option(bands, 0) if any(band.shared_height(caption) > 0 for band in bands) else None
