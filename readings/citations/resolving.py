"""Leads references and papers to their works. Candidates come from indexes, so the library's size does not count."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar
from uuid import UUID

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from readings.citations.matching import Catalogue, Identity, Likeness
from readings.citations.models import DETAILS, KEYS, Reference, Work, identity_of
from readings.citations.signals import citations_changed, works_merged
from readings.papers.merging import journal
from readings.papers.models import Paper
from readings.papers.saving import take_turn

BATCH = 500
Item = TypeVar("Item")


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    listed = list(items)
    return (listed[start : start + BATCH] for start in range(0, len(listed), BATCH))


class Candidates:
    """The works of a library that could match any of some identities, and the changes to them until `save`."""

    def __init__(self, library_id: UUID, identities: Collection[Identity], known: Iterable[Work] = ()) -> None:
        self.library_id = library_id
        self._catalogue: Catalogue[Work] = Catalogue()
        self._changed: dict[int, Work] = {}
        found = {work.pk: work for work in known}
        for name in KEYS:
            for keys in batches({identity.keys[name] for identity in identities if name in identity.keys}):
                for work in Work.objects.filter(library_id=library_id, **{f"{name}__in": keys}):
                    found.setdefault(work.pk, work)
        former = [(identity, found.setdefault(work.pk, work)) for identity, work in _formerly(library_id, identities)]
        for pk in sorted(found):
            self._catalogue.add(identity_of(found[pk]), found[pk])
        for identity, work in former:
            self._catalogue.add(identity, work)

    def matches(self, identity: Identity, *, present: int | None = None) -> list[Work]:
        """The best first: a paper before a mere citation, then the surer match, then the `present` one."""

        def rank(match: tuple[Likeness, Work]) -> tuple[bool, int, bool, int]:
            degree, work = match
            years_apart = abs(work.year - identity.year) if work.year and identity.year else 0
            return not work.shelved, -degree, present is None or work.pk != present, years_apart

        return [work for _, work in sorted(self._catalogue.matches(identity), key=rank)]

    def note_change(self, work: Work) -> None:
        self._changed[id(work)] = work
        self._catalogue.add(identity_of(work), work)

    def save(self) -> None:
        new = [work for work in self._changed.values() if work.pk is None]
        old = [work for work in self._changed.values() if work.pk is not None]
        Work.objects.bulk_create(new, batch_size=BATCH)
        # An upsert, because bulk_update spends a millisecond on each row.
        fields = [*DETAILS, *KEYS[2:], "is_survey", "paper", "shelved"]
        Work.objects.bulk_create(
            old, batch_size=BATCH, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )
        self._changed.clear()


def _formerly(library_id: UUID, identities: Collection[Identity]) -> Iterator[tuple[Identity, Work]]:
    """A merged paper's title and identifiers lead to the work of the paper that was kept."""
    merged = Paper.objects.filter(library_id=library_id, trashed_at__isnull=False, merged_into__work__isnull=False)
    for batch in batches(identities):
        wanted = Q(title_key__in={one.key for one in batch} - {""})
        wanted |= Q(arxiv_id__in={one.arxiv_id for one in batch} - {""}) | Q(doi__in={one.doi for one in batch} - {""})
        for paper in merged.filter(wanted).select_related("merged_into__work"):
            assert paper.merged_into is not None
            yield identity_of(paper), paper.merged_into.work


def resolve(library_id: UUID, references: Sequence[Reference]) -> None:
    """Set each reference's work, creating those that are new to the library. The references are not saved."""
    identities = [identity_of(reference) for reference in references]
    candidates = Candidates(library_id, identities)
    works = []
    for reference, identity in zip(references, identities, strict=True):
        work = next(iter(candidates.matches(identity, present=reference.work_id)), None) or Work(library_id=library_id)
        if work.paper_id is None and (work.describe(reference, overwrite=False) or work.pk is None):
            candidates.note_change(work)
        works.append(work)
    candidates.save()
    for reference, work in zip(references, works, strict=True):
        reference.work = work


