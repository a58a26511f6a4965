from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html_join

from notes.passes.highlights import signals
from notes.passes.highlights.ledger import Ledger
from notes.passes.highlights.models import NO_ID, Highlight, Kind
from notes.passes.highlights.queries import key_equations_of
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.folio import Folio
from readings.site.signals import gather_html
from readings.teams.access import ReaderRequest

register = template.Library()

DOUBTS_IN_THE_ENTRY = 10


@register.simple_tag
def claims_step(request: ReaderRequest, worksheet: Worksheet) -> str:
    ledger = Ledger(request.viewer, worksheet.reading, worksheet)
    return render_to_string("notes/passes/highlights/_step.html", {"ledger": ledger}, request)


@register.simple_tag
def passages_kept_for_pass_3(request: ReaderRequest, worksheet: Worksheet) -> str:
    ledger = Ledger(request.viewer, worksheet.reading, worksheet, only=Kind.LATER)
    return render_to_string("notes/passes/highlights/_later.html", {"ledger": ledger}, request)


@register.simple_tag
def claims_section(request: ReaderRequest, worksheet: Worksheet) -> str:
    ledger = Ledger(request.viewer, worksheet.reading, worksheet)
    return (
        render_to_string("notes/passes/highlights/_section.html", {"ledger": ledger}, request)
        if ledger.has_marks
        else ""
    )


@register.simple_tag
def key_equations(worksheet: Worksheet) -> str:
    starred = key_equations_of(worksheet.reading)
    return render_to_string("notes/passes/highlights/_key_equations.html", {"starred": starred}) if starred else ""


def marked_doubts(request: ReaderRequest, worksheet: Worksheet) -> str:
    doubts = worksheet.reading.highlights.filter(kind=Kind.DOUBT, settled=False)
    if not (first := list(doubts[: DOUBTS_IN_THE_ENTRY + 1])):
        return ""
    count = doubts.count() if len(first) > DOUBTS_IN_THE_ENTRY else None
    context = {"doubts": first[:DOUBTS_IN_THE_ENTRY], "count": count, "worksheet": worksheet}
    return render_to_string("notes/passes/highlights/_doubts.html", context, request)


@register.simple_tag
def blank_card(request: ReaderRequest, worksheet: Worksheet) -> str:
    """The card that the pane copies for a highlight of the reader's own, without waiting for the server."""
    highlight = Highlight(pk=NO_ID, reading=worksheet.reading, kind=Kind.HIGHLIGHT)
    context = {"highlight": highlight, "ledger": Ledger(request.viewer, worksheet.reading, worksheet)}
    return render_to_string("notes/passes/highlights/_card.html", context, request)


@register.simple_tag
def comment_version(folio: Folio, highlight: Highlight) -> int:
    text = folio.texts.get(highlight.slot)
    return text.version if text else 0


@register.simple_tag
def outcome_of_a_claim(claim: Highlight, folio: Folio) -> str:
    return gather_html(signals.tested_claim_shown, claim=claim, folio=folio)


@register.simple_tag
def evidence_of_a_claim(claim: Highlight, ledger: Ledger) -> str:
    givers = ledger.evidence_givers if claim.kind == Kind.MEASURED else []
    return format_html_join("", "{}", ([give(claim)] for give in givers))
