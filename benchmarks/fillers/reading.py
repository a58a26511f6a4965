"""The viewer has a reading of every paper, and teammates have shared one of every fifth."""

from benchmarks import words
from benchmarks.fillers import Stock, batches
from notes.passes.method.prompts import CATEGORIES
from notes.passes.reading.models import Answer, Pass, Reading, Stage
from readings.papers.models import Paper
from readings.teams.models import Scope, User

# Stage, passes done, and share of the readings.
PROGRESS = [(Stage.TO_READ, 0, 30), (Stage.PASS_1, 0, 2), (Stage.PASS_2, 1, 3), (Stage.PASS_3, 2, 1)]
PROGRESS += [(Stage.WAITING, 2, 1), (Stage.DONE, 1, 45), (Stage.DONE, 2, 15), (Stage.DONE, 3, 3)]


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
