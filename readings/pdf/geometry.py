"""Rectangles in points on the displayed page, and their conversion to and from the file's own space."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from readings.pdf.model import Box

QUARTER_TURN_DEGREES = 90
HALF_TURN_DEGREES = 180
FULL_TURN_DEGREES = 360
QUARTER_TURNS_DEGREES = (90, 270)
BOX_DECIMALS = 4


class Rect(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def middle(self) -> float:
        return (self.y0 + self.y1) / 2

    def shared_width(self, other: "Rect") -> float:
        return min(self.x1, other.x1) - max(self.x0, other.x0)

    def shared_height(self, other: "Rect") -> float:
        return min(self.y1, other.y1) - max(self.y0, other.y0)

    def holds_centre_of(self, other: "Rect") -> bool:
        return self.x0 <= other.centre <= self.x1 and self.y0 <= other.middle <= self.y1

    def grown(self, by: float) -> "Rect":
        return Rect(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by)


def union(rects: Iterable[Rect]) -> Rect:
    x0, y0, x1, y1 = zip(*rects, strict=True)
    return Rect(min(x0), min(y0), max(x1), max(y1))


@dataclass(frozen=True)
class Frame:
    """A page's visible area in the file's space, where y runs upwards, and its clockwise rotation in degrees."""

    left: float
    bottom: float
    right: float
    top: float
    rotation: int

    @property
    def size(self) -> tuple[float, float]:
        width, height = max(self.right - self.left, 1), max(self.top - self.bottom, 1)
        return (height, width) if self.rotation % HALF_TURN_DEGREES else (width, height)

    def shown(self, x: float, y: float) -> tuple[float, float]:
        if self.rotation == 0:
            return x - self.left, self.top - y
        if self.rotation == QUARTER_TURN_DEGREES:
            return y - self.bottom, x - self.left
        if self.rotation == HALF_TURN_DEGREES:
            return self.right - x, y - self.bottom
        return self.top - y, self.right - x

    def stored(self, x: float, y: float) -> tuple[float, float]:
        """The inverse of `shown`."""
        if self.rotation == 0:
            return x + self.left, self.top - y
        if self.rotation == QUARTER_TURN_DEGREES:
            return y + self.left, x + self.bottom
        if self.rotation == HALF_TURN_DEGREES:
            return self.right - x, y + self.bottom
        return self.right - y, self.top - x

    def shown_rect(self, left: float, bottom: float, right: float, top: float) -> Rect:
        (x0, y0), (x1, y1) = self.shown(left, top), self.shown(right, bottom)
        return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def moved(self, rect: Rect, other: "Frame") -> Rect:
        """The same part of the page, as another frame of it shows it."""
        return other.shown_rect(*self.stored(rect.x0, rect.y0), *self.stored(rect.x1, rect.y1))

    def box(self, rect: Rect) -> Box:
        shares = (min(max(at / whole, 0), 1) for at, whole in zip(rect, self.size * 2, strict=True))
        x0, y0, x1, y1 = (round(share, BOX_DECIMALS) for share in shares)
        return x0, y0, x1, y1

    def rect(self, box: Box) -> Rect:
        return Rect(*(min(max(part, 0), 1) * whole for part, whole in zip(box, self.size * 2, strict=True)))
