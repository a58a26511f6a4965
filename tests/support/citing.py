"""Reference lists for papers that have no PDF."""

from readings.citations.actions import store_references
from readings.citations.models import Reference
from readings.citations.queries import references_of
from readings.papers.models import Paper


def entry(title, authors=("First Author",), year=2020, **more):
    """An entry as extraction gives it, cited once."""
    return {
        "raw": f"{', '.join(authors)}. {title}. {year}.",
        "key": "",
        "title": title,
        "authors": list(authors),
        "year": year,
        "venue": None,
        "arxiv_id": None,
        "doi": None,
        "citations": [{"sentence": f"We build on {title}.", "page": 2}],
    } | more


def cite(paper, *cited):
    """Replace the paper's list with these papers, titles or entries, and return its references."""
    entries = [
        entry(one.title, one.authors, one.year)
        if isinstance(one, Paper)
        else entry(one)
        if isinstance(one, str)
        else one
        for one in cited
    ]
    store_references(paper=paper, entries=entries)
    return list(references_of(paper.pk).select_related("work", "paper"))


def cited_papers(paper):
    return {reference.work.paper for reference in Reference.objects.filter(paper=paper, work__shelved=True)}
