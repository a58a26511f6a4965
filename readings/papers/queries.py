from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from readings.papers.models import Exhibit, LatexSource, Paper, PaperFile
from readings.teams.access import Viewer


def shelved_papers(viewer: Viewer) -> QuerySet[Paper]:
    """The papers of the current library."""
    return Paper.objects.filter(library_id=viewer.library.pk, trashed_at=None)


def get_paper(viewer: Viewer, paper_id: UUID, *, to_edit: bool = False) -> Paper:
    """A paper in any of the viewer's libraries, the trash included. A merged paper leads to the one that was kept."""
    paper = get_object_or_404(Paper, pk=paper_id, library_id__in=viewer.library_ids)
    if paper.merged_into_id:
        return get_paper(viewer, paper.merged_into_id, to_edit=to_edit)
    if to_edit:
        viewer.require_writer(paper.library_id)
    return paper


def kept_ids(paper_ids: Collection[UUID]) -> list[UUID]:
    """For the IDs in an address, which may be older than a merge. They keep their order, and none comes twice."""
    kept = dict(Paper.objects.filter(pk__in=paper_ids).values_list("pk", "merged_into"))
    return list(dict.fromkeys(kept.get(pk) or pk for pk in paper_ids))


def get_exhibit(viewer: Viewer, exhibit_id: UUID, *, to_edit: bool = False) -> Exhibit:
    exhibits = Exhibit.objects.select_related("paper").filter(paper__library_id__in=viewer.library_ids)
    exhibit = get_object_or_404(exhibits, pk=exhibit_id)
    if to_edit:
        viewer.require_writer(exhibit.paper.library_id)
    return exhibit


def get_file(viewer: Viewer, file_id: UUID) -> PaperFile:
    files = with_source().select_related("paper").defer("extraction")
    return get_object_or_404(files, pk=file_id, paper__library_id__in=viewer.library_ids)


def with_source() -> QuerySet[PaperFile]:
    """Files with the rows that say where their source and their maths stand, but without the maths itself."""
    return PaperFile.objects.select_related("source", "maths").defer("maths__found")


def stored_sources() -> QuerySet[LatexSource]:
    """Of all libraries, each with its paper."""
    return LatexSource.objects.exclude(sha256="").select_related("file__paper").defer("file__extraction")
