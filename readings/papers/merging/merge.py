"""Two papers become one. Nothing that a reader made is deleted: it moves to the paper that is kept.

The merged paper's row stays, with its details, so that its address, title and identifiers lead to the kept one.
"""

from django.db import IntegrityError, models, transaction
from django.utils import timezone

from readings.papers import states
from readings.papers.cite_keys import keep_keys
from readings.papers.merging import journal
from readings.papers.merging.belongings import Gallery, is_used, join_corrections, join_sources
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.papers.saving import DETAILS, fresh, record_of, save_paper, set_detail, take_details
from readings.papers.search_index import unindex
from readings.papers.signals import merge_proposed, merge_recorded, papers_merged
from readings.site.refusals import Refused
from readings.teams.models import User


@transaction.atomic
def merge_papers(*, kept: Paper, merged: Paper, by: User | None = None, extracted: bool = False) -> Paper:
    """Returns the paper that `merged` is afterwards: the kept one, unless a job asks and a reader told them apart.

    Without `by` it is a job's doing. `extracted` says that the caller is about to store what the merged file holds.
    """
    if kept == merged or kept.library_id != merged.library_id:
        raise Refused("Choose two different papers of one library to merge.")
    kept, merged = fresh(kept), fresh(merged)
    if kept == merged:
        return kept
    if by is None and any(objects for _, objects in merge_proposed.send(Paper, kept=kept, merged=merged)):
        return merged
    with journal.recording(lambda done: merge_recorded.send(Paper, kept=kept, merged=merged, by=by, changes=done)):
        journal.watch(kept, merged)
        _merge(kept, merged, chosen=by is not None, extracted=extracted)
    return kept


def move_rows(rows: models.QuerySet[models.Model], **values: object) -> None:
    """For rows that say nothing but what they point at: one that would then be there twice is deleted."""
    for pk in list(rows.values_list("pk", flat=True)):
        row = rows.model._base_manager.filter(pk=pk)
        try:
            with transaction.atomic():
                row.update(**values)
        except IntegrityError:
            row.delete()


def _merge(kept: Paper, merged: Paper, *, chosen: bool, extracted: bool) -> None:
    _take_over(kept, merged, chosen=chosen)
    merged.become(Paper.State.READY)
    merged.merged_into, merged.trashed_at = kept, timezone.now()
    merged.save()
    Paper.objects.filter(merged_into=merged).update(merged_into=kept)
    move_rows(Paper.tags.through.objects.filter(paper=merged), paper=kept)
    _move_exhibits(kept, merged)
    _move_files(kept, merged)
    merged.refresh_from_db()
    if file := None if kept.file_id else merged.file:
        _take_file(kept, file, extracted=extracted)
    kept.save()
    unindex(merged)
    papers_merged.send(Paper, kept=kept, merged=merged, chosen=chosen, file_came_along=bool(file), extracted=extracted)
    save_paper(kept)


def fill_in(paper: Paper, other: Paper) -> None:
    """Gives the paper those of the other's details that it lacks. The caller saves it."""
    had_arxiv_id = bool(paper.arxiv_id)
    take_details(paper, record_of(other), overwrite=False)
    for name in ("code_url", "reviews_url"):
        if name not in paper.corrected:
            setattr(paper, name, getattr(paper, name) or getattr(other, name))
    if paper.arxiv_id and paper.arxiv_id == other.arxiv_id:
        paper.latest_version = max(paper.latest_version or 0, other.latest_version or 0) or None
        if not had_arxiv_id:
            paper.arxiv_version, paper.withdrawn = other.arxiv_version, other.withdrawn
    if paper.state == Paper.State.FAILED and paper.identified and not paper.file_id:
        paper.become(Paper.State.READY)


def _take_over(kept: Paper, merged: Paper, *, chosen: bool) -> None:
    """A reader who has `chosen` the paper to keep wants its details. To a job, corrections count for more."""
    corrections = [name for name in merged.corrected if name in DETAILS and name not in kept.corrected]
    if chosen:
        corrections = [name for name in corrections if not getattr(kept, "authors" if name == "names" else name)]
    for name in corrections:
        set_detail(kept, name, getattr(merged, name))
    if "authors" in corrections:
        kept.names = merged.names
    fill_in(kept, merged)
    keep_keys(kept, merged.cite_keys)
    kept.corrected = sorted({*kept.corrected, *corrections})
    kept.trashed_at = kept.trashed_at and merged.trashed_at


def _take_file(kept: Paper, file: PaperFile, *, extracted: bool) -> None:
    kept.file, kept.arxiv_version = file, file.arxiv_version or kept.arxiv_version
    kept.become(Paper.State.READY)
    has_given_its_details = file.extraction and kept.identified
    if not (extracted or has_given_its_details):
        states.to_extraction(kept, file)


def _move_files(kept: Paper, merged: Paper) -> None:
    ours = {file.sha256: file for file in kept.files.all()}
    for file in merged.files.all():
        if same := ours.get(file.sha256):
            join_corrections(same, file)
            join_sources(same, file)
            _repoint(file, same)
            file.delete()
    merged.files.update(paper=kept)


def _move_exhibits(kept: Paper, merged: Paper) -> None:
    arriving = list(merged.exhibits.select_related("file"))
    gallery = Gallery(kept, arriving=arriving)
    for exhibit in arriving:
        if same := gallery.same_as(exhibit):
            # The row stays behind with the merged paper, for the texts that embed it by its ID.
            _repoint(exhibit, same)
            _take_corrections(same, exhibit)
        else:
            gallery.admit(exhibit, used=is_used(exhibit))
            exhibit.save()


def _take_corrections(ours: Exhibit, theirs: Exhibit) -> None:
    if theirs.corrected and not ours.corrected and ours.file_id:
        for name in {*theirs.corrected} - {"file"}:
            setattr(ours, name, getattr(theirs, name))
        ours.corrected = theirs.corrected
        ours.save()


def _repoint(old: Exhibit | PaperFile, new: Exhibit | PaperFile) -> None:
    journal.watch(old)
    for rows, name in journal.rows_pointing_at(old):
        if not journal.is_derived(rows.model):
            rows.update(**{name: new})
