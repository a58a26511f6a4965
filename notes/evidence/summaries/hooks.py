from typing import Any
from uuid import UUID

from django.dispatch import receiver
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from notes.evidence.critique.parts import Part
from notes.evidence.summaries import actions, queries, typeset
from notes.evidence.summaries.models import ADAPTATION, BODY
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.embedding import embeds
from notes.writing.texts.filling import show_html
from notes.writing.texts.models import Text
from notes.writing.texts.signals import text_saved
from notes.writing.texts.slots import Slot, slots
from readings.papers.models import Exhibit, Paper
from readings.site.panels import panel
from readings.teams.access import ReaderRequest, Viewer
from readings.teams.models import Scope

PLACES = {BODY: ("Summary", ""), ADAPTATION: ("What I would have to change", "#use")}


@slots("summary")
def summary_slot(scope: Scope, rest: str) -> Slot | None:
    if scope.kind != Scope.Kind.READING or f"summary.{rest}" not in PLACES:
        return None
    label, anchor = PLACES[f"summary.{rest}"]
    # Whoever may not write is sent on to the summary's page.
    return Slot(label, reverse("summaries:write", args=[scope.pk]) + anchor)


@receiver(text_saved)
def follow_verdict(text: Text, **kwargs: Any) -> None:
    if text.slot == BODY:
        actions.follow_stated_verdict(reading_id=text.scope_id, body=text.body)


@embeds("exhibit")
def exhibits(viewer: Viewer, ids: list[UUID]) -> dict[UUID, str]:
    found = Exhibit.objects.filter(pk__in=ids, paper__library_id__in=viewer.library_ids).defer("mentions")
    return {each.pk: render_to_string("notes/evidence/summaries/_exhibit.html", {"exhibit": each}) for each in found}


@panel("paper.sections", order=10)
def summary_section(request: ReaderRequest, paper: Paper, worksheet: Worksheet | None) -> str | None:
    if worksheet is None:
        return None
    summary = queries.summary_of(worksheet)
    if summary is None and not worksheet.editable:
        return None
    context: dict[str, Any] = {"worksheet": worksheet, "summary": summary}
    if summary:
        html = typeset.drop_prompts(worksheet.texts[BODY].html if BODY in worksheet.texts else "", summary.template)
        openings = [typeset.opening(html, part) for part in (Part.ABSTRACT, Part.VERDICT)]
        context["abstract"], context["verdict"] = show_html(worksheet.viewer, worksheet.scope, openings)
    return render_to_string("notes/evidence/summaries/_section.html", context, request)


@panel("decision", order=60)
def offer_summary(request: ReaderRequest, worksheet: Worksheet, number: int) -> str | None:
    """From pass 2 on, a reader knows enough to say whether the paper is of use."""
    if not worksheet.editable or number < 2:
        return None
    words = "Go on with the summary" if worksheet.body(BODY).strip() else "Write the summary"
    return format_html('<p><a href="{}">{}</a></p>', reverse("summaries:write", args=[worksheet.reading.pk]), words)
