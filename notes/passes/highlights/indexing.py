"""Marked passages in the search index. Their comments are texts, and are indexed as such."""

from notes.passes.highlights.models import Highlight, Kind
from readings.index import actions as index
from readings.index.models import Kind as EntryKind


def document_of(highlight: Highlight) -> index.Document:
    reading = highlight.reading
    return index.Document(
        key=_key(highlight),
        kind=EntryKind.HIGHLIGHT,
        library_id=reading.library_id,
        scope_id=reading.pk,
        paper_id=reading.paper_id,
        url=highlight.get_absolute_url(),
        label=highlight.get_kind_display() + (f", page {highlight.page}" if highlight.page else ""),
        body=highlight.quote,
        shown=highlight.line if highlight.quote else "",
    )


def index_highlight(highlight: Highlight) -> None:
    if highlight.kind == Kind.QUOTE:
        index.remove(_key(highlight))
    else:
        index.put(document_of(highlight))


def _key(highlight: Highlight) -> str:
    return f"highlight:{highlight.pk}"
