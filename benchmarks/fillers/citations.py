"""Thirty references to a paper. A few works are cited by thousands, and most once."""

from itertools import accumulate

from benchmarks import words
from benchmarks.fillers import Stock, batches
from readings.citations.models import DETAILS, Reference, Work
from readings.citations.resolving import recount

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
    sentences = [words.sentence(random, 24) for _ in range(SENTENCES)]
    for papers in batches(stock.papers, 100):
        Reference.objects.bulk_create(
            Reference(
                paper_id=paper.pk,
                work_id=work.pk,
                position=position,
                key=str(position),
                raw=f"{', '.join(work.authors)}. {work.title}. {work.year}.",
                mentions=[{"sentence": random.choice(sentences), "page": random.randint(1, 9)}],
                **{name: getattr(work, name) for name in DETAILS},
            )
            for paper in papers
            for position, work in enumerate(random.choices(works, cum_weights=popularity, k=REFERENCES), 1)
        )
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
