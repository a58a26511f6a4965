from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from readings.index.models import Entry, Kind
from readings.index.words import terms

BATCH = 500
REWRITTEN = ["library", "scope", "paper_id", "kind", "url", "label", "title", "title_terms", "body_terms", "body"]


@dataclass(frozen=True, kw_only=True)
class Document:
    """Something to find. `key` names it for good, as in "highlight:ID", and a hit on it leads to `url`.

    `title` and `body` are searched and shown. `keywords` are only searched; `label` ("Page 4") is only shown.
    With `shown`, that is shown in place of the body.
    """

    key: str
    kind: Kind
    library_id: UUID
    url: str
    scope_id: UUID | None = None
    paper_id: UUID | None = None
    label: str = ""
    title: str = ""
    body: str = ""
    shown: str = ""
    keywords: str = ""


def put(document: Document) -> None:
    put_many([document])


def put_many(documents: Iterable[Document]) -> None:
    """Add the documents, replacing those with the same keys."""
    entries = {document.key: _entry(document) for document in documents}
    Entry.objects.bulk_create(
        entries.values(), batch_size=BATCH, update_conflicts=True, unique_fields=["key"], update_fields=REWRITTEN
    )


def remove(*keys: str) -> None:
    for start in range(0, len(keys), BATCH):
        Entry.objects.filter(key__in=keys[start : start + BATCH]).delete()


def _entry(document: Document) -> Entry:
    # PostgreSQL stores no NUL, and PDFs hold all sorts.
    title, body = document.title.replace("\x00", ""), document.body.replace("\x00", "")
    return Entry(
        key=document.key,
        kind=document.kind,
        library_id=document.library_id,
        scope_id=document.scope_id,
        paper_id=document.paper_id,
        url=document.url,
        label=document.label,
        title=title,
        body=document.shown.replace("\x00", "") or body,
        title_terms=terms(title),
        body_terms=terms(f"{body} {document.keywords}"),
    )
