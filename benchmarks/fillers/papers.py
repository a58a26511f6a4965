from datetime import timedelta

from django.utils import timezone

from benchmarks import words
from benchmarks.fillers import Stock, batches
from readings.papers.models import Paper, Tag
from readings.papers.signals import papers_saved
from readings.sources.names import title_key

TAGS = 40


def fill(stock: Stock) -> None:
    library = stock.viewer.library
    tags = Tag.objects.bulk_create(Tag(library=library, name=name) for name in words.COMMON[-TAGS:])
    stock.papers = [_paper(stock, number) for number in range(stock.size)]
    for papers in batches(stock.papers):
        Paper.objects.bulk_create(papers)
        Paper.tags.through.objects.bulk_create(
            Paper.tags.through(paper=paper, tag=tag) for paper in papers for tag in stock.random.sample(tags, 2)
        )
        papers_saved.send(Paper, papers=list(papers))


def _paper(stock: Stock, number: int) -> Paper:
    random = stock.random
    title, year = words.title(random), random.randint(2015, 2026)
    authors = [words.person(random) for _ in range(random.randint(1, 8))]
    return Paper(
        library=stock.viewer.library,
        title=title,
        title_key=title_key(title),
        authors=authors,
        year=year,
        abstract=words.paragraph(random, 8),
        arxiv_id=f"{year % 100}{number % 12 + 1:02}.{number // 12:05}",
        cite_key=f"key{number}",
        added_by=stock.viewer.user,
        added_at=timezone.now() - timedelta(minutes=stock.size - number),
    )
