"""Reference lists and works, when two papers become one and when they are parted again."""

from collections.abc import Iterable, Sequence

from readings.citations.actions import pin_references, work_of
from readings.citations.models import Reference, Work
from readings.citations.resolving import batches, changing_references, merge_works, recount, resolve_again
from readings.papers import journal
from readings.papers.models import Paper, PaperFile
from readings.sources.record import one_line

# As if added by hand, which a new extraction leaves alone.
UNLISTED = {"position": None, "key": "", "edited": True}


def merge_papers(*, kept: Paper, merged: Paper) -> None:
    """The kept paper cites all that either cited. The entries of the PDF that is read keep their numbers."""
    work = work_of(kept)
    journal.watch(work)
    if other := Work.objects.filter(paper=merged).first():
        journal.watch(other)
    ours, theirs = Reference.objects.filter(paper=kept), Reference.objects.filter(paper=merged)
    cited = list(ours.exclude(work=None).values_list("work", flat=True))
    removed = list(ours.filter(work=None).exclude(raw="").values_list("raw", flat=True))
    # What both lists have stays behind with the merged paper.
    moving = theirs.exclude(work__in=cited).exclude(raw__in=removed)
    with changing_references(kept.pk), changing_references(merged.pk):
        if ours.exclude(position=None).exists():
            if kept.file_id and kept.file_id == merged.file_id and theirs.exclude(position=None).exists():
                ours.exclude(raw__in=theirs.values("raw")).update(**UNLISTED)
            moving.update(**UNLISTED)
        moving.update(paper=kept)
    if other:
        pin_references(work=other)
        merge_works(work, other)


def part_papers(*, papers: Sequence[Paper], files: Sequence[PaperFile], changes: Iterable[journal.Change]) -> None:
    kept = papers[0]
    if not kept.file_id:
        printed = [one_line(entry["raw"]) for file in files for entry in file.extraction.get("references", ())]
        with changing_references(kept.pk):
            Reference.objects.filter(paper=kept, raw__in=printed, edited=False).delete()
    # A reference that arrived while they were one may be to the other.
    resolve_again(kept.library_id, [work_of(kept).pk])
    for batch in batches(works_around(papers, changes)):
        recount(Work.objects.filter(pk__in=batch))


def works_around(papers: Sequence[Paper], changes: Iterable[journal.Change]) -> set[int]:
    """Those whose counts can differ once these changes are taken back."""
    own = Work.objects.filter(paper__in=papers).values_list("pk", flat=True)
    cited = Work.objects.filter(references__paper__in=papers).values_list("pk", flat=True)
    return {*own, *cited, *(change["pk"] for change in changes if change["model"] == Work._meta.label)}
