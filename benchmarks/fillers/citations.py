"""Thirty references to a paper. A few works are cited by thousands, and most once."""

import json
import statistics
import time
from itertools import accumulate
from random import Random

from django.db import connection, transaction

from benchmarks import words
from benchmarks.fillers import Stock, batches
from readings.citations.actions import store_references
from readings.citations.models import DETAILS, Reference, Work
from readings.citations.resolving import recount
from readings.teams.access import Viewer
from tests.support.making import make_paper

REFERENCES = 30
OUTSIDE_WORKS = 10  # for each paper of the library
SENTENCES = 2000


def fill(stock: Stock) -> None:
    random, library = stock.random, stock.viewer.library
    works = list(Work.objects.filter(library=library).order_by("pk"))
    for batch in batches(range(OUTSIDE_WORKS * stock.size)):
        works += Work.objects.bulk_create(_outside_work(stock) for _ in batch)
    random.shuffle(works)
    popularity = list(accumulate((rank + 5) ** -0.9 for rank in range(len(works))))
    mentions = [json.dumps([{"sentence": words.sentence(random, 24), "page": 1 + n % 9}]) for n in range(SENTENCES)]
    # Plain INSERTs, since the ORM would take ten times as long over millions of rows.
    columns = (
        "paper_id, work_id, position, key, mentions, edited, pinned, raw, title, authors, year, venue, arxiv_id, doi"
    )
    insert = f"INSERT INTO {Reference._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * 14)})"
    for papers in batches(stock.papers):
        ids = (Reference._meta.get_field("paper").get_db_prep_save(paper.pk, connection) for paper in papers)
        rows = [
            (paper_id, work.pk, position, str(position), random.choice(mentions), False, False, *_printed(work))
            for paper_id in ids
            for position, work in enumerate(random.choices(works, cum_weights=popularity, k=REFERENCES), 1)
        ]
        connection.cursor().executemany(insert, rows)
    connection.cursor().execute("ANALYZE")
    recount(Work.objects.filter(library=library))


def _outside_work(stock: Stock) -> Work:
    random = stock.random
    printed = Reference(
        title=words.title(random),
        authors=[words.person(random) for _ in range(random.randint(1, 4))],
        year=random.randint(1990, 2025),
        venue=f"Journal of {random.choice(words.COMMON).title()}",
    )
    work = Work(library=stock.viewer.library)
    work.describe(printed, overwrite=True)
    return work


def _printed(work: Work) -> tuple[object, ...]:
    raw = f"{', '.join(work.authors)}. {work.title}. {work.year}."
    return raw, work.title, json.dumps(work.authors), work.year, work.venue, work.arxiv_id, work.doi


def milliseconds_to_resolve(viewer: Viewer) -> float:
    """The median for a list of which half is new to the library. Nothing is kept."""
    times = []
    for paper in viewer.library.papers.order_by("added_at")[:15]:
        cited = list(Work.objects.filter(references__paper=paper)[: REFERENCES // 2])
        cited += [_outside_work(Stock(0, viewer, [], Random(f"{paper.pk} {n}"))) for n in range(REFERENCES // 2)]
        entries = [{**{name: getattr(work, name) for name in DETAILS}, "raw": work.title} for work in cited]
        with transaction.atomic():
            new = make_paper(viewer.user)
            started = time.perf_counter()
            store_references(paper=new, entries=[entry | {"key": "", "citations": []} for entry in entries])
            times.append(1000 * (time.perf_counter() - started))
            transaction.set_rollback(True)
    return statistics.median(times)
