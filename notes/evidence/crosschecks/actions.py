"""What a reader makes of a finding. Each action sets a value, so it can be repeated."""

from uuid import UUID, uuid4

from django.db import transaction

from notes.evidence.audit.model import Finding
from notes.evidence.crosschecks.models import Ruling
from notes.evidence.crosschecks.sheet import Sheet
from notes.passes.highlights import actions as highlights
from notes.passes.highlights.models import Highlight, Kind
from notes.passes.highlights.places import LONGEST_QUOTATION, PageBox, Place, as_plain_markdown
from notes.passes.reading.models import Reading
from notes.writing import markup
from notes.writing.texts.actions import save_text
from readings.site.refusals import Refused
from readings.teams.access import Viewer


@transaction.atomic
def set_dismissed(*, viewer: Viewer, reading: Reading, key: str, dismissed: bool) -> None:
    if dismissed and not reading.rulings.filter(key=key).exists():
        Ruling.objects.get_or_create(reading=reading, key=_finding(viewer, reading, key).key)
    reading.rulings.filter(key=key).update(dismissed=dismissed)


def make_doubt(*, viewer: Viewer, reading: Reading, key: str) -> None:
    """One that the reader removed comes back, with what they wrote on it."""
    finding = _finding(viewer, reading, key)
    comment = "\n\n".join(as_plain_markdown(words) for words in (finding.message, finding.arithmetic) if words)
    rendered = markup.render_within_deadline(comment)
    with transaction.atomic():
        ruling, _ = Ruling.objects.select_for_update().get_or_create(reading=reading, key=key)
        if ruling.doubt:
            highlights.set_kind(highlight=ruling.doubt, kind=Kind.DOUBT)
        else:
            # With no ID of its own, it would take the place of a claim that is marked on the same sentence.
            place = _place_of(finding, reading.paper.file_id)
            ruling.doubt = highlights.add_highlight(reading=reading, kind=Kind.DOUBT, place=place, highlight_id=uuid4())
            save_text(scope=reading.scope, slot=ruling.doubt.slot, body=comment, by=viewer.user, rendered=rendered)
        ruling.dismissed = False
        ruling.save()


def withdraw_doubt(*, reading: Reading, key: str) -> None:
    if doubt := Highlight.objects.filter(reading=reading, rulings__key=key, kind=Kind.DOUBT).first():
        highlights.remove(highlight=doubt)


def _finding(viewer: Viewer, reading: Reading, key: str) -> Finding:
    if finding := Sheet(viewer, reading.paper).findings.get(key):
        return finding
    raise Refused("The paper has been checked again, and no longer raises this question. Reload the page.")


def _place_of(finding: Finding, file_id: UUID | None) -> Place:
    """Its sentence if it has one, and else its cells."""
    spot = min(finding.spots, key=lambda spot: (bool(spot.url), bool(spot.table)))
    boxes = [PageBox(page=spot.page, box=box) for box in (spot.table and spot.marks) or spot.boxes]
    quote = f"{spot.name}: {spot.words}" if spot.table else spot.words
    return Place(
        quote=quote[:LONGEST_QUOTATION],
        page=spot.page or None,
        file=file_id,
        boxes=boxes,
        area=bool(spot.table and boxes),
    )
