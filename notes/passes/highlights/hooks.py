from typing import Any

from django.dispatch import receiver
from django.template.loader import render_to_string
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html

from notes.passes.highlights.indexing import index_highlight
from notes.passes.highlights.ledger import Ledger
from notes.passes.highlights.models import Highlight, Kind
from notes.passes.highlights.signals import highlight_saved
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.slots import Slot, slots
from readings.papers.models import Paper
from readings.site.panels import panel
from readings.site.signals import rebuild_requested
from readings.teams.access import ReaderRequest
from readings.teams.models import Scope


@slots("highlight")
def comment_slot(scope: Scope, highlight_id: str) -> Slot | None:
    try:
        url = reverse("highlights:place", args=[highlight_id])
    except NoReverseMatch:
        return None
    return Slot("Comment on a highlight", url) if scope.kind == Scope.Kind.READING else None


@receiver(highlight_saved)
def make_findable(highlight: Highlight, **kwargs: Any) -> None:
    index_highlight(highlight)


@receiver(rebuild_requested)
def index_all_highlights(**kwargs: Any) -> None:
    for highlight in Highlight.objects.select_related("reading").iterator():
        index_highlight(highlight)


@panel("header.menu", order=20)
def link_to_open_questions(request: ReaderRequest) -> str:
    return format_html('<a href="{}">Doubts and checks</a>', reverse("highlights:open"))


@panel("worksheet.2", order=30)
def claims_step(request: ReaderRequest, worksheet: Worksheet) -> str:
    return render_to_string(
        "notes/passes/highlights/_step.html", {"ledger": Ledger(request.viewer, worksheet.reading, worksheet)}, request
    )


@panel("worksheet.3", order=5)
def passages_kept_for_pass_3(request: ReaderRequest, worksheet: Worksheet) -> str | None:
    kept = worksheet.reading.highlights.filter(kind=Kind.LATER)
    return (
        render_to_string("notes/passes/highlights/_later.html", {"kept": kept, "worksheet": worksheet}, request)
        if kept
        else None
    )


@panel("paper.sections", order=30)
def claims_section(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    if worksheet is None or not (ledger := Ledger(request.viewer, worksheet.reading, worksheet)).groups:
        return None
    return render_to_string("notes/passes/highlights/_section.html", {"ledger": ledger}, request)


@panel("entry.doubts")
def marked_doubts(request: ReaderRequest, worksheet: Worksheet) -> str | None:
    doubts = worksheet.reading.highlights.filter(kind=Kind.DOUBT, settled=False)
    return (
        render_to_string("notes/passes/highlights/_doubts.html", {"doubts": doubts, "worksheet": worksheet}, request)
        if doubts
        else None
    )
