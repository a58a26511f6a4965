"""The viewer has a reading of every paper, and teammates have shared one of every fifth. Each has its answers."""

from collections.abc import Iterator

from benchmarks import words
from benchmarks.fillers import Stock, batches
from notes.passes.method.prompts import CATEGORIES, PROMPTS
from notes.passes.reading.models import Answer, Pass, Reading, Stage
from notes.writing.markup import Placeholder
from notes.writing.texts.models import Link, Revision, Text
from readings.index import actions as index
from readings.index.models import Kind
from readings.papers.models import Paper
from readings.teams.models import Scope, User

# Stage, passes done, and share of the readings.
PROGRESS = [(Stage.TO_READ, 0, 30), (Stage.PASS_1, 0, 2), (Stage.PASS_2, 1, 3), (Stage.PASS_3, 2, 1)]
PROGRESS += [(Stage.WAITING, 2, 1), (Stage.DONE, 1, 45), (Stage.DONE, 2, 15), (Stage.DONE, 3, 3)]
# What a reader has written after one, two and three passes.
ANSWERED = [["sentence", "contributions", "context"], ["argument", "limitations"], ["assumptions", "future_work"]]


def fill(stock: Stock) -> None:
    stock.readings = [_reading(stock, paper, stock.viewer.user) for paper in stock.papers]
    stock.shared_readings = [
        _reading(stock, paper, stock.random.choice(stock.teammates)) for paper in stock.papers[::5]
    ]
    for readings in batches(stock.readings + stock.shared_readings):
        Scope.objects.bulk_create(reading.scope for reading in readings)
        Reading.objects.bulk_create(readings)
        Pass.objects.bulk_create(
            Pass(reading=reading, number=number, seconds=500 * number**2, finished_at=reading.touched_at)
            for reading in readings
            for number in range(1, reading.passes_done + 1)
        )
        Answer.objects.bulk_create(
            Answer(reading=reading, prompt="category", choice=reading.category)
            for reading in readings
            if reading.category
        )
        texts, links, documents = zip(*(row for reading in readings for row in _answers(stock, reading)), strict=True)
        Text.objects.bulk_create(texts)
        Revision.objects.bulk_create(Revision(text=text, body=text.body, author=text.scope.author) for text in texts)
        Link.objects.bulk_create(filter(None, links))
        index.put_many(documents)


def _reading(stock: Stock, paper: Paper, reader: User) -> Reading:
    random = stock.random
    stage, done, _ = random.choices(PROGRESS, [share for *_, share in PROGRESS])[0]
    scope = Scope(
        kind=Scope.Kind.READING,
        library=paper.library,
        author=reader,
        title=paper.title,
        paper_id=paper.pk,
        shared=reader != stock.viewer.user,
    )
    return Reading(
        scope=scope,
        paper=paper,
        reader=reader,
        library=paper.library,
        stage=stage,
        passes_done=done,
        current_pass=max(done, 1) if stage == Stage.DONE else min(done + 1, 3),
        category=random.choice(list(CATEGORIES)) if done else "",
        sentence=words.sentence(random) if done else "",
        queued_at=paper.added_at,
        touched_at=paper.added_at,
    )


def _answers(stock: Stock, reading: Reading) -> Iterator[tuple[Text, Link | None, index.Document]]:
    for prompt in (PROMPTS[key] for keys in ANSWERED[: reading.passes_done] for key in keys):
        plain = reading.sentence if prompt.key == "sentence" else words.paragraph(stock.random, 3)
        text = Text(scope=reading.scope, slot=prompt.slot, body=plain, html=f"<p>{plain}</p>", version=1)
        link = None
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
