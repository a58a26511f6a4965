"""Saving an answer, and completing a link in one."""

from itertools import count
from random import Random

from django.urls import reverse

from benchmarks import words
from benchmarks.fillers import Page
from notes.passes.method.prompts import PROMPTS
from notes.writing.texts.models import Text
from readings.teams.access import Viewer


def pages(viewer: Viewer) -> list[Page]:
    answer = Text.objects.filter(scope__author=viewer.user, slot=PROMPTS["contributions"].slot)[0]
    complete = reverse("texts:complete", args=[answer.scope_id])
    return [
        autosave("Autosave, an answer", answer),
        Page("Completing a link", [f"{complete}?q={typed}" for typed in ("", "s", "sparse", "sparse+ker", "zzz")]),
    ]


def autosave(name: str, text: Text) -> Page:
    saves = count()

    def typing(_: int) -> dict[str, str]:
        before = next(saves)
        base, body = (f"{text.body} {words.words(Random(0), typed)}".rstrip() for typed in (before, before + 1))
        version = text.version + before
        return {"body": body, "base": base, "version": str(version), "attempt": f"benchmark.{version}"}

    return Page(name, [reverse("texts:save", args=[text.scope_id, text.slot])], 20, post=typing)
