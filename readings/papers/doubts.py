"""A member says what an uploaded PDF that looks like another paper's is: this one's, its own, or to be dropped."""

from uuid import UUID

from django.db import transaction

from readings.papers.intake import jobs
from readings.papers.intake.upload_check import QUESTION
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import fresh, save_paper
from readings.site.refusals import Refused
from readings.teams.models import User


@transaction.atomic
def use_here(*, paper: Paper, file_id: UUID) -> None:
    paper, file = _settle(paper, file_id)
    jobs.start_extraction(paper, file)
    save_paper(paper)


@transaction.atomic
def drop(*, paper: Paper, file_id: UUID) -> None:
    _, file = _settle(paper, file_id)
    file.delete()


@transaction.atomic
def add_as_own_paper(*, paper: Paper, file_id: UUID, by: User) -> Paper:
    """Returns that paper. As with any PDF that is added, the library may turn out to have it."""
    paper, file = _settle(paper, file_id)
    copies = PaperFile.objects.filter(paper__library_id=paper.library_id, sha256=file.sha256, doubt="")
    if copy := copies.exclude(paper=paper).first():
        file.delete()
        return copy.paper
    file.paper = own = Paper.objects.create(
        library_id=paper.library_id, added_by=by, title=file.extraction.get("title") or ""
    )
    file.save(update_fields=["paper"])
    jobs.start_extraction(own, file)
    save_paper(own)
    return own


def _settle(paper: Paper, file_id: UUID) -> tuple[Paper, PaperFile]:
    paper = fresh(paper)
    doubted = paper.files.exclude(doubt="")
    if not (file := doubted.filter(pk=file_id).first()):
        raise Refused("The question about that PDF has been answered already.")
    file.doubt = ""
    file.save(update_fields=["doubt"])
    if paper.problem == QUESTION and not doubted.exists():
        paper.problem = ""
        save_paper(paper)
    return paper, file
