"""Papers' details and the pages of their PDFs, in the search index."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from uuid import UUID

from django.urls import reverse

from readings.index.actions import BATCH, Document, put_many, remove
from readings.index.models import Entry, Kind
from readings.papers.models import Paper
from readings.sources.people import whole_names


def index_papers(papers: Sequence[Paper]) -> None:
    remove(*(f"paper:{paper.pk}" for paper in papers if paper.trashed_at))
    shelved = (paper for paper in papers if not paper.trashed_at)
    while batch := list(islice(shelved, BATCH)):
        further: defaultdict[UUID | None, list[str]] = defaultdict(list)
        tagged = Paper.tags.through.objects.filter(paper_id__in=[paper.pk for paper in batch])
        for paper_id, name in tagged.values_list("paper_id", "tag__name"):
            further[paper_id].append(name)
        for merged in Paper.objects.filter(merged_into__in=batch):
            further[merged.merged_into_id] += [merged.title, merged.abstract, *_keywords(merged)]
        put_many(_document(paper, further[paper.pk]) for paper in batch)


def index_pages(paper: Paper, texts: Sequence[str]) -> None:
    Entry.objects.filter(paper_id=paper.pk, kind=Kind.PAGE).delete()
    put_many(page_documents(paper, texts))


def page_documents(paper: Paper, texts: Sequence[str]) -> list[Document]:
    desk = reverse("desk:read", args=[paper.pk])
    return [
        Document(
            key=f"page:{paper.pk}:{number}",
            kind=Kind.PAGE,
            library_id=paper.library_id,
            paper_id=paper.pk,
            url=f"{desk}#page={number}",
            label=f"Page {number}",
            body=text,
        )
        for number, text in enumerate(texts, 1)
        if text.strip()
    ]


def unindex(paper: Paper) -> None:
    Entry.objects.filter(paper_id=paper.pk, kind__in=[Kind.PAPER, Kind.PAGE]).delete()


def _keywords(paper: Paper) -> list[str]:
    people = [*paper.authors, *whole_names(paper.names.get("editor", ()))]
    return [*people, str(paper.year or ""), paper.venue, paper.arxiv_id, paper.doi, *paper.cite_keys]


def _document(paper: Paper, further: list[str]) -> Document:
    """`further` are its tags, and the details of the papers that were merged into it."""
    return Document(
        key=f"paper:{paper.pk}",
        kind=Kind.PAPER,
        library_id=paper.library_id,
        paper_id=paper.pk,
        url=paper.get_absolute_url(),
        title=paper.name,
        body=paper.abstract,
        keywords=" ".join([*_keywords(paper), *further]),
    )
