"""The merges that made a paper, and undoing them, the latest first."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from notes.library.duplicates.finding import keep_apart
from notes.library.duplicates.models import Merge
from readings.papers.merging.undo import take_back
from readings.papers.models import Paper
from readings.papers.saving import fresh
from readings.site.refusals import Refused

# For this long, a merge is news at the head of the paper's page.
RECENT = timedelta(minutes=15)


@dataclass(frozen=True)
class Origin:
    """`merge` is None for a paper that was merged before it came here, or with a release that kept no journal."""

    paper: Paper | None
    merge: Merge | None
    at: datetime
    undoable: bool = False

    @property
    def is_recent(self) -> bool:
        return self.undoable and timezone.now() - self.at < RECENT


def origins_of(paper: Paper) -> list[Origin]:
    """The latest first."""
    merged = list(Paper.objects.filter(merged_into=paper))
    merges = list(_standing([paper, *merged]).select_related("by").defer("changes"))
    latest = next((merge for merge in merges if merge.kept_id == paper.pk), None)
    unrecorded = {each.pk: each for each in merged}
    origins = [
        Origin(unrecorded.pop(merge.merged_id, None) if merge.merged_id else None, merge, merge.at, merge == latest)
        for merge in merges
    ]
    origins += [Origin(each, None, each.trashed_at or each.added_at) for each in unrecorded.values()]
    return sorted(origins, key=lambda origin: origin.at, reverse=True)


@transaction.atomic
def undo_merge(*, merge: Merge) -> None:
    """Doing it twice does it once."""
    kept = fresh(merge.kept)
    merge = Merge.objects.get(pk=merge.pk)
    if merge.undone:
        return
    if _standing([kept]).first() != merge:
        raise Refused(f"“{merge.kept.name}” has been merged again since. Undo the later merge first.")
    by_jobs = merge.by_id is None or bool(merge.choice)
    if merge.merged and merge.by_id is None:
        keep_apart(one=kept, other=merge.merged)  # or the next job would merge them again
    take_back(kept=kept, merged=merge.merged, changes=merge.changes, at=merge.at, by_jobs=by_jobs)
    Merge.objects.filter(pk=merge.pk).update(undone=True, changes=[])


def _standing(kept: list[Paper]) -> QuerySet[Merge]:
    return Merge.objects.filter(kept__in=kept, undone=False).order_by("-at")
