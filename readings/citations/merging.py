"""Reference lists and works, when two papers become one and when they are parted again."""

from collections.abc import Sequence

from readings.citations.actions import pin_references, work_of
from readings.citations.models import Reference, Work
from readings.citations.resolving import batches, changing_references, merge_works, recount, resolve_again
from readings.papers.merging import journal
from readings.papers.models import Paper, PaperFile
from readings.sources.record import one_line

# As if added by hand, which a new extraction leaves alone.
UNLISTED = {"position": None, "key": "", "edited": True}


def merge_papers(*, kept: Paper, merged: Paper, file_came_along: bool) -> None:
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
        if file_came_along:
            ours.exclude(position=None).update(**UNLISTED)  # The extraction numbers those that it finds.
        elif ours.exclude(position=None).exists():
            moving.update(**UNLISTED)
        moving.update(paper=kept)
    if other:
        pin_references(work=other)
        merge_works(work, other)
    _recount(works_around([merged]))


def part_papers(*, papers: Sequence[Paper], files: Sequence[PaperFile], changes: Sequence[journal.Change]) -> None:
    kept = papers[0]
    if not kept.file_id:
        printed = [one_line(entry["raw"]) for file in files for entry in file.extraction.get("references", ())]
        its_own = [change["pk"] for change in changes if "position" in change["before"] and _is(change, Reference)]
        with changing_references(kept.pk):
            Reference.objects.filter(paper=kept, raw__in=printed, edited=False).exclude(pk__in=its_own).delete()
    # A reference that arrived while they were one may be to the other.
    resolve_again(kept.library_id, [work_of(kept).pk])
    _recount(works_around(papers, changes))


def works_around(papers: Sequence[Paper], changes: Sequence[journal.Change] = ()) -> set[int]:
    """Those whose counts can differ after a merge of these papers, or after its changes are taken back."""
    own = Work.objects.filter(paper__in=papers).values_list("pk", flat=True)
    cited = Work.objects.filter(references__paper__in=papers).values_list("pk", flat=True)
    return {*own, *cited, *(change["pk"] for change in changes if _is(change, Work))}


def _is(change: journal.Change, model: journal.Table) -> bool:
    return change["model"] == model._meta.label


def _recount(work_ids: set[int]) -> None:
    for batch in batches(work_ids):
        recount(Work.objects.filter(pk__in=batch))
