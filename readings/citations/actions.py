from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from rapidfuzz import fuzz

from readings.citations.models import DETAILS, Reference, Work
from readings.citations.resolving import BATCH, batches, changing_references, place_papers, resolve
from readings.papers.merging import journal
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.sources.names import title_key
from readings.sources.record import one_line

MOST_MENTIONS = 5
LONGEST_TITLE = 400
# How alike, in percent, two printings of an entry are when another version of the PDF sets it anew.
SAME_ENTRY = 92
PRINTED = ("position", "key", "raw", "mentions")


@transaction.atomic
def register_papers(*, papers: Iterable[Paper]) -> None:
    by_library: dict[UUID, dict[UUID, Paper]] = defaultdict(dict)
    for paper in papers:
        if paper.merged_into_id is None:
            by_library[paper.library_id][paper.pk] = paper
    for library_id, held in by_library.items():
        for batch in batches(held.values()):
            place_papers(library_id, batch)


def work_of(paper: Paper) -> Work:
    if not (work := Work.objects.filter(paper=paper).first()):
        register_papers(papers=[paper])
    return work or Work.objects.get(paper=paper)


@transaction.atomic
def store_references(*, paper: Paper, entries: Sequence[Mapping[str, Any]]) -> None:
    """Take the list that was read from the paper's PDF. Whatever readers added, corrected or decided stays."""
    with changing_references(paper.pk):
        stored = list(Reference.objects.filter(paper=paper).order_by("position", "pk"))
        kept = [reference for reference in stored if reference.edited or reference.pinned]
        replaceable: dict[str, list[Reference]] = defaultdict(list)
        for reference in stored:
            if not (reference.edited or reference.pinned):
                replaceable[reference.raw].append(reference)
        fresh = [_from_entry(paper, position, entry) for position, entry in enumerate(entries, 1)]
        for reference in kept:
            _lay_over(reference, fresh)
        for reference in fresh:
            if same := replaceable.get(reference.raw):
                earlier = same.pop(0)
                reference.pk, reference.work_id = earlier.pk, earlier.work_id
        resolve(paper.library_id, fresh)
        Reference.objects.filter(paper=paper, edited=False, pinned=False).delete()
        Reference.objects.bulk_create(fresh, batch_size=BATCH)


def _from_entry(paper: Paper, position: int, entry: Mapping[str, Any]) -> Reference:
    raw = one_line(entry["raw"])
    mentions = {one_line(mention["sentence"]): mention["page"] for mention in entry["citations"]}
    arxiv_id, doi = entry["arxiv_id"] or "", (entry["doi"] or "").lower()
    return Reference(
        paper=paper,
        position=position,
        key=one_line(entry["key"])[:40],
        raw=raw,
        title=one_line(entry["title"] or raw)[:LONGEST_TITLE],
        authors=[one_line(name) for name in entry["authors"]],
        year=entry["year"],
        venue=one_line(entry["venue"] or ""),
        arxiv_id=arxiv_id if len(arxiv_id) <= 40 else "",
        doi=doi if len(doi) <= 300 else "",
        mentions=[{"sentence": sentence, "page": page} for sentence, page in mentions.items()][:MOST_MENTIONS],
    )


def _lay_over(reference: Reference, fresh: list[Reference]) -> None:
    """Let a reference that a reader worked on stand in for its entry in the new list, if that has one."""

    def alike(entry: Reference) -> float:
        if entry.raw == reference.raw:
            return 101
        if not reference.raw:
            return 100 * (title_key(entry.title) == title_key(reference.title))
        return fuzz.ratio(entry.raw, reference.raw)

    place = max(range(len(fresh)), key=lambda at: alike(fresh[at]), default=None)
    if place is not None and alike(fresh[place]) >= SAME_ENTRY:
        entry = fresh.pop(place)
        for name in PRINTED:
            setattr(reference, name, getattr(entry, name))
    else:
        reference.position = None
    reference.save(update_fields=PRINTED)


@transaction.atomic
def write_reference(*, reference: Reference, details: Mapping[str, Any]) -> Reference:
    """Add a reference by hand, or correct one. It is then matched afresh."""
    with changing_references(reference.paper_id):
        for name in DETAILS:
            setattr(reference, name, details[name])
        reference.edited, reference.pinned = True, False
        resolve(reference.paper.library_id, [reference])
        work = reference.work
        assert work is not None
        if work.paper_id == reference.paper_id:
            raise Refused("Those are the details of this paper itself.")
        if not reference.pk and (typed_before := _typed_alike(reference)):
            return typed_before
        reference.save()
        # What a reader typed is surer than what was read from a PDF.
        if work.paper_id is None and work.describe(reference, overwrite=True):
            work.save()
    return reference


def _typed_alike(reference: Reference) -> Reference | None:
    details = {name: getattr(reference, name) for name in DETAILS}
    return reference.paper.references.filter(work=reference.work, edited=True, **details).first()


@transaction.atomic
def remove_reference(*, reference: Reference) -> None:
    with changing_references(reference.paper_id):
        reference.work, reference.edited, reference.pinned = None, True, True
        reference.save()


@transaction.atomic
def undo_match(*, reference: Reference) -> None:
    """Make the reference a work of its own, which never again joins the one that it was taken for."""
    with changing_references(reference.paper_id):
        work = Work(library_id=reference.paper.library_id, apart_from=reference.work)
        work.describe(reference, overwrite=True)
        work.save()
        reference.work, reference.pinned = work, True
        reference.save()


@transaction.atomic
def pin_references(*, work: Work) -> None:
    """Keep the references to this work with it, though its details are about to change."""
    journal.watch(work)
    Reference.objects.filter(work=work).update(pinned=True)
