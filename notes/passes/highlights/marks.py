"""What the PDF's pane lays over the pages, as JSON."""

from typing import Any

from notes.passes.highlights import queries
from notes.passes.highlights.models import Kind
from notes.passes.highlights.places import sole_display
from notes.passes.highlights.queries import Spot
from notes.passes.reading.models import Reading
from notes.writing.texts import excerpts
from notes.writing.texts.models import Text
from readings.teams.access import Viewer


def marks_on(viewer: Viewer, reading: Reading) -> dict[str, Any]:
    """A paper can have thousands, so each mark leaves out what it does not need."""
    spots = queries.spots_among(queries.highlights_on_paper(viewer, reading))
    own = [spot for spot in spots if spot.reading_id == reading.pk]
    readings = {spot.reading_id for spot in spots}
    others = Reading.objects.filter(pk__in=readings - {reading.pk}).select_related("reader")
    readers = {other.pk: other.reader.name for other in others}
    texts = Text.objects.filter(scope_id__in=readings, slot__startswith="highlight.")
    rows = list(texts.values_list("scope_id", "slot", "body", "version", "excerpt"))
    gists = excerpts.in_words(viewer, [excerpt for *_, excerpt in rows])
    comments = {
        (reading_id, slot): (body, version, gist)
        for (reading_id, slot, body, version, _), gist in zip(rows, gists, strict=True)
    }

    def mark(spot: Spot) -> dict[str, Any]:
        key = str(spot.id)
        comment, version, gist = comments.get((spot.reading_id, f"highlight.{key}"), ("", 0, ""))
        boxes = spot.boxes if spot.file_id == reading.paper.file_id else []
        # Without boxes in this file, it is looked for by its words.
        words = None if boxes else {name: getattr(spot, name) for name in ("quote", "prefix", "suffix", "page")}
        more: dict[str, Any] = {"area": spot.area, "reader": readers.get(spot.reading_id), "words": words}
        more |= {"equation": spot.equation, "tex": sole_display(spot.typeset), "starred": spot.starred}
        more |= {"comment": comment, "version": version, "gist": gist if gist != comment else ""}
        given = {name: value for name, value in more.items() if value}
        return {"id": key, "kind": spot.kind, "boxes": boxes, **given}

    hedges = queries.hedges_on_offer(reading, own) if viewer.may_edit(reading.scope) else []
    return {
        "labels": dict(Kind.choices),
        "highlights": [mark(spot) for spot in spots if not spot.own_words],
        "hedges": [
            {"kind": kind, "sentence": place.quote, "boxes": [box.model_dump() for box in place.boxes]}
            for kind, place in hedges
        ],
    }
