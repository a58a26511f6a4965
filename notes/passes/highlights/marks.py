"""What the PDF's pane lays over the pages, as JSON."""

from typing import Any

from django.urls import reverse

from notes.passes.highlights import queries
from notes.passes.highlights.models import Highlight
from notes.passes.reading.models import Reading
from readings.teams.access import Viewer

COMMENT_PREVIEW = 280


def marks_on(viewer: Viewer, reading: Reading) -> dict[str, Any]:
    highlights = list(queries.highlights_on_paper(viewer, reading))
    comments = queries.comments_on(highlights)

    def mark(highlight: Highlight) -> dict[str, Any]:
        comment = comments.get(highlight.slot)
        return {
            **{name: getattr(highlight, name) for name in ("id", "kind", "quote", "prefix", "suffix", "page", "area")},
            "label": highlight.get_kind_display(),
            "boxes": highlight.boxes if highlight.file_id == reading.paper.file_id else [],
            "reader": "" if highlight.reading_id == reading.pk else highlight.reading.reader.name,
            "comment": comment.body[:COMMENT_PREVIEW] if comment else "",
            "card": reverse("highlights:card", args=[highlight.pk]),
        }

    own = [highlight for highlight in highlights if highlight.reading_id == reading.pk]
    hedges = queries.hedges_on_offer(reading, own) if viewer.may_edit(reading.scope) else []
    return {
        "highlights": [mark(highlight) for highlight in highlights if not highlight.own_words],
        "hedges": [
            {"kind": kind, "sentence": place.quote, "boxes": [box.model_dump() for box in place.boxes]}
            for kind, place in hedges
        ],
    }
