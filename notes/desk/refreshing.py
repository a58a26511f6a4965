"""Renders again the texts whose stored HTML is out of date, as after an upgrade. Until then each page does so."""

from django.db import transaction
from django.db.models import QuerySet
from django_tasks import task

from notes.passes.highlights.indexing import index_highlight
from notes.passes.highlights.models import Highlight
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.hooks import copy_sentence
from notes.writing import markup
from notes.writing.texts.derived import derive
from notes.writing.texts.models import Text

BATCH = 100


def outdated_texts() -> QuerySet[Text]:
    """A text that never had any HTML is left to the import that is bringing it in."""
    return Text.objects.filter(rendered=False).exclude(html="")


@task(priority=-20)
def refresh_texts() -> None:
    """One batch, so that other jobs get their turn."""
    texts = list(outdated_texts().select_related("scope")[:BATCH])
    for text in texts:
        rendered = markup.render_within_deadline(text.body)
        with transaction.atomic():
            if derive(text, rendered):
                copy_sentence(text)
                if text.slot == PROMPTS["contributions"].slot:  # Its lines may have become claims.
                    for claim in Highlight.objects.filter(reading_id=text.scope_id, own_words=True):
                        index_highlight(claim)
    if len(texts) == BATCH:
        refresh_texts.enqueue()
