"""How much of the page's width the body of a figure or table may take."""

from readings.pdf.geometry import Rect, union
from readings.pdf.ink import Ink
from readings.pdf.layout import Page

EDGE_SLACK_POINTS = 1  # edges this near count as one
SIDE_CLEARANCE_POINTS = 2  # kept between a body and what stands beside it
MAX_GAP_TO_RULE_POINTS = 16
SAME_RULE_ENDS_POINTS = 6  # both ends together
SIDE_BODY_OVERHANG_POINTS = 6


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
