import re
from typing import Any
from uuid import UUID

from django.db import transaction

from notes.passes.highlights.models import CLAIM_KINDS, MARKED_KINDS, Highlight, Kind, Stance
from notes.passes.highlights.places import Place, as_plain_markdown
from notes.passes.highlights.queries import annotations_on_offer, hedges_on_offer, spots_of
from notes.passes.highlights.signals import highlight_saved
from notes.passes.reading.models import Reading
from notes.writing.texts.actions import save_text
from readings.papers.models import Exhibit
from readings.site.refusals import Refused
from readings.teams.models import User

NAMED_EXHIBIT = re.compile(r"\b(tab|fig)(?:le|ure)?s?\.? ?((?:[A-Z]\.?)?\d+(?:\.\d+)?|(?-i:[IVX]+\b))", re.IGNORECASE)


@transaction.atomic
def add_highlight(
    *, reading: Reading, kind: str, place: Place, own_words: bool = False, highlight_id: UUID | None = None
) -> Highlight:
    """Mark a place. Marking the very same place again changes its kind, and makes no second highlight.

    The pane names the highlight's ID itself, since a comment or a link may use it before the server has answered.
    """
    if kind not in Kind.values:
        raise Refused(f"“{kind}” is not a kind of highlight.")
    if place.file and not reading.paper.files.filter(pk=place.file).exists():
        raise Refused("That selection was made in a file that this paper does not have. Reload the page.")
    boxes = [box.model_dump(mode="json") for box in place.boxes]
    alike = reading.highlights.filter(quote=place.quote, page=place.page, file_id=place.file, own_words=own_words)
    if highlight_id:
        existing = Highlight.objects.filter(pk=highlight_id).first()
    else:
        existing = next((one for one in alike if one.boxes == boxes and one.prefix == place.prefix), None)
    if existing and existing.reading_id != reading.pk:
        raise Refused("That highlight cannot be saved here. Select the passage again.")
    if existing and place.typeset and not existing.typeset:
        _change(existing, typeset=place.typeset)
    if existing:
        return existing if kind == Kind.QUOTE else set_kind(highlight=existing, kind=kind)
    highlight = Highlight(
        reading=reading,
        kind=kind,
        file_id=place.file,
        boxes=boxes,
        own_words=own_words,
        typeset=place.typeset,
        **place.model_dump(include={"quote", "prefix", "suffix", "page", "area", "equation"}),
    )
    highlight.pk = highlight_id or highlight.pk
    if kind == Kind.MEASURED:
        highlight.support = _exhibit_named_in(highlight)
    highlight.save()
    highlight_saved.send(Highlight, highlight=highlight)
    return highlight


def set_kind(*, highlight: Highlight, kind: str) -> Highlight:
    if kind not in MARKED_KINDS:
        raise Refused(f"“{kind}” is not a kind of highlight.")
    if kind == highlight.kind:
        return highlight
    support = highlight.support or (_exhibit_named_in(highlight) if kind == Kind.MEASURED else None)
    to_check = highlight.to_check and kind in CLAIM_KINDS
    settled = highlight.settled and (to_check or kind == highlight.removed_kind)
    return _change(highlight, kind=kind, removed_kind="", support=support, to_check=to_check, settled=settled)


def set_support(*, highlight: Highlight, exhibit: Exhibit | None) -> Highlight:
    if exhibit and exhibit.paper_id != highlight.reading.paper_id:
        raise Refused("That figure or table belongs to another paper.")
    return _change(highlight, support=exhibit)


def set_stance(*, highlight: Highlight, stance: str) -> Highlight:
    if stance and stance not in Stance.values:
        raise Refused(f"“{stance}” is not a stance on a claim.")
    return _change(highlight, stance=stance)


def set_to_check(*, highlight: Highlight, to_check: bool) -> Highlight:
    if not highlight.is_claim:
        raise Refused("Only a claim can be checked. Make it measured, believed or speculated first.")
    return _change(highlight, to_check=to_check, settled=highlight.settled and to_check)


def set_starred(*, highlight: Highlight, starred: bool) -> Highlight:
    if starred and not highlight.is_display:
        raise Refused("Only an equation can be starred.")
    return _change(highlight, starred=starred)


def settle(*, highlight: Highlight, settled: bool = True) -> Highlight:
    return _change(highlight, settled=settled)


def remove(*, highlight: Highlight) -> Highlight:
    if highlight.kind == Kind.QUOTE:
        return highlight
    return _change(highlight, kind=Kind.QUOTE, removed_kind=highlight.kind, to_check=False)


def restore(*, highlight: Highlight) -> Highlight:
    return set_kind(highlight=highlight, kind=highlight.removed_kind) if highlight.removed_kind else highlight


@transaction.atomic
def decline_hedge(*, reading: Reading, place: Place) -> Highlight:
    """A declined suggestion is kept as a removed claim, so that it is not offered again and can be taken back."""
    for kind, hedge in hedges_on_offer(reading, spots_of(reading)):
        if (hedge.page, hedge.quote) == (place.page, place.quote):
            return remove(highlight=add_highlight(reading=reading, kind=kind, place=hedge))
    raise Refused("That sentence is no longer on offer.")


def take_over_annotations(*, reading: Reading, by: User) -> list[Highlight]:
    """Turn the highlights that came inside the PDF into the reader's own, comments included."""
    taken = []
    for place, comment in annotations_on_offer(reading, spots_of(reading)):
        taken.append(highlight := add_highlight(reading=reading, kind=Kind.HIGHLIGHT, place=place))
        if comment:
            body = "\n".join(as_plain_markdown(line) for line in comment.splitlines())
            save_text(scope=reading.scope, slot=highlight.slot, body=body, by=by)
    return taken


@transaction.atomic
def _change(highlight: Highlight, **values: Any) -> Highlight:
    for name, value in values.items():
        setattr(highlight, name, value)
    highlight.save(update_fields=list(values))
    highlight_saved.send(Highlight, highlight=highlight)
    return highlight


def _exhibit_named_in(highlight: Highlight) -> Exhibit | None:
    """A measured claim that says "see Table 2" has named its own support."""
    named = NAMED_EXHIBIT.search(highlight.quote)
    if not named:
        return None
    kind = Exhibit.Kind.TABLE if named[1].lower() == "tab" else Exhibit.Kind.FIGURE
    return Exhibit.objects.filter(paper_id=highlight.reading.paper_id, kind=kind, label=named[2], hidden=False).first()
