import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from notes.passes.highlights.models import CLAIM_KINDS, Highlight, Kind
from notes.passes.highlights.places import LONGEST_QUOTATION, PageBox, Place, letters
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.models import Reading
from notes.passes.reading.queries import not_in_the_trash
from notes.writing import markup
from notes.writing.markup.rewriting import without_macros
from notes.writing.texts.models import Text
from readings.papers.models import Exhibit
from readings.teams.access import Viewer

OPEN = {
    "doubts": Q(kind=Kind.DOUBT, settled=False),
    "checks": Q(to_check=True, settled=False),
    "later": Q(kind=Kind.LATER, settled=False),
    "unsupported": Q(kind=Kind.MEASURED, support=None),
}
LIST_MARKER = re.compile(r"^\s*(?:[-*+•]|\d+[.)])(?:\s+|$)(?:\[[ xX]\]\s+)?")


class Spot(NamedTuple):
    """A highlight's place and kind alone. Thousands of these load in a fraction of the time that the models take."""

    id: UUID
    reading_id: UUID
    kind: str
    removed_kind: str
    quote: str
    prefix: str
    suffix: str
    page: int | None
    file_id: UUID | None
    boxes: list[dict[str, Any]]
    area: bool
    own_words: bool
    typeset: str
    equation: str
    starred: bool


def get_highlight(viewer: Viewer, highlight_id: UUID, *, to_edit: bool = False) -> Highlight:
    highlights = Highlight.objects.select_related("reading__scope", "reading__paper", "reading__reader", "support")
    highlight = get_object_or_404(highlights, pk=highlight_id)
    viewer.check(highlight.reading.scope, to_edit=to_edit)
    return highlight


def highlights_of(reading: Reading) -> list[Highlight]:
    """All of a reading's places, bare ones included, in the order of the paper."""
    return in_reading_order(reading.highlights.select_related("support"))


def key_equations_of(reading: Reading) -> list[Highlight]:
    return in_reading_order(reading.highlights.filter(starred=True))


def in_reading_order(highlights: Iterable[Highlight]) -> list[Highlight]:
    return sorted(highlights, key=_reading_order)


def spots_among(highlights: QuerySet[Highlight]) -> list[Spot]:
    return list(map(Spot._make, highlights.values_list(*Spot._fields)))


def spots_of(reading: Reading, kind: Kind | None = None) -> list[Spot]:
    """A reading's places, or those of one kind, in the order of the paper."""
    highlights = reading.highlights.filter(kind=kind) if kind else reading.highlights.all()
    return sorted(spots_among(highlights), key=_reading_order)


def _reading_order(highlight: Highlight | Spot) -> tuple[int, bool, float]:
    left, top, *_ = highlight.boxes[0]["box"] if highlight.boxes else (0, 0)
    # Only lines that all lie right of the middle are in a second column.
    second_column = left > 0.48 and len(highlight.boxes) > 1 and highlight.boxes[1]["box"][0] > 0.48
    return highlight.page or 0, second_column, top


def highlights_on_paper(viewer: Viewer, reading: Reading) -> QuerySet[Highlight]:
    """This reading's places, and those of every other reading of its paper that the viewer may see."""
    others = Q(viewer.sees("reading__scope"), reading__paper_id=reading.paper_id, removed_kind="")
    return Highlight.objects.filter(Q(reading=reading) | others)


def my_highlights(viewer: Viewer) -> QuerySet[Highlight]:
    """The viewer's own, in the current library."""
    return Highlight.objects.filter(
        not_in_the_trash("reading"), reading__reader_id=viewer.user.pk, reading__library_id=viewer.library.pk
    )


def my_written_doubts(viewer: Viewer) -> QuerySet[Text]:
    """The answers to "Doubts" in the viewer's readings."""
    return Text.objects.filter(
        not_in_the_trash("scope__reading"),
        slot=PROMPTS["doubts"].slot,
        scope__reading__reader_id=viewer.user.pk,
        scope__reading__library_id=viewer.library.pk,
    ).exclude(html="")


