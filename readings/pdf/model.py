"""What is read from a PDF.

Pages count from 1. A box is (x0, y0, x1, y1) in fractions of the page as displayed (crop box and rotation applied),
from its top left corner.
"""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

Box = tuple[float, float, float, float]
Role = Literal["abstract", "introduction", "conclusion", "limitations", "references", "appendix"]
ExhibitKind = Literal["figure", "table", "algorithm"]
HedgeKind = Literal["believed", "speculated"]

# Every sentence about damage opens so, which tells a file that needs replacing from one that is only hard to read.
DAMAGED = "This PDF is damaged"


class UnreadablePdf(Exception):
    """The file cannot be read. The message is a sentence for the reader that says why."""


@dataclass(frozen=True)
class Span:
    """A part of one page."""

    page: int
    box: Box


@dataclass(frozen=True)
class Mention:
    """Where the text names an exhibit or cites a reference. `boxes` cover the marker alone, not its sentence."""

    sentence: str
    page: int
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Section:
    """A heading, at height `y` of its page. `spans` cover it and its own text up to the next heading of any level.

    Subsections carry their parent's role, so the sections with one role are all that there is of it.
    """

    title: str
    number: str
    level: int
    page: int
    y: float
    role: Role | None = None
    spans: tuple[Span, ...] = ()
    heading_box: Box | None = None


@dataclass(frozen=True)
class Exhibit:
    """A figure, table or algorithm. `label` is its number alone ("2", "IV", "A.1"); `caption` starts after it.

    One that is set sideways must be turned clockwise by `turn` degrees to be read.
    """

    kind: ExhibitKind
    label: str
    caption: str
    page: int
    box: Box
    caption_box: Box
    mentions: tuple[Mention, ...] = ()
    turn: int = 0


@dataclass(frozen=True)
class Reference:
    """An entry of the reference list. `key` is its printed label ("12", "ABC+12"), empty in author-year lists."""

    raw: str
    key: str
    title: str | None
    authors: tuple[str, ...]
    year: int | None
    venue: str | None
    arxiv_id: str | None
    doi: str | None
    page: int
    box: Box
    citations: tuple[Mention, ...] = ()


@dataclass(frozen=True)
class Hedge:
    """A sentence that offers a belief or a speculation. `boxes` cover its lines on the page where it starts."""

    sentence: str
    kind: HedgeKind
    page: int
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Numeral:
    """Where a run of digits, from `start` to `end` of its sentence, stands."""

    start: int
    end: int
    page: int
    box: Box


@dataclass(frozen=True)
class Sentence:
    """Of the running text or a caption. Raised digits, such as a footnote's mark, are Unicode's superscripts.

    `boxes` cover its lines on the page where it starts. `where` is "Abstract", "Section 6.1", "Caption of Table 2" or
    an unnumbered section's title. Sentences of one paragraph, as far as that can be told, share their `paragraph`.
    """

    text: str
    page: int = 1
    boxes: tuple[Box, ...] = ()
    where: str = ""
    heading: str = ""
    role: Role | None = None
    paragraph: int = 0
    numerals: tuple[Numeral, ...] = ()


@dataclass(frozen=True)
class Annotation:
    """A highlight inside a PDF file: one that it came with, or one to write into a copy. `colour` is hex RGB."""

    quotation: str
    comment: str
    page: int
    boxes: tuple[Box, ...]
    colour: str = "ffe066"


@dataclass(frozen=True)
class Extraction:
    """All that was found. `page_sizes` are (width, height) in points; `problem` says what is wrong with the file."""

    pages: int
    page_sizes: tuple[tuple[float, float], ...] = ()
    page_texts: tuple[str, ...] = ()
    title: str | None = None
    authors: tuple[str, ...] = ()
    abstract: str | None = None
    year: int | None = None
    arxiv_id: str | None = None
    arxiv_version: int | None = None
    doi: str | None = None
    code_links: tuple[str, ...] = ()
    title_spans: tuple[Span, ...] = ()
    sections: tuple[Section, ...] = ()
    exhibits: tuple[Exhibit, ...] = ()
    references: tuple[Reference, ...] = ()
    hedges: tuple[Hedge, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    problem: str | None = None

    def to_json(self) -> dict[str, Any]:
        """The same fields as plain dicts and lists."""
        return dict(json.loads(json.dumps(asdict(self))))
