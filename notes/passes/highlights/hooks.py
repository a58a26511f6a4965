from typing import Any

from django.dispatch import receiver
from django.urls import NoReverseMatch, reverse

from notes.passes.highlights.indexing import index_highlight
from notes.passes.highlights.models import Highlight
from notes.passes.highlights.signals import highlight_saved
from notes.writing.texts.slots import Slot, slots
from readings.site.signals import rebuild_requested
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
