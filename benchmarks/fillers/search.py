from random import Random
from urllib.parse import urlencode

from django.urls import reverse

from benchmarks import words
from benchmarks.fillers import Page, Stock, batches
from readings.index.actions import put_many
from readings.papers.queries import shelved_papers
from readings.papers.search_index import page_documents
from readings.teams.access import Viewer

PAGES, SENTENCES = 12, 30


def fill(stock: Stock) -> None:
    """The text of the PDFs of every tenth paper."""
    for papers in batches(stock.papers[::10], 100):
        put_many(page for paper in papers for page in page_documents(paper, _pages(stock.random)))


def _pages(random: Random) -> list[str]:
    return [words.paragraph(random, SENTENCES) for _ in range(PAGES)]


def pages(viewer: Viewer) -> list[Page]:
    random = Random(0)
    papers = list(shelved_papers(viewer).order_by("-added_at")[:5])
    tag = viewer.library.tags.earliest("name").name
    # Words as often as the texts hold them, so that the commonest are asked for most.
    single = words.words(random, 12).split()
    mixed = [*single, *(word[:3] for word in single[:4]), *(words.words(random, 2) for _ in range(4))]
    mixed += [f'"{" ".join(paper.title.split()[:3])}"' for paper in papers]
    filtered = [f"author:{paper.authors[0].split()[-1]}" for paper in papers[:2]]
    filtered += [f"model tag:{tag}", "attention year:2020-2022", "kernel pass:2", "year:2020"]

    def asking(route: str, queries: list[str]) -> list[str]:
        return [f"{reverse(route)}?{urlencode({'q': query})}" for query in queries]

    return [
        Page("Search", asking("search:search", mixed), target_ms=50, htmx=True),
        Page("Search for the commonest word", asking("search:search", ["the"]), target_ms=50, htmx=True),
        Page("Search with a filter", asking("search:search", filtered), target_ms=50, htmx=True),
        Page("Search inside PDFs", asking("search:pdfs", mixed), target_ms=50, htmx=True),
    ]
