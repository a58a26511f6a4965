"""Each paper reports eight columns of eight methods. A few data sets are common, and most are rare."""

from decimal import Decimal

from django.db.models import Count
from django.urls import reverse

from benchmarks import words
from benchmarks.fillers import Page, Stock
from notes.library.scores.indexing import source_of, store
from notes.library.scores.keys import MeasureKey
from notes.library.scores.models import StoredSeries
from notes.library.scores.series import Entry, Origin, Series
from notes.passes.method.spread import Direction, Score
from readings.teams.access import Viewer

METRICS = ("Accuracy", "F1")


def fill(stock: Stock) -> None:
    def skewed() -> int:
        return int(stock.size ** stock.random.random())

    def entry(method: int, *, is_own: bool = False) -> Entry:
        score = Score(Decimal(600 + method * 7 % 300).scaleb(-1))
        return Entry(f"Net-{method}", f"net{method}", score, is_own=is_own, box=(0.4, 0.2, 0.5, 0.22))

    for number, paper in enumerate(stock.papers):
        source, origin = source_of(paper), Origin("Table 1", "1", "Results.", 2, (0.1, 0.1, 0.9, 0.4))
        entries = (*map(entry, {skewed() for _ in range(7)} - {number}), entry(number, is_own=True))
        measures = [
            (metric, f"{words.COMMON[data % len(words.COMMON)].title()}-{data}")
            for data in {skewed() for _ in range(4)}
            for metric in METRICS
        ]
        store(
            paper,
            [Series(source, origin, str(MeasureKey.of(*each)), *each, Direction.UP, entries) for each in measures],
        )


def pages(viewer: Viewer) -> list[Page]:
    counted = StoredSeries.objects.values_list("key").annotate(papers=Count("paper")).order_by("-papers")
    (commonest, most), (usual, some) = counted[0], counted.filter(papers__lte=20)[0]
    return [
        Page("Results: all metrics and data sets", [reverse("scores:index")]),
        Page(f"Results that {some} papers report", [reverse("scores:board", query={"measure": usual})]),
        Page(f"Results that {most:,} papers report", [reverse("scores:board", query={"measure": commonest})]),
    ]
