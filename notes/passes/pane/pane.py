"""What the pane's templates show of one reading."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.urls import reverse

from notes.passes.checklists.models import Checklist
from notes.passes.highlights.models import NO_ID
from notes.passes.highlights.places import LONGEST_QUOTATION, MOST_BOXES
from notes.passes.highlights.queries import in_page_order
from notes.passes.pane.outline import sections_of, spans_of
from notes.passes.pane.signals import data_sought
from notes.passes.pane.skim import Stretch, skim
from notes.passes.reading.models import Reading
from notes.writing.markup.lines import literal
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.pdf.model import Box, Section
from readings.teams.access import Viewer

# Gallery pictures are shown this much larger than they are printed.
PIXELS_PER_POINT = 1.9
KEPT_MARGIN = 0.045
# Any less would cut through arXiv's stamp.
SMALLEST_TRIM = 0.07
LETTER = (612, 792)


@dataclass(frozen=True)
class Card:
    exhibit: Exhibit
    checklist: Checklist | None
    starred: bool
    placed: bool
    size: tuple[int, int] | None
    caption: str
    sentences: list[dict[str, Any]]


class Pane:
    no_id = NO_ID
    most_characters = LONGEST_QUOTATION
    most_lines = MOST_BOXES

    def __init__(self, viewer: Viewer, reading: Reading, file: PaperFile, number: int = 2) -> None:
        self.reading = reading
        self.file = file
        self.number = number
        self.editable = viewer.may_edit(reading.scope)
        self.corrects = viewer.writes_in(reading.paper.library_id)

    @property
    def pdf_url(self) -> str:
        return reverse("papers:pdf", args=[self.file.pk])

    @property
    def desk_paths(self) -> str:
        """Links to these are followed within the pane. A clip may name a paper that was merged into this one."""
        merged = Paper.objects.filter(merged_into=self.reading.paper_id).values_list("pk", flat=True)
        papers = (reverse("desk:read", args=[pk]) for pk in (self.reading.paper_id, *merged))
        return " ".join([*map(self.reading.desk_url, (1, 2, 3)), *papers])

    @cached_property
    def views(self) -> list[str]:
        """What each of the three passes reads."""
        return ["skim" if self.stretches else "paper", "figures" if self.placed else "paper", "paper"]

    @cached_property
    def with_data(self) -> set[UUID]:
        answers: list[tuple[Any, Any]] = data_sought.send(Pane, reading=self.reading)
        return {pk for _, ids in answers for pk in ids}

    @property
    def opens(self) -> str:
        return self.views[self.number - 1]

    @cached_property
    def sections(self) -> list[Section]:
        return sections_of(self.file)

    @cached_property
    def headings(self) -> list[tuple[int, Section]]:
        return list(enumerate(self.sections))

    @property
    def has_headings(self) -> bool:
        return bool(self.sections or self.file.corrections.get("sections"))

    @cached_property
    def stretches(self) -> list[Stretch]:
        """Empty for a file with no headings, of which nothing could be folded away."""
        title = spans_of(self.file.extraction.get("title_spans", []))
        return skim(self.sections, title, self.placed, self.captions) if self.sections else []

    @property
    def printed(self) -> float:
        """The share of the pages' width, about their middle, that holds all the text, figures and tables."""
        boxes = [span.box for section in self.sections for span in section.spans]
        boxes += [exhibit.box for exhibit in self.placed if exhibit.box] if boxes else []
        trim = min((min(box[0], 1 - box[2]) for box in boxes), default=0) - KEPT_MARGIN
        return round(1 - 2 * min(trim, 0.2), 3) if trim >= SMALLEST_TRIM else 1

    @cached_property
    def _exhibits(self) -> list[Exhibit]:
        return in_page_order(self.reading.paper.exhibits.all())

    @cached_property
    def placed(self) -> list[Exhibit]:
        """The listed exhibits that have a box in this very file."""
        return [one for one in self._exhibits if not one.hidden and one.box and one.file_id == self.file.pk]

    @cached_property
    def captions(self) -> dict[Exhibit, Box]:
        found = {(one["kind"], one["label"]): one for one in self.file.extraction.get("exhibits", ())}
        pairs = ((exhibit, found.get((exhibit.kind, exhibit.label))) for exhibit in self.placed)
        return {exhibit: tuple(one["caption_box"]) for exhibit, one in pairs if one and one["page"] == exhibit.page}

    @property
    def hidden(self) -> list[Exhibit]:
        return [exhibit for exhibit in self._exhibits if exhibit.hidden]

    @cached_property
    def cards(self) -> list[Card]:
        checklists = {checklist.exhibit_id: checklist for checklist in self.reading.checklists.filter(picked=True)}
        placed = set(self.placed)
        return [
            Card(
                exhibit=one,
                checklist=checklists.get(one.pk),
                starred=one.pk == self.reading.key_exhibit_id,
                placed=one in placed,
                size=self._size(one),
                caption=self.line_of(one.caption),
                sentences=self.sentences(one.mentions),
            )
            for one in self._exhibits
            if not one.hidden
        ]

    @property
    def picked(self) -> int:
        return sum(card.checklist is not None for card in self.cards)

    @property
    def checked(self) -> int:
        return sum(card.checklist.checked for card in self.cards if card.checklist)

    def line_of(self, printed: str) -> str:
        """A caption or a sentence, with its maths as TeX where that is known."""
        return self.reading.paper.lines_with_maths.get(printed) or literal(printed)

    def sentences(self, mentions: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """One mention for each sentence, with its `line`."""
        return list({one["sentence"]: {**one, "line": self.line_of(one["sentence"])} for one in mentions}.values())

    def _size(self, exhibit: Exhibit) -> tuple[int, int] | None:
        if not (exhibit.image_url and exhibit.page):
            return None
        sizes = self.file.extraction.get("page_sizes", ())
        width, height = sizes[exhibit.page - 1] if exhibit.page <= len(sizes) else LETTER
        left, top, right, bottom = exhibit.box or (0, 0, 1, 1)
        size = round((right - left) * width * PIXELS_PER_POINT), round((bottom - top) * height * PIXELS_PER_POINT)
        return (size[1], size[0]) if self.file.turn_of(exhibit) else size
