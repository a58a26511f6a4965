"""Where a `Spot` is in its PDF."""

from notes.evidence.audit.model import Spot
from readings.pdf.geometry import Rect, union
from readings.pdf.model import Box

# As many digits of a file's SHA-256 as the pane compares.
DIGEST = 8


def frame_of(boxes: tuple[Box, ...]) -> Box:
    return union(Rect(*box) for box in boxes)


def address_of(desk_url: str, file_sha256: str, spot: Spot) -> str:
    """The pane follows it to the spot's numbers, or else to the spot."""
    if not (boxes := spot.marks or spot.boxes):
        return f"{desk_url}#page={spot.page}"
    sides = ",".join(f"{side:.4f}" for side in frame_of(boxes))
    return f"{desk_url}#page={spot.page}&box={sides}&file={file_sha256[:DIGEST]}"
