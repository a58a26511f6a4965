"""Two papers become one. Nothing that a reader made is deleted: it moves to the paper that is kept."""

from collections.abc import Iterator
from itertools import count

from django.db import models, transaction
from django.utils import timezone

from readings.papers import jobs, stages
from readings.papers.indexing import unindex
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.papers.saving import DETAILS, fresh, record_of, save_paper, set_detail, take_details
from readings.papers.signals import papers_merged
from readings.site.refusals import Refused


@transaction.atomic
def merge_papers(*, kept: Paper, merged: Paper, extracted: bool = False) -> Paper:
    """Returns the kept paper. `extracted` says that the caller is about to store what the merged paper's file holds."""
    kept, merged = fresh(kept), fresh(merged)
    if kept == merged or kept.library_id != merged.library_id:
        raise Refused("Choose two different papers of one library to merge.")
    _take_over(kept, merged)
    file = merged.file
    merged.become(Paper.State.READY)
    merged.merged_into, merged.trashed_at, merged.file = kept, timezone.now(), None
    merged.save()
    Paper.objects.filter(merged_into=merged).update(merged_into=kept)
    kept.tags.add(*merged.tags.all())
    merged.tags.clear()
    _move_exhibits(kept, merged)
    _move_files(kept, merged)
    if file and not kept.file_id:
        kept.file = kept.files.get(sha256=file.sha256)
        kept.become(Paper.State.READY)
        if not extracted:
            stages.to_extraction(kept, kept.file)
    elif kept.due_at:
        jobs.fetch_next.enqueue()
    kept.save()
    unindex(merged)
    papers_merged.send(Paper, kept=kept, merged=merged)
    save_paper(kept)
    return kept


def _take_over(kept: Paper, merged: Paper) -> None:
    corrections = [name for name in merged.corrected if name in DETAILS and name not in kept.corrected]
    for name in corrections:
        set_detail(kept, name, getattr(merged, name))
    if not kept.arxiv_id:
        kept.arxiv_version, kept.withdrawn = merged.arxiv_version, merged.withdrawn
    take_details(kept, record_of(merged), overwrite=False)
    for name in ("code_url", "reviews_url", "cite_key", "arxiv_id", "doi"):
        setattr(kept, name, getattr(kept, name) or getattr(merged, name))
    if kept.arxiv_id == merged.arxiv_id:
        kept.latest_version = max(kept.latest_version or 0, merged.latest_version or 0) or None
    kept.corrected = sorted({*kept.corrected, *corrections})
    kept.trashed_at = kept.trashed_at and merged.trashed_at
    if kept.state == Paper.State.FAILED and kept.identified and not kept.file_id:
        kept.become(Paper.State.READY)


def _move_files(kept: Paper, merged: Paper) -> None:
    ours = {file.sha256: file for file in kept.files.all()}
    for file in merged.files.all():
        if same := ours.get(file.sha256):
            PaperFile.objects.filter(pk=same.pk).update(corrections=file.corrections | same.corrections)
            _repoint(file, same)
            file.delete()
    merged.files.update(paper=kept)


def _move_exhibits(kept: Paper, merged: Paper) -> None:
    ours = {(exhibit.kind, exhibit.label): exhibit for exhibit in kept.exhibits.all()}
    sha256 = dict(PaperFile.objects.filter(paper__in=[kept, merged]).values_list("pk", "sha256"))
    for exhibit in merged.exhibits.all():
        namesake = ours.get((exhibit.kind, exhibit.label))
        used = any(rows.exists() for rows, _ in rows_pointing_at(exhibit))
        of_another_pdf = bool(exhibit.file_id and kept.file_id and sha256[exhibit.file_id] != sha256[kept.file_id])
        if namesake and not (of_another_pdf and namesake.file_id):
            # The row stays behind with the merged paper, for the texts that embed it by its ID.
            _repoint(exhibit, namesake)
            continue
        if namesake:
            # A preprint's Table 2 need not be the journal's, so what was said of one must not move to the other.
            labels = (f"{exhibit.label[:25]} (PDF {number})" for number in count(2))
            exhibit.label = next(label for label in labels if (exhibit.kind, label) not in ours)
        if of_another_pdf:
            exhibit.hidden, exhibit.corrected = not used, sorted({*exhibit.corrected, "label"})
        exhibit.paper = kept
        exhibit.save()
        ours[exhibit.kind, exhibit.label] = exhibit


def _repoint(old: Exhibit | PaperFile, new: Exhibit | PaperFile) -> None:
    for rows, name in rows_pointing_at(old):
        rows.update(**{name: new})


def rows_pointing_at(row: models.Model) -> Iterator[tuple[models.QuerySet[models.Model], str]]:
    """The rows of any room that point at this one, with the name of their field."""
    for relation in row._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            name = relation.field.name
            yield relation.field.model._base_manager.filter(**{name: row}), name
