"""The ink on one side of a caption, up to a wall, a wide gap or a closing rule."""

from dataclasses import dataclass
from typing import NamedTuple

from readings.pdf.captions import Caption
from readings.pdf.geometry import Rect, union
from readings.pdf.ink import Ink
from readings.pdf.lanes import (
    EDGE_SLACK_POINTS,
    MARGIN_OVERHANG_POINTS,
    MAX_GAP_TO_RULE_POINTS,
    SAME_RULE_ENDS_POINTS,
    SIDE_BODY_OVERHANG_POINTS,
    SIDE_CLEARANCE_POINTS,
    lane,
)
from readings.pdf.layout import Page

ABOVE, BELOW = -1, 1
MAX_GAP_IN_BODY_POINTS = {"figure": 60, "table": 22, "algorithm": 16}
MIN_BODY_HEIGHT_POINTS = 14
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


def is_ruled_in(ink: Ink, line: Rect) -> bool:
    """Rules of one length stand close above and below it, as they do around a table's last row."""
    reach = line._replace(x0=0, x1=ink.page.x1)
    above = ink.rules(reach._replace(y0=max(line.y0 - line.height, 0), y1=line.y0))
    below = ink.rules(reach._replace(y0=line.y1, y1=line.y1 + line.height))
    return any(is_as_wide(one, other) and one.shared_width(line) > 0 for one in above for other in below)


def is_as_wide(rule: Rect, other: Rect) -> bool:
    return abs(rule.x0 - other.x0) + abs(rule.x1 - other.x1) < SAME_RULE_ENDS_POINTS


MAX_SIDE_CAPTION_WIDTH_SHARE = 0.55  # of the column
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
