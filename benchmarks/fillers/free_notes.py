"""The answers of all readings (about three texts a paper), and a note for every twenty papers, with links."""

from collections.abc import Iterator
from random import Random

from django.db import transaction
from django.urls import reverse

from benchmarks import words
from benchmarks.fillers import Page, Stock, batches
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.models import Reading
from notes.writing.free_notes.actions import create_note
from notes.writing.free_notes.queries import visible_notes
from notes.writing.markup import Placeholder
from notes.writing.texts.models import NOTE_BODY, Link, Revision, Text
from readings.index import actions as index
from readings.index.models import Kind
from readings.teams.access import Viewer

# What a reader has written after one, two and three passes.
ANSWERED = [["sentence", "contributions", "context"], ["argument", "limitations"], ["assumptions", "future_work"]]
# The name of every save here, so that each follows on from the one before.
ATTEMPT = "benchmark"


def fill(stock: Stock) -> None:
    for readings in batches(stock.readings + stock.shared_readings):
        texts, links, documents = zip(*(row for reading in readings for row in _answers(stock, reading)), strict=True)
        Text.objects.bulk_create(texts)
        Revision.objects.bulk_create(Revision(text=text, body=text.body, author=text.scope.author) for text in texts)
        Link.objects.bulk_create(filter(None, links))
        index.put_many(documents)
    titles: list[str] = []
    with transaction.atomic():
        for _ in range(max(stock.size // 20, 1)):
            names = [paper.title for paper in stock.random.choices(stock.papers, k=6)] + titles[-2:] + titles[:1]
            titles.append(words.words(stock.random, 3).capitalize())
            body = "\n\n".join(f"{words.paragraph(stock.random, 3)} See [[{name}]] for $k=3$." for name in names)
            create_note(viewer=stock.viewer, title=titles[-1], body=body)
    Text.objects.filter(slot=NOTE_BODY).update(attempt=ATTEMPT)


def _answers(stock: Stock, reading: Reading) -> Iterator[tuple[Text, Link | None, index.Document]]:
    for prompt in (PROMPTS[key] for keys in ANSWERED[: reading.passes_done] for key in keys):
        plain = reading.sentence if prompt.key == "sentence" else words.paragraph(stock.random, 3)
        text = Text(scope=reading.scope, slot=prompt.slot, body=plain, html=f"<p>{plain}</p>", version=1)
        text.attempt, link = ATTEMPT, None
        if prompt.key == "context":
            cited = stock.random.choice(stock.papers)
            text.body, text.html = f"{plain} [[{cited.title}]]", f"<p>{plain} {Placeholder(cited.title).html()}</p>"
            link = Link(text=text, name=cited.title, key=cited.title_key, paper=cited, sentence=cited.title)
        document = index.Document(
            key=f"text:{text.pk}",
            kind=Kind.TEXT,
            library_id=reading.library_id,
            scope_id=reading.pk,
            paper_id=reading.paper_id,
            url=f"{reading.desk_url(prompt.pass_number)}#prompt-{prompt.key}",
            label=prompt.label,
            body=plain,
        )
        yield text, link, document


def pages(viewer: Viewer) -> list[Page]:
    notes = list(visible_notes(viewer).order_by("created_at")[:10])
    answer = Text.objects.filter(scope__author=viewer.user, slot=PROMPTS["contributions"].slot)[0]
    complete = reverse("texts:complete", args=[answer.scope_id])
    return [
        _autosave("Autosave, an answer", answer),
        _autosave("Autosave, a note with links", Text.objects.get(scope=notes[-1])),
        Page("Notes", [reverse("free_notes:notes")]),
        Page("Note", [reverse("desk:note", args=[note.pk]) for note in notes]),
        Page("Completing a link", [f"{complete}?q={typed}" for typed in ("", "s", "sparse", "sparse+ker", "zzz")]),
    ]


def _autosave(name: str, text: Text) -> Page:
    def typing(number: int) -> dict[str, str]:
        body = f"{text.body} {words.words(Random(0), number + 1)}"
        return {"body": body, "version": "0", "attempt": ATTEMPT, "after": ATTEMPT}

    return Page(name, [reverse("texts:save", args=[text.scope_id, text.slot])], 20, post=typing)
