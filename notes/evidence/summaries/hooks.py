from typing import Any
from uuid import UUID

from django.dispatch import receiver
from django.template.loader import render_to_string
from django.urls import reverse

from notes.evidence.summaries import actions
from notes.evidence.summaries.models import ADAPTATION, BODY
from notes.writing.texts.embedding import embeds, names_embeds
from notes.writing.texts.models import Text
from notes.writing.texts.signals import text_saved
from notes.writing.texts.slots import Slot, slots
from readings.papers.models import Exhibit
from readings.teams.access import Viewer
from readings.teams.models import Scope

PLACES = {BODY: ("Summary", ""), ADAPTATION: ("What I would have to change", "#use")}


@slots("summary")
def summary_slot(scope: Scope, rest: str) -> Slot | None:
    if scope.kind != Scope.Kind.READING or f"summary.{rest}" not in PLACES:
        return None
    label, anchor = PLACES[f"summary.{rest}"]
    return Slot(label, reverse("desk:summary", args=[scope.pk]) + anchor)


@receiver(text_saved)
def follow_text(text: Text, **kwargs: Any) -> None:
    if text.slot in PLACES:
        actions.follow_text(text=text)


@embeds("exhibit")
def exhibits(viewer: Viewer, ids: list[UUID]) -> dict[UUID, str]:
    found = Exhibit.objects.filter(pk__in=ids, paper__library_id__in=viewer.library_ids).defer("mentions")
    found = found.prefetch_related("paper")
    return {each.pk: render_to_string("notes/evidence/summaries/_exhibit.html", {"exhibit": each}) for each in found}


@names_embeds("exhibit")
def exhibit_names(viewer: Viewer, ids: list[UUID]) -> dict[UUID, str]:
    found = Exhibit.objects.filter(pk__in=ids, paper__library_id__in=viewer.library_ids).defer("mentions")
    return {each.pk: each.name for each in found}
