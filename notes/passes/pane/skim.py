"""What pass 1 reads, as bands of the typeset pages with folds between them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby, takewhile
from typing import Any, Literal, Protocol

from readings.pdf.model import Box, Section, Span

Role = Literal["title", "text", "figure", "caption", "thumbnail", "folded"]

MARGIN = 0.008
BACK_MATTER = re.compile(r"acknowledg|funding|author contrib|competing int|supporting inf|ethic|availability", re.I)


class Placed(Protocol):
    @property
    def page(self) -> Any: ...
    @property
    def box(self) -> Any: ...


@dataclass(frozen=True)
class Part:
    role: Role
    box: Box


@dataclass
class Band:
    """A page from one height to another. `veils` hide what shares those heights but is not skimmed.

    A narrow screen shows its `parts` one after another instead, leaving out what the folds stand for.
    """

    page: int
    top: float
    bottom: float
    veils: list[Box] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)

    @property
    def json(self) -> str:
        return json.dumps(asdict(self))

    def overlaps(self, part: Placed) -> bool:
        return bool(part.page == self.page and part.box[1] < self.bottom and part.box[3] > self.top)

    def holds(self, part: Placed) -> bool:
        return bool(part.page == self.page and part.box[1] >= self.top and part.box[3] <= self.bottom)


@dataclass
class Stretch:
    """Bands to read, then the fold that follows them: its headings by their index, and its figures and tables."""

    bands: list[Band]
    headings: list[tuple[int, Section]] = field(default_factory=list)
    exhibits: list[Placed] = field(default_factory=list)


def skim(
    sections: Sequence[Section], title_spans: Sequence[Span], exhibits: Sequence[Placed], captions: Mapping[Any, Box]
) -> list[Stretch]:
    """Title, abstract, introduction and conclusion in full, and only headings and thumbnails of the rest."""
    read = skimmed(sections)
    stretches: list[Stretch] = []
    for is_read, group in groupby(enumerate(sections), key=lambda entry: entry[0] in read):
        run = dict(group)
        if is_read:
            spans = [span for section in run.values() for span in section.spans]
            others = [span for index, other in enumerate(sections) if index not in run for span in other.spans]
            stretches.append(Stretch(_bands(() if stretches else _head(title_spans, spans), spans, others)))
        else:
            if not stretches:
                first = sections[0]
                front = Band(1, 0, first.y if first.page == 1 else 1)
                front.parts = _parts("folded", 1, [span for section in sections for span in section.spans])
                stretches.append(Stretch([front]))
            stretches[-1].headings = [entry for entry in run.items() if entry[1].level <= 2]
    if not any(stretch.bands for stretch in stretches):
        stretches = [Stretch([Band(1, 0, 1)], [entry for stretch in stretches for entry in stretch.headings])]
    _deal(exhibits, captions, stretches)
    return stretches


def skimmed(sections: Sequence[Section]) -> set[int]:
    """Indexes of the sections read in full. The body's first and last stand in for a missing opening or close."""
    read = {index for index, part in enumerate(sections) if part.role in {"abstract", "introduction", "conclusion"}}
    before_references = takewhile(lambda entry: entry[1].role != "references", enumerate(sections))
    body = [
        index
        for index, section in before_references
        if section.level == 1 and section.role not in {"abstract", "appendix"} and not BACK_MATTER.search(section.title)
    ]
    roles = {section.role for section in sections}
    for role, stand_in in (("introduction", body[:1]), ("conclusion", body[-1:])):
        if role not in roles and stand_in:
            below = takewhile(lambda index: sections[index].level > 1, range(stand_in[0] + 1, len(sections)))
            read.update(stand_in, below)
    return read


def _head(title_spans: Sequence[Span], spans: Sequence[Span]) -> Sequence[Span]:
    return title_spans or [Span(1, (0, 0, 1, 0 if any(span.page == 1 for span in spans) else 1))]


def _bands(head: Sequence[Span], spans: Sequence[Span], others: Sequence[Span]) -> list[Band]:
    bands = []
    for page, group in groupby(sorted([*head, *spans], key=lambda span: span.page), key=lambda span: span.page):
        boxes = [span.box for span in group]
        band = Band(page, max(0, min(box[1] for box in boxes) - MARGIN), min(1, max(box[3] for box in boxes) + MARGIN))
        band.veils = [span.box for span in others if band.overlaps(span)]
        # A head as large as the page stands for a title that was not found, and says nothing of the page's columns.
        titles = [span for span in head if span.box != (0, 0, 1, 1)]
        band.parts = _parts("title", page, titles) + _parts("text", page, spans) + _parts("folded", page, others)
        bands.append(band)
    return bands


def _parts(role: Role, page: int, spans: Sequence[Span]) -> list[Part]:
    return [Part(role, span.box) for span in spans if span.page == page]


def _deal(exhibits: Sequence[Placed], captions: Mapping[Any, Box], stretches: list[Stretch]) -> None:
    """Give each exhibit to the band that shows it, or else to the fold that it lies in."""
    bands = [band for stretch in stretches for band in stretch.bands]
    for exhibit in exhibits:
        pieces = [Part("figure", tuple(exhibit.box))]
        pieces += [Part("caption", captions[exhibit])] if exhibit in captions else []
        here = [band for band in bands if band.page == exhibit.page]
        shows = (band for band in here if band.holds(exhibit) and not any(_meet(v, exhibit.box) for v in band.veils))
        showing = next(shows, None)
        for band in here:
            shown = sorted(pieces, key=lambda piece: piece.box[1])
            band.parts += shown if band is showing else [Part("thumbnail", piece.box) for piece in pieces]
        if showing:
            continue
        home = stretches[0]
        for stretch in stretches:
            if stretch.bands and (stretch.bands[0].page, stretch.bands[0].top) <= (exhibit.page, exhibit.box[1]):
                home = stretch
        home.exhibits.append(exhibit)


def _meet(one: Sequence[float], other: Sequence[float]) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
