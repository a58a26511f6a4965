"""What a cell can put out. It comes from a browser, so nothing of it is trusted."""

import re
from base64 import b64decode
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, ValidationError, model_validator

from readings.site.refusals import Refused

# frontend/cells/python stays within these. A traceback may follow output that is full.
MOST_CHARACTERS = 25_000
MOST_CHARTS = 6
MOST_SERIES = 6
MOST_POINTS = 1_000
MOST_BINS = 200
LONGEST_SIDE = 160

# Neither PostgreSQL nor XML takes these.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")

Printed = Annotated[str, AfterValidator(lambda text: _CONTROLS.sub("", text))]
Label = Annotated[Printed, Field(max_length=60)]
Coordinate = Annotated[float, Field(allow_inf_nan=False, ge=-1e300, le=1e300)]


class Line(BaseModel):
    label: Label = ""
    points: list[tuple[Coordinate, Coordinate]] = Field(min_length=1, max_length=MOST_POINTS)


class Dots(Line):
    # One for each point, to colour it by; or none.
    values: list[Coordinate] = []

    @model_validator(mode="after")
    def _has_a_value_for_each(self) -> Self:
        if len(self.values) not in (0, len(self.points)):
            raise ValueError("each point needs one value")
        return self


class Bars(BaseModel):
    label: Label = ""
    edges: list[Coordinate]
    heights: list[Coordinate] = Field(min_length=1, max_length=MOST_BINS)

    @model_validator(mode="after")
    def _lie_between_edges(self) -> Self:
        if len(self.edges) != len(self.heights) + 1 or any(left > right for left, right in pairwise(self.edges)):
            raise ValueError("each bar stands between two edges, in rising order")
        return self


class Image(BaseModel):
    """A matrix of `rows` and `columns`, averaged down to `height` and `width` if it was larger."""

    rows: int = Field(ge=1, le=10**9)
    columns: int = Field(ge=1, le=10**9)
    width: int = Field(ge=1, le=LONGEST_SIDE)
    height: int = Field(ge=1, le=LONGEST_SIDE)
    # In base 64, row by row: red, green and blue, or one byte that is a place on the scale, where 255 is blank.
    pixels: str = Field(max_length=4 * LONGEST_SIDE**2)
    # Whether the first row is the lowest.
    upwards: bool = False
    stretched: bool = False
    # Left, right, bottom and top, where the axes do not count rows and columns.
    extent: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None

    @property
    def content(self) -> bytes:
        return b64decode(self.pixels, validate=True)


class Scale(BaseModel):
    low: Coordinate
    high: Coordinate
    colours: Literal["viridis", "gray", "diverging"] = "viridis"
    backwards: bool = False


class Chart(BaseModel):
    lines: list[Line] = []
    dots: list[Dots] = []
    bars: list[Bars] = []
    image: Image | None = None
    scale: Scale | None = None
    title: Label = ""
    xlabel: Label = ""
    ylabel: Label = ""
    xlog: bool = False
    ylog: bool = False
    # What it leaves out of the values that it was given.
    remarks: list[Annotated[Printed, Field(max_length=100)]] = Field(default=[], max_length=6)

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        series = len(self.lines) + len(self.dots) + len(self.bars)
        if series > MOST_SERIES or not (series or self.image):
            raise ValueError(f"a chart holds an image, or from 1 to {MOST_SERIES} series")
        if self.image and len(self.image.content) != self.image.width * self.image.height * (1 if self.scale else 3):
            raise ValueError("an image's pixels must fill it")
        if self.image and (self.xlog or self.ylog):
            raise ValueError("an image has no logarithmic axis")
        return self

    @property
    def name(self) -> str:
        if self.image:
            return "A heat map" if self.scale else "An image"
        return "A histogram" if self.bars else "A scatter plot" if self.dots else "A line chart"


class Piece(BaseModel):
    kind: Literal["stdout", "stderr", "result", "error"]
    text: Printed


class Output(BaseModel):
    pieces: list[Piece] = Field(default=[], max_length=MOST_CHARACTERS)
    charts: list[Chart] = Field(default=[], max_length=MOST_CHARTS)

    @model_validator(mode="before")
    @classmethod
    def _from_one_chart(cls, stored: Any) -> Any:
        """Databases and exports of format version 1 hold one `chart`, or none."""
        return {**stored, "charts": [stored["chart"]]} if isinstance(stored, dict) and stored.get("chart") else stored

    @model_validator(mode="after")
    def _is_capped(self) -> Self:
        if sum(len(piece.text) for piece in self.pieces) > MOST_CHARACTERS:
            raise ValueError(f"an output holds up to {MOST_CHARACTERS:,} characters")
        return self

    @property
    def failed(self) -> bool:
        return any(piece.kind == "error" for piece in self.pieces)

    @property
    def text(self) -> str:
        """As a terminal would show it."""
        shown = ""
        for piece in self.pieces:
            own_line = piece.kind in ("result", "error") and shown and not shown.endswith("\n")
            shown += f"\n{piece.text}" if own_line else piece.text
        return shown.rstrip("\n")


def read_output(posted: str) -> Output:
    try:
        return Output.model_validate_json(posted)
    except ValidationError as error:
        raise Refused(f"The cell's output cannot be kept. {error.errors()[0]['msg']}.") from None
