from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.urls import reverse

from notes.evidence.summaries.signals import context_asked
from notes.library.references import actions, scores
from notes.library.references.models import Pick
from notes.passes.reading.models import Move, Reading, Stage
from notes.passes.reading.signals import reading_changed
from notes.writing.texts.slots import Slot, slots
from readings.citations.merging import works_around
from readings.citations.models import Work
from readings.citations.signals import citations_changed, works_merged
from readings.papers.merging.journal import Change
from readings.papers.merging.merge import move_rows
from readings.papers.models import Paper
from readings.papers.signals import papers_merged, papers_parted, papers_saved
from readings.site.signals import rebuild_requested
from readings.teams.models import Library, Scope


@slots("trail")
def remark_slot(scope: Scope, trail_id: str) -> Slot | None:
    try:
        canonical = str(UUID(trail_id)) == trail_id
    except ValueError:
        return None
    if scope.kind != Scope.Kind.READING or not canonical:
        return None
    return Slot("Why I followed it", f"{reverse('desk:reading', args=[scope.pk])}#trail-{trail_id}")


@receiver(reading_changed)
@transaction.atomic
def follow_reading(reading: Reading, move: Move | None = None, **kwargs: Any) -> None:
    scores.follow_readings([reading.paper_id])
    if reading.passes_done or reading.stage == Stage.DONE:
        actions.end_waits(reader_id=reading.reader_id, about=Q(picks__work__paper_id=reading.paper_id), cause=move)


@receiver(context_asked)
def name_context(reading: Reading, **kwargs: Any) -> list[str]:
    picks = reading.picks.filter(prompt=Pick.Prompt.CONTEXT).select_related("work").order_by("picked_at")
    return [pick.work.name + (f" ({pick.work.year})" if pick.work.year else "") for pick in picks]


@receiver(papers_saved)
@transaction.atomic
def follow_papers(papers: list[Paper], **kwargs: Any) -> None:
    scores.follow_readings([paper.pk for paper in papers])


@receiver(citations_changed)
def follow_citations(paper_id: UUID, gained: set[int], lost: set[int], moved: dict[int, int], **kwargs: Any) -> None:
    scores.follow_references(paper_id, gained, lost)
    for pick in Pick.objects.filter(reading__paper_id=paper_id, work_id__in=moved).select_related("work"):
        move_rows(Pick.objects.filter(pk=pick.pk), work_id=moved[pick.work_id])
        scores.recompute(pick.work.library_id, [pick.work_id, moved[pick.work_id]])


@receiver(works_merged)
def follow_works(kept: Work, merged: Work, **kwargs: Any) -> None:
    actions.merge_works(kept=kept, merged=merged)


@receiver(papers_merged)
def follow_merge(kept: Paper, merged: Paper, **kwargs: Any) -> None:
    actions.merge_papers(kept=kept, merged=merged)


@receiver(papers_parted)
def follow_parting(papers: list[Paper], changes: list[Change], **kwargs: Any) -> None:
    actions.score_again(papers, works_around(papers, changes))


@receiver(rebuild_requested)
def rebuild(**kwargs: Any) -> None:
    for library_id in Library.objects.values_list("pk", flat=True):
        with transaction.atomic():
            scores.rebuild(library_id)
