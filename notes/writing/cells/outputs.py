"""What a cell can put out. It comes from a browser, so nothing of it is trusted."""

import re
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, Field, ValidationError, model_validator

from readings.site.refusals import Refused

# frontend/cells/runner.py stays within these. A traceback may follow output that is full.
MOST_CHARACTERS = 25_000
MOST_LINES = 6
MOST_POINTS = 1_000

# Neither PostgreSQL nor XML takes these.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")

Printed = Annotated[str, AfterValidator(lambda text: _CONTROLS.sub("", text))]
Label = Annotated[Printed, Field(max_length=60)]
Coordinate = Annotated[float, Field(allow_inf_nan=False, ge=-1e300, le=1e300)]
Parsed = TypeVar("Parsed", bound=BaseModel)


class Line(BaseModel):
    label: Label = ""
    points: list[tuple[Coordinate, Coordinate]] = Field(min_length=1, max_length=MOST_POINTS)


class Chart(BaseModel):
    lines: list[Line] = Field(min_length=1, max_length=MOST_LINES)
    xlabel: Label = ""
    ylabel: Label = ""


class Piece(BaseModel):
    kind: Literal["stdout", "stderr", "result", "error"]
    text: Printed


class Output(BaseModel):
    pieces: list[Piece] = Field(default=[], max_length=MOST_CHARACTERS)
    chart: Chart | None = None

    @model_validator(mode="after")
    def _is_capped(self) -> Self:
        if sum(len(piece.text) for piece in self.pieces) > MOST_CHARACTERS:
            raise ValueError(f"an output holds up to {MOST_CHARACTERS:,} characters")
        return self

    @property
    def text(self) -> str:
        """As a terminal would show it."""
        shown = ""
        for piece in self.pieces:
            own_line = piece.kind in ("result", "error") and shown and not shown.endswith("\n")
            shown += f"\n{piece.text}" if own_line else piece.text
        return shown.rstrip("\n")


def read(shape: type[Parsed], posted: str) -> Parsed:
    try:
        return shape.model_validate_json(posted)
    except ValidationError as error:
        raise Refused(f"The cell's output cannot be kept. {error.errors()[0]['msg']}.") from None