def comments_on(highlights: Iterable[Highlight]) -> dict[str, Text]:
    """Comments by slot, for highlights that the caller may see."""
    readings = {highlight.reading_id for highlight in highlights}
    texts = Text.objects.filter(scope_id__in=readings, slot__startswith="highlight.").exclude(body="")
    return {text.slot: text for text in texts}


def in_page_order(exhibits: Iterable[Exhibit]) -> list[Exhibit]:
    """Those with no place come last, and Table 10 after Table 9."""
    return sorted(exhibits, key=lambda one: (one.page is None, one.page, one.kind, len(one.label), one.label))


def _extracted(reading: Reading, name: str) -> list[dict[str, Any]]:
    file = reading.paper.file
    return list(file.extraction.get(name, ())) if file else []


def _place(reading: Reading, quote: str, found: dict[str, Any]) -> Place:
    boxes = [PageBox(page=found["page"], box=box) for box in found["boxes"]]
    quote = quote.strip()[:LONGEST_QUOTATION]
    return Place(quote=quote, page=found["page"], file=reading.paper.file_id, boxes=boxes, area=not quote)


def hedges_on_offer(reading: Reading, highlights: Iterable[Spot]) -> list[tuple[str, Place]]:
    """Hedged sentences, each with its suggested kind, that the reader has neither taken up nor declined."""
    found = _extracted(reading, "hedges")
    pages = {hedge["page"] for hedge in found}
    claimed = defaultdict(list)
    marked = set()
    for highlight in highlights:
        kind = highlight.removed_kind or highlight.kind
        page = highlight.page if highlight.file_id == reading.paper.file_id else None
        if kind != Kind.QUOTE and not highlight.own_words and (page is None or page in pages):
            marked.add(words := letters(highlight.quote))
            if kind in CLAIM_KINDS and words:
                claimed[page].append(words)

    def is_new(hedge: dict[str, Any]) -> bool:
        sentence = letters(hedge["sentence"])
        nearby = claimed[hedge["page"]] + claimed[None]
        return sentence not in marked and not any(words in sentence or sentence in words for words in nearby)

    hedges = filter(is_new, found)
    return [(hedge["kind"], _place(reading, hedge["sentence"], hedge)) for hedge in hedges]


def annotations_on_offer(reading: Reading, highlights: Iterable[Spot]) -> list[tuple[Place, str]]:
    """The file's own highlights, each with its comment, that have not been taken over."""
    taken = {
        (highlight.boxes[0]["page"], *highlight.boxes[0]["box"])
        for highlight in highlights
        if highlight.boxes and highlight.file_id == reading.paper.file_id
    }
    found = [note for note in _extracted(reading, "annotations") if note["boxes"]]
    places = [(_place(reading, note["quotation"], note), note["comment"]) for note in found]
    return [(place, comment) for place, comment in places if (place.page, *place.boxes[0].box) not in taken]


def contributions_on_offer(answer: str, highlights: Iterable[Spot]) -> list[str]:
    """The lines of pass 1's "Contributions" that are not claims yet."""
    if not answer.strip():
        return []
    promoted = {letters(highlight.quote) for highlight in highlights if highlight.kind != Kind.QUOTE}
    answer = without_macros(answer)
    # A formula stays whole on its line, and a block of code is no claim.
    spans = [span for span in markup.segments(answer) if not (span.kind == "code" and span.display)]
    typed = ((span.kind, answer[span.start : span.end]) for span in spans if span.kind != "comment")
    joined = "".join(words.replace("\n", " ") if kind == "math" else words for kind, words in typed)
    lines = (LIST_MARKER.sub("", line).strip() for line in joined.splitlines())
    return list(dict.fromkeys(line for line in lines if letters(line) and letters(line) not in promoted))
