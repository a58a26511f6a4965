from django import template
from django.template.loader import render_to_string

from notes.passes.highlights import signals
from notes.passes.highlights.ledger import Ledger
from notes.passes.highlights.models import Highlight, Kind
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.folio import Folio
from readings.site.signals import gather_html
from readings.teams.access import ReaderRequest

register = template.Library()


@register.simple_tag
def claims_step(request: ReaderRequest, worksheet: Worksheet) -> str:
    ledger = Ledger(request.viewer, worksheet.reading, worksheet)
    return render_to_string("notes/passes/highlights/_step.html", {"ledger": ledger}, request)


@register.simple_tag
def passages_kept_for_pass_3(request: ReaderRequest, worksheet: Worksheet) -> str:
    if not (kept := worksheet.reading.highlights.filter(kind=Kind.LATER)):
        return ""
    return render_to_string("notes/passes/highlights/_later.html", {"kept": kept, "worksheet": worksheet}, request)


@register.simple_tag
def claims_section(request: ReaderRequest, worksheet: Worksheet) -> str:
    ledger = Ledger(request.viewer, worksheet.reading, worksheet)
    return (
        render_to_string("notes/passes/highlights/_section.html", {"ledger": ledger}, request) if ledger.groups else ""
    )


def marked_doubts(request: ReaderRequest, worksheet: Worksheet) -> str:
    if not (doubts := worksheet.reading.highlights.filter(kind=Kind.DOUBT, settled=False)):
        return ""
    return render_to_string("notes/passes/highlights/_doubts.html", {"doubts": doubts, "worksheet": worksheet}, request)


@register.simple_tag
def outcome_of_a_claim(claim: Highlight, folio: Folio) -> str:
    return gather_html(signals.tested_claim_shown, claim=claim, folio=folio)
