from collections import defaultdict
from uuid import UUID

from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404

from readings.citations.models import Reference, Work, work_name
from readings.teams.access import Viewer


def get_work(viewer: Viewer, work_id: int, *, to_edit: bool = False) -> Work:
    work = get_object_or_404(Work.objects.select_related("paper"), pk=work_id, library_id__in=viewer.library_ids)
    if to_edit:
        viewer.require_writer(work.library_id)
    return work


def get_reference(viewer: Viewer, reference_id: int, *, to_edit: bool = False) -> Reference:
    reachable = Reference.objects.filter(paper__library_id__in=viewer.library_ids).exclude(work=None)
    reference = get_object_or_404(reachable.select_related("paper", "work"), pk=reference_id)
    if to_edit:
        viewer.require_writer(reference.paper.library_id)
    return reference


def references_of(paper_id: UUID) -> QuerySet[Reference]:
    """In the order of the PDF's list, and then those added by hand."""
    listed = Reference.objects.filter(paper_id=paper_id).exclude(work=None)
    return listed.order_by(F("position").asc(nulls_last=True), "pk")


def cited_titles(library_id: UUID) -> dict[UUID, list[str]]:
    """For each paper that cites papers of the library, their titles."""
    edges = Reference.objects.filter(work__library_id=library_id, work__shelved=True).exclude(work__paper=F("paper"))
    found: dict[UUID, dict[int | None, str]] = defaultdict(dict)
    columns = ("paper_id", "work_id", "work__title", "work__arxiv_id", "work__doi")
    for paper_id, work_id, *names in edges.order_by("position", "pk").values_list(*columns):
        found[paper_id][work_id] = work_name(*names)
    return {paper_id: list(titles.values()) for paper_id, titles in found.items()}
