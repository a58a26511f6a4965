"""An uploaded PDF that looks like another paper's changes nothing until a member has said what it is."""

from uuid import UUID

from django.db import transaction

from readings.papers import stages
from readings.papers.identifying import printed_record, records_of
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import fresh, save_paper
from readings.pdf import Extraction
from readings.site.refusals import Refused
from readings.sources.likeness import looks_like_another
from readings.teams.models import User

# As the paper's problem, it brings the question to the paper's row in a list.
QUESTION = "An uploaded PDF looks like another paper."


def check_upload(paper: Paper, file: PaperFile, extraction: Extraction) -> None:
    """Make the file the one that is read, or else ask. The caller has the library's turn."""
    printed = printed_record(file.extraction)
    if paper.file_id == file.pk:
        paper.file = None
    if looks_like_another(records_of(paper), printed, extraction.page_texts):
        names = f" by {printed.authors[0]}{' et al.' if printed.authors[1:] else ''}" if printed.authors else ""
        identifier = f"arXiv:{printed.arxiv_id}" if printed.arxiv_id else printed.doi and f"doi:{printed.doi}"
        title = printed.title and f"“{printed.title}”{names}"
        file.doubt = f"{title} ({identifier})" if title and identifier else title or identifier
        file.save(update_fields=["doubt"])
        _go_on_without(paper)
        save_paper(paper)
    else:
        stages.make_current(paper, file)


@transaction.atomic
def use_here(*, paper: Paper, file_id: UUID) -> None:
    paper, file = _settle(paper, file_id)
    stages.to_extraction(paper, file)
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
    stages.to_extraction(own, file)
    save_paper(own)
    return own


def _go_on_without(paper: Paper) -> None:
    own_pdf_is_unread = paper.file and not (paper.identified or paper.file.extraction or paper.file.problem)
    if own_pdf_is_unread or paper.due_at:
        return  # Another job moves it on.
    if not paper.identified and (paper.arxiv_id or paper.doi):
        stages.to_lookup(paper)  # The upload came while it waited for its details.
    else:
        paper.become(Paper.State.READY, QUESTION)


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
