"""Saving an answer, and completing a link in one."""

from random import Random

from django.urls import reverse

from benchmarks import words
from benchmarks.fillers import Page
from notes.passes.method.prompts import PROMPTS
from notes.writing.texts.models import Text
from readings.teams.access import Viewer

# The name of every save here, so that each follows on from the one before.
ATTEMPT = "benchmark"


def pages(viewer: Viewer) -> list[Page]:
    answer = Text.objects.filter(scope__author=viewer.user, slot=PROMPTS["contributions"].slot)[0]
    complete = reverse("texts:complete", args=[answer.scope_id])
    return [
        autosave("Autosave, an answer", answer),
        Page("Completing a link", [f"{complete}?q={typed}" for typed in ("", "s", "sparse", "sparse+ker", "zzz")]),
    ]


def autosave(name: str, text: Text) -> Page:
    def typing(number: int) -> dict[str, str]:
        body = f"{text.body} {words.words(Random(0), number + 1)}"
        return {"body": body, "version": "0", "attempt": ATTEMPT, "after": ATTEMPT}

    return Page(name, [reverse("texts:save", args=[text.scope_id, text.slot])], 20, post=typing)
