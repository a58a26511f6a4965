"""All of a reader's data in one library as JSON, a record to a line, written as it is read from the database."""

import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID, uuid4

from django.core.files.storage import default_storage

from notes.evidence.summaries.queries import own_template
from notes.exchange.exports import schema
from notes.exchange.exports.schema import Rows
from notes.exchange.exports.selection import Selection, in_batches
from notes.library.duplicates.models import Distinction
from readings.citations.models import DETAILS, Work
from readings.papers.models import Paper
from readings.teams.models import Scope

Record = dict[str, Any]

CHUNK_BYTES = 3 * 2**18  # a multiple of three, so that the pieces of Base64 join up
# What is written beside the fields of the schema, and then turned into the form that the format has.
_EXTRA = {schema.COMMENTS: ["author", "author__full_name", "author__username"], schema.THREADS: ["resolved_by"]}


@dataclass(frozen=True)
class Stored:
    """A file's bytes, which stay in the storage until they are written."""

    name: str


def library_json(selection: Selection, *, with_pdfs: bool = True) -> Iterator[bytes]:
    head = {"format": schema.FORMAT, "version": schema.VERSION, "library": selection.viewer.library.name}
    yield f'{json.dumps(head, ensure_ascii=False)[:-1]}, "records": ['.encode()
    for number, record in enumerate(records(selection, with_pdfs=with_pdfs)):
        yield b",\n" if number else b"\n"
        yield from _encoded(record)
    yield b"\n]}\n"


def records(selection: Selection, *, with_pdfs: bool = True) -> Iterator[Record]:
    """Papers first, since the rest points at them."""
    viewer = selection.viewer
    for papers in in_batches(selection.papers.only("title_key").prefetch_related("tags")):
        ids = [paper.pk for paper in papers]
        own, parts = _by_owner(schema.PAPER, ids), {rows: _by_owner(rows, ids) for rows in schema.OF_A_PAPER}
        merged, apart = _merged_into(ids), _apart_from(ids, selection)
        for paper in papers:
            record = {"type": "paper", **own[paper.pk][0], "identified": paper.identified}
            record["tags"] = sorted(tag.name for tag in paper.tags.all())
            record |= {rows.name: found[paper.pk] for rows, found in parts.items()}
            record |= {schema.MERGED: merged[paper.pk], "apart_from": apart[paper.pk]}
            if with_pdfs:
                _attach(schema.FILES, record)
                _attach(schema.SOURCES, record)
            yield record
    for scopes in in_batches(selection.scopes):
        yield from _scopes(scopes, viewer.user.pk)
    if not selection.paper_ids:
        yield {
            "type": "reader",
            "ticks": _by_owner(schema.TICKS, [viewer.user.pk], work__library=viewer.library)[viewer.user.pk],
            "weeks": _by_owner(schema.WEEKS, [viewer.user.pk], library=viewer.library)[viewer.user.pk],
            "pairings": _by_owner(schema.PAIRINGS, [viewer.user.pk], library=viewer.library)[viewer.user.pk],
            "summary_template": own_template(viewer.library.pk),
        }


def _scopes(scopes: list[Scope], user_id: int) -> Iterator[Record]:
    ids = [scope.pk for scope in scopes]
    readings, parts = _by_owner(schema.READING, ids), {rows: _by_owner(rows, ids) for rows in schema.OF_A_SCOPE}
    for scope in scopes:
        record = {"type": scope.kind, **{name: getattr(scope, name) for name in schema.SCOPE.fields}}
        record |= next(iter(readings[scope.pk]), {})
        record |= {rows.name: found[scope.pk] for rows, found in parts.items() if found[scope.pk]}
        _attach(schema.ATTACHMENTS, record)
        for thread in record.get("threads", ()):
            thread["resolved"] = thread.pop("resolved_by") is not None
        for comment in record.get("comments", ()):
            author, full_name, username = (comment.pop(name) for name in _EXTRA[schema.COMMENTS])
            comment["by"] = None if author == user_id else full_name or username
            comment["body"] = "" if comment["withdrawn"] and comment["by"] else comment["body"]
        yield record


def _merged_into(paper_ids: list[UUID]) -> defaultdict[UUID | None, list[Record]]:
    merged = list(Paper.objects.filter(merged_into__in=paper_ids).order_by("added_at").only("merged_into", "title_key"))
    ids = [paper.pk for paper in merged]
    own, exhibits = _by_owner(schema.PAPER, ids), _by_owner(schema.EXHIBITS, ids)
    found = defaultdict(list)
    for paper in merged:
        further = {"identified": paper.identified, schema.EXHIBITS.name: exhibits[paper.pk]}
        found[paper.merged_into_id].append(own[paper.pk][0] | further)
    return found


def _apart_from(paper_ids: list[UUID], selection: Selection) -> defaultdict[UUID, list[UUID]]:
    found = defaultdict(list)
    pairs = Distinction.objects.filter(paper__in=paper_ids, other__merged_into=None).order_by("other_id")
    for paper_id, other_id in pairs.values_list("paper_id", "other_id"):
        if not selection.paper_ids or other_id in selection.paper_ids:
            found[paper_id].append(other_id)
    return found


def _by_owner(rows: Rows, owners: list[Any], **narrowed: Any) -> defaultdict[Any, list[Record]]:
    names = [*rows.fields, *_EXTRA.get(rows, ())]
    stored = rows.model._base_manager.filter(**{f"{rows.owner}__in": owners}, **narrowed).order_by("pk")
    if rows is schema.SOURCES:
        stored = stored.exclude(sha256="")  # The others only say how far this server got with fetching.
    works = {}
    if "work" in rows.fields:
        # A reference that no reader pinned is matched afresh.
        decided = stored.filter(pinned=True) if rows is schema.REFERENCES else stored
        works = Work.objects.filter(pk__in=decided.values("work")).select_related("apart_from").in_bulk()
    found = defaultdict(list)
    for owner, *values in stored.values_list(rows.owner, *names):
        row = dict(zip(names, values, strict=True))
        if rows is schema.REFERENCES:
            row["removed"] = row["work"] is None
        if "work" in row:
            work = works.get(row["work"]) if row.get("pinned", True) else None
            row["work"] = work and _described(work) | {"apart_from": work.apart_from and _described(work.apart_from)}
        found[owner].append(row)
    return found


def _described(work: Work) -> Record:
    return {name: getattr(work, name) for name in DETAILS} | {"paper": work.paper_id}


def _attach(rows: Rows, record: Record) -> None:
    for row in record.get(rows.name, ()):
        name = rows.model(**{key: row[key] for key in ("sha256", "extension") if key in row}).storage_name  # type: ignore[attr-defined]
        if default_storage.exists(name):
            row["content"] = Stored(name)


def _encoded(record: Record) -> Iterable[bytes]:
    files: list[Stored] = []
    gap = uuid4().hex

    def plain(value: object) -> str:
        if isinstance(value, Stored):
            files.append(value)
            return gap
        return value.isoformat() if isinstance(value, date) else str(value)

    first, *rest = json.dumps(record, ensure_ascii=False, default=plain).encode().split(gap.encode())
    yield first
    for file, following in zip(files, rest, strict=True):
        with default_storage.open(file.name) as content:
            while chunk := content.read(CHUNK_BYTES):
                yield b64encode(chunk)
        yield following
