"""A place in a paper, as the PDF's pane sends it and as an answer quotes it."""

import re
from typing import Annotated, Self
from uuid import UUID

from pydantic import AfterValidator, BaseModel, Field, ValidationError, model_validator

from notes.writing.markup import lines, segments
from readings.site.refusals import Refused
from readings.sources.folding import letters_and_digits

LONGEST_QUOTATION = 10_000
MOST_BOXES = 1_000
LONGEST_NUMBER = 40
# TeX is several times as long as what it prints.
LONGEST_TYPESET = 5 * LONGEST_QUOTATION

Share = Annotated[float, Field(allow_inf_nan=False), AfterValidator(lambda share: round(min(max(share, 0), 1), 4))]
Words = Annotated[str, AfterValidator(lambda words: re.sub(r"[\s\x00-\x1f]+", " ", words))]
Page = Annotated[int, Field(ge=1, le=100_000)]


class PageBox(BaseModel):
    page: Page
    box: tuple[Share, Share, Share, Share]

    @model_validator(mode="after")
    def _runs_from_top_left(self) -> Self:
        left, top, right, bottom = self.box
        self.box = (min(left, right), min(top, bottom), max(left, right), max(top, bottom))
        return self


class Piece(BaseModel):
    """A stretch of a quotation: either words, or a formula."""

    words: Words = ""
    tex: Words = ""
    displayed: bool = False

    @property
    def line(self) -> str:
        if not self.tex:
            return lines.literal(self.words)
        inline = lines.formula(self.tex)
        return f"${inline}$" if self.displayed and sole_display(f"${inline}$") else inline


class Place(BaseModel):
    """A quotation alone is enough: the pane looks for its words in whichever file the paper has."""

    quote: Words = ""
    prefix: Words = Field(default="", max_length=200)
    suffix: Words = Field(default="", max_length=200)
    page: Page | None = None
    file: UUID | None = None
    boxes: list[PageBox] = []
    area: bool = False
    pieces: list[Piece] = []
    equation: Words = Field(default="", max_length=LONGEST_NUMBER)

    @property
    def typeset(self) -> str:
        """The line of a quotation that holds maths. One that is too long is left with its printed words."""
        line = "".join(piece.line for piece in self.pieces).strip()
        return line if len(line) <= LONGEST_TYPESET else ""


def read_place(selection: str) -> Place:
    """The `selection` field that the pane's menu posts."""
    try:
        place = Place.model_validate_json(selection)
    except ValidationError as error:
        raise Refused("The selection did not arrive whole. Select the passage again.") from error
    place.quote = place.quote.strip()[: LONGEST_QUOTATION if place.area else None]
    if len(place.quote) > LONGEST_QUOTATION or len(place.boxes) > MOST_BOXES:
        raise Refused(f"A highlight holds up to {LONGEST_QUOTATION:,} characters on {MOST_BOXES:,} lines. Select less.")
    if not (place.boxes if place.area else place.quote):
        raise Refused("Select some words, or drag a box, first.")
    place.page = place.boxes[0].page if place.boxes else place.page
    return place


# A backslash before a bracket would open a formula, so these are written as entities.
MARKUP = re.compile(r"[\\<]|&(?=#?\w+;)|\[(?=[\[^!])|\](?=[(\[:])|\^(?=\[)|([~=%])(?=\1)")


def as_plain_markdown(words: str) -> str:
    """Markdown that shows the words as they are."""
    return re.sub(r"[*_`$]", r"\\\g<0>", MARKUP.sub(lambda found: f"&#{ord(found[0])};", words))


def line_as_markdown(line: str) -> str:
    """For a line of the paper's words, which has formulas but no links."""
    written, position = [], 0
    for atom in lines.ATOM.finditer(line):
        if is_only_maths(atom[0]):
            written += [as_plain_markdown(lines.in_words(line[position : atom.start()])), atom[0]]
            position = atom.end()
    return "".join(written) + as_plain_markdown(lines.in_words(line[position:]))


def is_only_maths(markdown: str) -> bool:
    """A paper's TeX that ends its formula early could write any Markdown into the reader's text."""
    return [span.kind for span in segments(markdown)] == ["math"]


def sole_display(line: str) -> str:
    """The TeX of a line that is one displayed formula and nothing else."""
    atom = lines.ATOM.fullmatch(line)
    return atom["display"] if atom and atom["display"] and is_only_maths(line) else ""


def letters(words: str) -> str:
    """What stays the same when one passage is read by two PDF libraries."""
    return letters_and_digits(words.casefold())
