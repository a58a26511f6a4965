"""A note for every twenty papers, with links."""

from django.db import transaction
from django.urls import reverse

from benchmarks import words
from benchmarks.fillers import Page, Stock
from benchmarks.fillers.texts import autosave
from notes.writing.free_notes.actions import create_note
from notes.writing.free_notes.queries import visible_notes
from notes.writing.texts.models import Text
from readings.teams.access import Viewer


def fill(stock: Stock) -> None:
    titles: list[str] = []
    with transaction.atomic():
        for _ in range(max(stock.size // 20, 1)):
            names = [paper.title for paper in stock.random.choices(stock.papers, k=6)] + titles[-2:] + titles[:1]
            titles.append(words.words(stock.random, 3).capitalize())
            body = "\n\n".join(f"{words.paragraph(stock.random, 3)} See [[{name}]] for $k=3$." for name in names)
            create_note(viewer=stock.viewer, title=titles[-1], body=body)


def pages(viewer: Viewer) -> list[Page]:
    notes = list(visible_notes(viewer).order_by("created_at")[:10])
    return [
        autosave("Autosave, a note with links", Text.objects.get(scope=notes[-1])),
        Page("Notes", [reverse("free_notes:notes")]),
        Page("Note", [reverse("desk:note", args=[note.pk]) for note in notes]),
    ]
