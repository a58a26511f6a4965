"""One reading with a summary and 200 comments, and a review of every fifth shared reading."""

from django.urls import reverse

from benchmarks import words
from benchmarks.fillers import Page, Stock
from notes.team.inbox.models import Event, Notice
from notes.team.reviews.actions import give_review
from notes.team.reviews.commenting import reply, start_thread
from notes.team.reviews.models import Review, Thread, Turn, Verdict
from notes.writing.texts.actions import save_text
from readings.teams.access import Viewer

THREADS, COMMENTS_EACH = 80, (2, 3)


def fill(stock: Stock) -> None:
    me, random = stock.viewer.user, stock.random
    discussed, *others = sorted(stock.shared_readings, key=lambda reading: -reading.passes_done)
    Review.objects.bulk_create(
        Review(scope=each.scope, reviewer=me, asker=each.reader, verdict=Verdict.APPROVED, decided_at=each.touched_at)
        for each in others[3::5]
    )
    Review.objects.bulk_create(
        Review(scope=each.scope, reviewer=me, asker=each.reader, turn=Turn.REVIEWER) for each in others[:3]
    )
    events = Event.objects.bulk_create(
        Event(library=each.library, actor=each.reader, verb="commented on", scope=each.scope, url="/")
        for each in others
    )
    Notice.objects.bulk_create(Notice(event=event, user=me, verb=event.verb, unread=False) for event in events)

    scope, sentences = discussed.scope, [words.sentence(random) for _ in range(THREADS)]
    save_text(scope=scope, slot="summary.body", body="\n\n".join(sentences), by=discussed.reader)
    give_review(viewer=stock.viewer, scope=scope, verdict=Verdict.CHANGES)
    for number, sentence in enumerate(sentences):
        body = words.sentence(random)
        thread = start_thread(viewer=stock.viewer, scope=scope, body=body, anchor="summary.body", quote=sentence)
        for _ in range(COMMENTS_EACH[number % 2] - 1):
            reply(thread=thread, body=f"{words.sentence(random)} So $x^2$.", by=random.choice(stock.teammates))
    # Every tenth passage has to be found again after an edit.
    sentences[::10] = [sentence.replace(" ", " indeed ", 1) for sentence in sentences[::10]]
    save_text(scope=scope, slot="summary.body", body="\n\n".join(sentences), by=discussed.reader)


def pages(viewer: Viewer) -> list[Page]:
    scope = Thread.objects.earliest("created_at").scope
    return [
        Page("Review, with 200 comments", [reverse("reviews:review", args=[scope.pk])], 60),
        Page("Side by side", [reverse("meetings:side_by_side", args=[scope.paper_id])]),
        Page("Inbox, reviews and activity", [*map(reverse, ["inbox:inbox", "reviews:overview", "inbox:activity"])]),
    ]