@contextmanager
def changing_references(paper_id: UUID) -> Iterator[None]:
    """Counts, and tells the other rooms, what the block changes in a paper's reference list."""
    library_ids = Paper.objects.filter(pk=paper_id).values_list("library_id", flat=True)
    # Two jobs that met the same new work at once would each create it.
    take_turn(library_ids.get())
    library_ids.select_for_update(no_key=True).get()
    listed = Reference.objects.filter(paper_id=paper_id).exclude(work=None).values_list("pk", "work_id")
    before = dict(listed.all())
    yield
    after = dict(listed.all())
    gained, lost = {*after.values()} - {*before.values()}, {*before.values()} - {*after.values()}
    if not (gained or lost):
        return
    if Work.objects.filter(paper_id=paper_id, shelved=True).exists():
        _count(gained, +1)
        _count(lost, -1)
    moved = {work: after[pk] for pk, work in before.items() if work in lost and pk in after}
    citations_changed.send(Reference, paper_id=paper_id, gained=gained, lost=lost, moved=moved)


def _count(work_ids: Collection[int], step: int) -> None:
    for batch in batches(work_ids):
        Work.objects.filter(pk__in=batch).update(cited=F("cited") + step)


def recount(works: QuerySet[Work]) -> None:
    citing = Reference.objects.filter(work=OuterRef("pk"), paper__work__shelved=True).values("work")
    works.update(cited=Coalesce(Subquery(citing.annotate(papers=Count("paper", distinct=True)).values("papers")), 0))


def resolve_again(library_id: UUID, work_ids: Collection[int]) -> None:
    """Look again at the references to these works, which changed or got a rival."""
    references = list(Reference.objects.filter(work_id__in=work_ids, pinned=False).defer("mentions", "raw"))
    before = [reference.work_id for reference in references]
    resolve(library_id, references)
    for reference, work_id in zip(references, before, strict=True):
        if reference.work_id != work_id:
            with changing_references(reference.paper_id):
                reference.save(update_fields=["work"])


def merge_works(kept: Work, merged: Work) -> None:
    journal.watch(kept, merged)
    Reference.objects.filter(work=merged).update(work=kept)
    Work.objects.filter(apart_from=merged).exclude(pk=kept.pk).update(apart_from=kept)
    recount(Work.objects.filter(pk=kept.pk))
    works_merged.send(Work, kept=kept, merged=merged)
    Work.objects.filter(pk=merged.pk).delete()


def place_papers(library_id: UUID, papers: Sequence[Paper]) -> None:
    """Give each paper its work, which takes over the references that arrived before the paper did."""
    own = {work.paper_id: work for work in Work.objects.filter(paper_id__in=[paper.pk for paper in papers])}
    papers = [paper for paper in papers if paper.pk not in own or _is_stale(own[paper.pk], paper)]
    if not papers:
        return
    take_turn(library_id)
    identities = [identity_of(paper) for paper in papers]
    candidates = Candidates(library_id, identities, own.values())
    absorbed: dict[int, tuple[Work, Work]] = {}
    in_doubt: list[Work] = []
    reshelved: list[UUID] = []
    for paper, identity in zip(papers, identities, strict=True):
        matches = [work for work in candidates.matches(identity) if work.pk not in absorbed]
        unclaimed = [work for work in matches if work.paper_id is None]
        work = own.get(paper.pk) or (unclaimed.pop(0) if unclaimed else Work(library_id=library_id))
        absorbed |= {other.pk: (work, other) for other in unclaimed if not _kept_apart(work, other)}
        twins = [other for other in matches if other.paper_id not in (None, paper.pk)]
        if twins or (paper.pk in own and _contradicts(identity, identity_of(work))):
            in_doubt += [work, *twins]
        if work.shelved != (paper.trashed_at is None):
            reshelved.append(paper.pk)
        # Until its details arrive, a paper is best described by the references to it.
        work.describe(paper, overwrite=bool(paper.title))
        work.paper_id, work.shelved = paper.pk, paper.trashed_at is None
        candidates.note_change(work)
    candidates.save()
    for kept, merged in absorbed.values():
        merge_works(kept, merged)
    if cited := set(Reference.objects.filter(paper_id__in=reshelved).values_list("work_id", flat=True)):
        for batch in batches(cited):
            recount(Work.objects.filter(pk__in=batch))
    for doubted in batches({work.pk for work in in_doubt}):
        resolve_again(library_id, doubted)


def _is_stale(work: Work, paper: Paper) -> bool:
    return work.shelved != (paper.trashed_at is None) or any(
        getattr(work, name) != getattr(paper, name) for name in DETAILS
    )


def _contradicts(new: Identity, old: Identity) -> bool:
    parts = ("key", "first_author", "year", "arxiv_id", "doi")
    return bool(new.key) and any(getattr(old, part) and getattr(old, part) != getattr(new, part) for part in parts)


def _kept_apart(one: Work, other: Work) -> bool:
    return one.pk is not None and (other.apart_from_id == one.pk or one.apart_from_id == other.pk)
